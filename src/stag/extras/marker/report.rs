//! The text that the marker prints: a line for each scenario, the details of each failure, and the
//! totals.

use super::quoting::{Detail, escape_invisible, quoted_lines, quoted_output};
use super::scenario::{Scenario, total_weight};
use super::server_under_test::{ReplyError, StartError};

/// We show this many characters of a reply that never ends.
const ENDLESS_REPLY_CHARACTERS: usize = 500;

/// The result of one scenario.
pub struct ScenarioResult<'a> {
    pub scenario: &'a Scenario,
    /// The lines that explain its failure, or `None` if it passed.
    pub failure: Option<Vec<String>>,
}

impl ScenarioResult<'_> {
    /// Whether the scenario passed.
    pub fn has_passed(&self) -> bool {
        self.failure.is_none()
    }

    /// The scenario's title, unless that is a secret.
    pub fn title(&self, detail: Detail) -> &str {
        match detail {
            Detail::Full => &self.scenario.title,
            Detail::Hidden => "A hidden scenario",
        }
    }

    /// What to tell the student: the rule that was broken, and how. A pass needs no lines.
    pub fn explanation(&self, detail: Detail) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(failure) = &self.failure {
            if let Some(rule) = &self.scenario.rule {
                lines.push(format!("Rule: {rule}"));
            }
            if detail == Detail::Full {
                lines.extend_from_slice(failure);
            }
        }
        lines
    }

    /// The marks that the server earned.
    pub fn score(&self) -> u32 {
        if self.has_passed() {
            self.scenario.weight
        } else {
            0
        }
    }
}

/// The lines for the results from index `first` on. Each group begins with its name.
pub fn result_lines(results: &[ScenarioResult], first: usize, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, result) in results.iter().enumerate().skip(first) {
        let Scenario { group, number, .. } = result.scenario;
        if index == 0 {
            lines.push(group.clone());
        } else if results[index - 1].scenario.group != *group {
            lines.extend([String::new(), group.clone()]);
        }
        let status = if result.has_passed() { "pass" } else { "FAIL" };
        lines.push(format!("  {status}  {number:5} {}", result.title(detail)));
        for line in result.explanation(detail) {
            lines.push(format!("          {line}"));
        }
    }
    lines
}

/// Explains a failure: each request with its reply, and the checks that the last reply failed.
pub fn failure_lines(
    scenario: &Scenario,
    good_replies: &[String],
    bad_reply: &Result<String, ReplyError>,
    server_output: &str,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (request, reply) in scenario.requests.iter().zip(good_replies) {
        lines.push(format!("> {}", request.line));
        lines.extend(quoted_lines(reply));
    }
    let failed_request = &scenario.requests[good_replies.len()];
    lines.push(format!("> {}", failed_request.line));
    for check in &failed_request.checks {
        if !bad_reply.as_ref().is_ok_and(|text| check.passes(text)) {
            let expectation = escape_invisible(&check.expectation());
            lines.push(format!("Expected the reply {expectation}."));
        }
    }
    match bad_reply {
        Ok(text) => {
            lines.push("The reply was:".to_string());
            lines.extend(quoted_lines(text));
        }
        Err(error) => lines.extend(error_lines(error, server_output)),
    }
    lines
}

/// Explains why there was no reply, and shows the last part of the server's output.
pub fn error_lines(error: &ReplyError, server_output: &str) -> Vec<String> {
    let mut lines = match error {
        ReplyError::DidNotStart(error) => start_error_lines(error),
        ReplyError::Crashed(status) => vec![format!("Crash: the server ended ({status}).")],
        ReplyError::Threw(trace) => {
            quoted_output("Crash: handleCommand threw an exception.", trace)
        }
        ReplyError::ClosedWithoutReply => {
            vec!["No reply: the server closed the connection without one.".to_string()]
        }
        ReplyError::TimedOut(timeout) => vec![format!("Time-out: no reply within {timeout:?}.")],
        ReplyError::Endless(reply) => {
            let beginning: String = reply.chars().take(ENDLESS_REPLY_CHARACTERS).collect();
            let length = reply.len();
            let heading = format!("Endless reply: {length} bytes came, and no end mark (0x04).");
            [
                vec![heading, "It began:".to_string()],
                quoted_lines(&beginning),
            ]
            .concat()
        }
    };
    if !server_output.is_empty() {
        lines.extend(quoted_output("The server's output ended:", server_output));
    }
    lines
}

/// Explains why a game never began. The first line quotes nothing from the server.
fn start_error_lines(error: &StartError) -> Vec<String> {
    let line = match error {
        StartError::ExitedBeforeListening(status) => {
            format!("Crash: the command ended before its port opened ({status}).")
        }
        StartError::EndedQuietly(port) => format!(
            "The command ended with no error, but nothing listened on port {port}. If it detaches \
             the server or puts it in the background, run it in the foreground instead."
        ),
        StartError::NeverListened { port, timeout } => {
            format!("Time-out: nothing listened on port {port} within {timeout:?}.")
        }
        StartError::ConstructorThrew(trace) => {
            return quoted_output("Crash: `new GameServer(entities, actions)` failed.", trace);
        }
        StartError::ConstructorExited(status) => {
            format!("Crash: Java ended before the constructor returned ({status}).")
        }
        StartError::ConstructorTimedOut(timeout) => {
            format!("Time-out: the constructor did not return within {timeout:?}.")
        }
    };
    vec![line]
}

/// The marks for each group, and the total.
pub fn summary_lines(results: &[ScenarioResult]) -> Vec<String> {
    let mut lines = vec![String::new()];
    for group in results.chunk_by(|a, b| a.scenario.group == b.scenario.group) {
        lines.push(score_line(&group[0].scenario.group, group));
    }
    let passed = results.iter().filter(|result| result.has_passed()).count();
    let label = format!("Total: {passed} of {} scenarios passed", results.len());
    lines.push(score_line(&label, results));
    lines
}

/// One line of the summary: the marks earned, the most that could be earned, and a label.
fn score_line(label: &str, results: &[ScenarioResult]) -> String {
    let score: u64 = results.iter().map(|result| u64::from(result.score())).sum();
    let max_score = total_weight(results.iter().map(|result| result.scenario));
    format!("{score:4} / {max_score:<4} {label}")
}
