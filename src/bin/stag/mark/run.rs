//! Plays the scenarios on one server, and collects the results.

use std::time::{Duration, Instant};

use super::error::MarkerError;
use super::quoting::quoted_output;
use super::report::ScenarioResult;
use super::scenario::{Purpose, Scenario};
use super::server_under_test::ServerUnderTest;
use super::transcript::Failure;

/// If a server fails to start this many times on a world, and never has started on it, we stop
/// trying that world. Each try can take the whole time-out.
const TRIES_TO_START: usize = 2;

/// Runs each scenario on a new game, and gives `on_progress` the results so far. A server that never
/// starts is an error and not a mark of zero, because the cause may be a mistyped command. It is
/// also an error if the server still times out after `give_up_after`, and has never replied.
pub fn run_scenarios<'a>(
    scenarios: &'a [Scenario],
    server: &mut dyn ServerUnderTest,
    give_up_after: Duration,
    mut on_progress: impl FnMut(&[ScenarioResult]),
) -> Result<Vec<ScenarioResult<'a>>, MarkerError> {
    let (start, mut has_answered) = (Instant::now(), false);
    let mut results = Vec::new();
    for scenario in scenarios {
        let failure = match repeated_failure_to_start(scenario, &results) {
            Some(failure) => Some(failure),
            None => run_scenario(scenario, server)?,
        };
        if let Some(failure) = &failure
            && let Some(reason) = &failure.no_reply
            && matches!(failure.step, None | Some(0))
        {
            if failure.is_time_out && !has_answered && start.elapsed() >= give_up_after {
                let sentence = format!("it answered nothing, so marking stopped. {reason}");
                let lines = [vec![sentence], failure.lines.clone()].concat();
                return Err(MarkerError::with_output(&lines));
            }
        } else {
            has_answered = true;
        }
        results.push(ScenarioResult { scenario, failure });
        on_progress(&results);
    }
    if !results.iter().any(has_started) {
        let first_failure = results.into_iter().find_map(|result| result.failure);
        let lines = first_failure.unwrap_or_default().lines;
        return Err(MarkerError::with_output(&lines));
    }
    Ok(results)
}

/// Whether a scenario's game began. If it failed, but at no request, it did not.
fn has_started(result: &ScenarioResult) -> bool {
    !matches!(result.failure, Some(Failure { step: None, .. }))
}

/// The failure that made us stop trying a scenario's world, if we have stopped.
fn repeated_failure_to_start(scenario: &Scenario, results: &[ScenarioResult]) -> Option<Failure> {
    let has_same_world = |result: &&ScenarioResult| result.scenario.world == scenario.world;
    let mut tries = results.iter().filter(has_same_world);
    if tries.clone().any(has_started) {
        return None;
    }
    tries.nth(TRIES_TO_START - 1)?.failure.clone()
}

/// Runs one scenario on a new game. It stops at the first step that fails, unless that is only a check
/// of the set-up. Such a check is reported only if the scenario then fails. A pass gives `None`.
fn run_scenario(
    scenario: &Scenario,
    server: &mut dyn ServerUnderTest,
) -> Result<Option<Failure>, MarkerError> {
    server.start_game(&scenario.world)?;
    let mut replies = Vec::new();
    let mut checked_text = String::new();
    let mut failed_setup = None;
    for request in &scenario.requests {
        let reply = match server.send_request(&request.line) {
            Ok(reply) => reply,
            Err(error) => {
                let mut lines = error.lines.clone();
                let output = server.end_game()?;
                if !output.is_empty() {
                    lines.extend(quoted_output("The server's output ended:", &output));
                }
                let mut failure = match failed_setup {
                    Some(failure) => failure,
                    None if error.has_started => Failure::new(scenario, &replies, None, lines),
                    None => Failure {
                        lines,
                        ..Failure::default()
                    },
                };
                failure.is_time_out = error.is_time_out;
                failure.no_reply = error.lines.into_iter().next();
                return Ok(Some(failure));
            }
        };
        if !request.accepts(&reply, &mut checked_text) {
            let lines = quoted_output("The reply was:", &reply);
            let failure = failed_setup
                .unwrap_or_else(|| Failure::new(scenario, &replies, Some(&checked_text), lines));
            if request.purpose != Purpose::Setup {
                server.end_game()?;
                return Ok(Some(failure));
            }
            failed_setup = Some(failure);
        }
        replies.push(reply);
    }
    server.end_game()?;
    Ok(None)
}
