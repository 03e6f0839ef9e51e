//! The marker's words: a line for each scenario, the story of each failure, and the totals.

use super::exchange::Fault;
use super::scenario::{Scenario, Step};

/// Of a reply that never ends, this many characters are shown.
const ENDLESS_SHOWN: usize = 500;

/// How a scenario went.
pub struct Verdict {
    pub scenario: Scenario,
    /// The lines that explain its failure, if it failed.
    pub failure: Option<Vec<String>>,
}

impl Verdict {
    /// Whether it passed.
    pub fn has_passed(&self) -> bool {
        self.failure.is_none()
    }

    /// The marks that it earned.
    pub fn score(&self) -> u32 {
        if self.has_passed() {
            self.scenario.weight
        } else {
            0
        }
    }
}

/// A scenario's result, under its group's heading if the one before was in another group.
pub fn verdict(verdict: &Verdict, previous: Option<&Verdict>) -> Vec<String> {
    let Scenario {
        group,
        number,
        title,
        ..
    } = &verdict.scenario;
    let mut lines = Vec::new();
    if previous.is_none_or(|previous| previous.scenario.group != *group) {
        lines.extend(previous.map(|_| String::new()));
        lines.push(group.clone());
    }
    let word = if verdict.has_passed() { "pass" } else { "FAIL" };
    lines.push(format!("  {word}  {number:5} {title}"));
    lines.extend(
        verdict
            .failure
            .iter()
            .flatten()
            .map(|line| format!("          {line}")),
    );
    lines
}

/// What was sent, what was expected of the last request, and what came instead.
pub fn failure(sent: &[Step], reply: &Result<String, Fault>, output: &str) -> Vec<String> {
    let mut lines: Vec<_> = sent
        .iter()
        .map(|step| format!("> {}", step.request))
        .collect();
    let checks = sent.last().into_iter().flat_map(|step| &step.checks);
    for check in checks.filter(|check| !reply.as_ref().is_ok_and(|reply| check.holds(reply))) {
        let verb = if check.is_wanted {
            "to contain"
        } else {
            "not to contain"
        };
        lines.push(format!(
            "Expected the reply {verb} \"{}\".",
            revealed(&check.text)
        ));
    }
    match reply {
        Ok(reply) => lines.extend(quoted("The reply was:", reply)),
        Err(fault) => lines.extend(trouble(fault, output)),
    }
    lines
}

/// Names a fault, and shows the end of the server's output.
pub fn trouble(fault: &Fault, output: &str) -> Vec<String> {
    let mut lines = vec![match fault {
        Fault::NeverListened(Ok(status)) => {
            format!("Crash: the command ended before its port opened ({status}).")
        }
        Fault::NeverListened(Err((port, limit))) => {
            format!("Time-out: nothing listened on port {port} within {limit:?}.")
        }
        Fault::Crashed(status) => format!("Crash: the server ended ({status})."),
        Fault::HungUp => "No reply: the server closed the connection without one.".to_string(),
        Fault::TimedOut(limit) => format!("Time-out: no reply within {limit:?}."),
        Fault::Endless(reply) => format!(
            "Endless reply: {} bytes came, and no end mark (0x04).",
            reply.len()
        ),
    }];
    if let Fault::Endless(reply) = fault {
        lines.extend(quoted(
            "It began:",
            &reply.chars().take(ENDLESS_SHOWN).collect::<String>(),
        ));
    }
    if !output.is_empty() {
        lines.extend(quoted(
            "The server's output ended:",
            &output.replace('\t', "    "),
        ));
    }
    lines
}

/// The marks for each group, and in all.
pub fn summary(verdicts: &[Verdict]) -> Vec<String> {
    let line = |name: &str, verdicts: &[Verdict]| {
        let score: u64 = verdicts.iter().map(|v| u64::from(v.score())).sum();
        let most: u64 = verdicts.iter().map(|v| u64::from(v.scenario.weight)).sum();
        format!("{score:4} / {most:<4} {name}")
    };
    let groups = verdicts.chunk_by(|a, b| a.scenario.group == b.scenario.group);
    let passed = verdicts.iter().filter(|v| v.has_passed()).count();
    let mut lines = vec![String::new()];
    lines.extend(groups.map(|group| line(&group[0].scenario.group, group)));
    lines.push(line(
        &format!("Total: {passed} of {} scenarios passed", verdicts.len()),
        verdicts,
    ));
    lines
}

/// A heading, and some of the server's text set off so that it cannot pass for ours.
fn quoted(heading: &str, text: &str) -> Vec<String> {
    let lines = text.strip_suffix('\n').unwrap_or(text).split('\n');
    let lines = lines.map(|line| format!("| {}", revealed(line)));
    [heading.to_string()].into_iter().chain(lines).collect()
}

/// Spells out all that cannot be seen, such as a tab, a no-break space or a space of no width.
fn revealed(text: &str) -> String {
    let reveal = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(reveal).collect()
}
