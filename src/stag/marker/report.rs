//! The text that the marker prints: a line for each scenario, the details of each failure, and the
//! totals.

use super::scenario::{Scenario, Step};
use super::server_under_test::ReplyError;

/// We show this many characters of a reply that never ends.
const ENDLESS_REPLY_CHARACTERS: usize = 500;

/// The result of one scenario.
pub struct ScenarioResult {
    pub scenario: Scenario,
    /// The lines that explain its failure, or `None` if it passed.
    pub failure: Option<Vec<String>>,
}

impl ScenarioResult {
    /// Whether the scenario passed.
    pub fn has_passed(&self) -> bool {
        self.failure.is_none()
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

/// The lines for one result. The first result of each group begins with the group's name.
pub fn result_lines(result: &ScenarioResult, previous: Option<&ScenarioResult>) -> Vec<String> {
    let scenario = &result.scenario;
    let mut lines = Vec::new();
    match previous {
        None => lines.push(scenario.group.clone()),
        Some(previous) if previous.scenario.group != scenario.group => {
            lines.push(String::new());
            lines.push(scenario.group.clone());
        }
        Some(_) => {}
    }
    let status = if result.has_passed() { "pass" } else { "FAIL" };
    lines.push(format!(
        "  {status}  {:5} {}",
        scenario.number, scenario.title
    ));
    if let Some(failure) = &result.failure {
        for line in failure {
            lines.push(format!("          {line}"));
        }
    }
    lines
}

/// Explains a failure: the requests that were sent, the last one's failed checks, and its reply.
pub fn failure_lines(
    sent: &[Step],
    reply: &Result<String, ReplyError>,
    server_output: &str,
) -> Vec<String> {
    let mut lines = Vec::new();
    for step in sent {
        lines.push(format!("> {}", step.request));
    }
    let failed_step = sent.last().expect("a request was sent");
    for check in &failed_step.checks {
        if let Ok(text) = reply
            && check.passes(text)
        {
            continue;
        }
        lines.push(format!(
            "Expected the reply {}.",
            escape_invisible(&check.expectation())
        ));
    }
    match reply {
        Ok(text) => lines.extend(quoted_lines("The reply was:", text)),
        Err(error) => lines.extend(error_lines(error, server_output)),
    }
    lines
}

/// Explains why there was no reply, and shows the last part of the server's output.
pub fn error_lines(error: &ReplyError, server_output: &str) -> Vec<String> {
    let explanation = match error {
        ReplyError::ExitedBeforeListening(status) => {
            format!("Crash: the command ended before its port opened ({status}).")
        }
        ReplyError::NeverListened { port, timeout } => {
            format!("Time-out: nothing listened on port {port} within {timeout:?}.")
        }
        ReplyError::Crashed(status) => format!("Crash: the server ended ({status})."),
        ReplyError::ClosedWithoutReply => {
            "No reply: the server closed the connection without one.".to_string()
        }
        ReplyError::TimedOut(timeout) => format!("Time-out: no reply within {timeout:?}."),
        ReplyError::Endless(reply) => format!(
            "Endless reply: {} bytes came, and no end mark (0x04).",
            reply.len()
        ),
    };
    let mut lines = vec![explanation];
    if let ReplyError::Endless(reply) = error {
        let beginning: String = reply.chars().take(ENDLESS_REPLY_CHARACTERS).collect();
        lines.extend(quoted_lines("It began:", &beginning));
    }
    if !server_output.is_empty() {
        let output = server_output.replace('\t', "    ");
        lines.extend(quoted_lines("The server's output ended:", &output));
    }
    lines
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
    let mut score = 0;
    let mut max_score = 0;
    for result in results {
        score += u64::from(result.score());
        max_score += u64::from(result.scenario.weight);
    }
    format!("{score:4} / {max_score:<4} {label}")
}

/// A heading, and then text from the server. Each line of that text starts with `|`, so that it
/// cannot be mistaken for the marker's own output.
fn quoted_lines(heading: &str, text: &str) -> Vec<String> {
    let mut lines = vec![heading.to_string()];
    for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
        lines.push(format!("| {}", escape_invisible(line)));
    }
    lines
}

/// Escapes the characters that cannot be seen, such as a tab, a no-break space or a zero-width space.
fn escape_invisible(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            // `escape_debug` would escape these too, but they are visible.
            '"' | '\'' | '\\' => escaped.push(c),
            _ => escaped.extend(c.escape_debug()),
        }
    }
    escaped
}
