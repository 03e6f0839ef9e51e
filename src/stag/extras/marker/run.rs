//! Plays the scenarios on one server, and collects the results.

use std::collections::HashMap;

use super::error::MarkerError;
use super::report::{self, ScenarioResult};
use super::scenario::{Scenario, WorldFiles};
use super::server_under_test::{ReplyError, ServerUnderTest};

/// If a server fails to start this many times on a world, and never has started on it, we stop
/// trying that world. Each try can take the whole time-out.
const TRIES_TO_START: u32 = 2;

/// Whether a server has started on one world, and how often it has failed to.
#[derive(Default)]
struct StartRecord {
    has_started: bool,
    failures: u32,
    /// What happened at the last of those failures.
    explanation: Vec<String>,
}

/// How one scenario went.
enum Outcome {
    Passed,
    Failed(Vec<String>),
    DidNotStart(Vec<String>),
}

/// Something that the caller may want to show while marking goes on.
pub enum Event<'a> {
    /// The first game did not start, for this reason. Other games may still start.
    FirstStartFailed(&'a [String]),
    /// The results so far. There are none until the server has started once.
    Results(&'a [ScenarioResult<'a>]),
}

/// Runs each scenario on a new game. A server that never starts is an error and not a mark of zero,
/// because the cause may be a mistyped command.
pub fn run_scenarios<'a>(
    scenarios: &'a [Scenario],
    server: &mut dyn ServerUnderTest,
    mut on_event: impl FnMut(Event),
) -> Result<Vec<ScenarioResult<'a>>, MarkerError> {
    let mut results = Vec::new();
    let mut records: HashMap<&WorldFiles, StartRecord> = HashMap::new();
    let mut has_ever_started = false;
    for scenario in scenarios {
        let record = records.entry(&scenario.world).or_default();
        let outcome = if !record.has_started && record.failures >= TRIES_TO_START {
            Outcome::DidNotStart(record.explanation.clone())
        } else {
            run_scenario(scenario, server)?
        };
        if let Outcome::DidNotStart(explanation) = &outcome {
            record.failures += 1;
            record.explanation = explanation.clone();
            if results.is_empty() {
                on_event(Event::FirstStartFailed(explanation));
            }
        } else {
            record.has_started = true;
            has_ever_started = true;
        }
        let failure = match outcome {
            Outcome::Passed => None,
            Outcome::Failed(lines) | Outcome::DidNotStart(lines) => Some(lines),
        };
        results.push(ScenarioResult { scenario, failure });
        if has_ever_started {
            on_event(Event::Results(&results));
        }
    }
    if !has_ever_started {
        let first_failure = results.into_iter().find_map(|result| result.failure);
        return Err(MarkerError::ServerNeverStarted(
            first_failure.unwrap_or_default(),
        ));
    }
    Ok(results)
}

/// Runs one scenario on a new game. It stops at the first step that fails.
fn run_scenario(
    scenario: &Scenario,
    server: &mut dyn ServerUnderTest,
) -> Result<Outcome, MarkerError> {
    server.start_game(&scenario.world)?;
    let mut good_replies = Vec::new();
    for request in &scenario.requests {
        match server.send_request(&request.line) {
            Ok(reply) if request.checks.iter().all(|check| check.passes(&reply)) => {
                good_replies.push(reply);
            }
            Err(error @ ReplyError::DidNotStart(_)) => {
                let output = server.end_game()?;
                return Ok(Outcome::DidNotStart(report::error_lines(&error, &output)));
            }
            bad_reply => {
                let output = server.end_game()?;
                let lines = report::failure_lines(scenario, &good_replies, &bad_reply, &output);
                return Ok(Outcome::Failed(lines));
            }
        }
    }
    server.end_game()?;
    Ok(Outcome::Passed)
}
