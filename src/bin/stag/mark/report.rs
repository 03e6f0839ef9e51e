//! A student's feedback: the total, each group that lost marks with the largest loss first, and then
//! every group's marks.

use std::cmp::Reverse;

use classroom_games::common::text::count_with_noun;

use super::quoting::Detail;
use super::scenario::{Purpose, Scenario, total_weight};
use super::transcript::Failure;

const INDENT: &str = "          ";

/// The result of one scenario.
pub struct ScenarioResult<'a> {
    pub scenario: &'a Scenario,
    /// `None` if it passed.
    pub failure: Option<Failure>,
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

    /// What failed, if it was not the step that tests the scenario's rule.
    fn other_cause(&self) -> Option<&'static str> {
        let Some(step) = self.failure.as_ref()?.step else {
            return Some("The game did not start, so the rule was not tested.");
        };
        match self.scenario.requests[step].purpose {
            Purpose::Setup => Some("A set-up step failed, so the rule was not tested."),
            Purpose::Test => None,
            Purpose::Control => Some("An ordinary command failed too, so the rule may be fine."),
        }
    }

    /// The action and the checks that failed, or else the whole transcript.
    fn symptom(&self) -> Option<String> {
        let Failure { symptom, lines, .. } = self.failure.as_ref()?;
        symptom.clone().or_else(|| Some(lines.concat()))
    }

    /// What to tell the student: the rule, whether it was really tested, and the transcript. A pass
    /// needs no lines.
    pub fn explanation(&self, detail: Detail) -> Vec<String> {
        let Some(failure) = &self.failure else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        match &self.scenario.rule {
            Some(rule) => lines.push(format!("Rule: {rule}")),
            None if detail == Detail::Hidden => lines.push(format!(
                "Rule: one of those on \"{}\".",
                self.scenario.group
            )),
            None => {}
        }
        lines.extend(self.other_cause().map(String::from));
        if detail == Detail::Full {
            lines.extend_from_slice(&failure.lines);
        }
        lines
    }

    /// The line that names a failure.
    fn heading(&self) -> String {
        format!("  FAIL  {:5} {}", self.scenario.number, self.scenario.title)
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

/// The whole feedback. `command` is the start of the command that marks this submission again.
pub fn feedback(
    results: &[ScenarioResult],
    remarks: &[String],
    command: &str,
    detail: Detail,
) -> Vec<String> {
    let mut lines = [&[total_line(results)], remarks].concat();
    let losses = groups_by_loss(results);
    let mut shown = Vec::new();
    for (heading, failures) in &losses {
        lines.extend([String::new(), heading.clone()]);
        match detail {
            Detail::Full => lines.extend(with_one_transcript(failures, &mut shown)),
            Detail::Hidden => lines.extend(with_rules_only(failures)),
        }
    }
    if let (Some((_, failures)), Detail::Full) = (losses.first(), detail) {
        let number = &failures[failures.len() - 1].scenario.number;
        lines.extend([
            String::new(),
            format!("To see any scenario's transcript: {command} --only {number}"),
        ]);
    }
    lines.push(String::new());
    for group in results.chunk_by(|a, b| a.scenario.group == b.scenario.group) {
        lines.push(score_line(&group[0].scenario.group, group));
    }
    // A terminal shows the end of a long text, so the total is there too.
    lines.push(total_line(results));
    lines
}

/// The feedback in a few lines: the total, and what each group lost.
pub fn outline(results: &[ScenarioResult], remarks: &[String]) -> Vec<String> {
    let losses = groups_by_loss(results)
        .into_iter()
        .map(|(heading, _)| heading);
    [
        vec![total_line(results)],
        remarks.to_vec(),
        losses.collect(),
    ]
    .concat()
}

/// A remark that gives the likely reason, if fewer than one scenario in twenty has passed.
pub fn why_nothing_works(results: &[ScenarioResult]) -> Option<String> {
    let failures: Vec<_> = results
        .iter()
        .filter_map(|result| result.failure.as_ref())
        .collect();
    if failures.len() < 2 || 20 * (results.len() - failures.len()) >= results.len() {
        return None;
    }
    let reasons: Vec<_> = failures
        .iter()
        .filter_map(|failure| failure.no_reply.as_deref())
        .collect();
    let reason = if 2 * reasons.len() > failures.len() {
        reasons[0]
    } else {
        "Its replies do not fit the world. Does it read the two files that it is given?"
    };
    Some(format!("Almost every scenario failed. {reason}"))
}

/// A heading and the failures for each group that has any, with the largest loss first.
fn groups_by_loss<'a>(results: &'a [ScenarioResult]) -> Vec<(String, Vec<&'a ScenarioResult<'a>>)> {
    let loss = |failures: &[&ScenarioResult]| total_weight(failures.iter().map(|one| one.scenario));
    let mut groups = Vec::new();
    for group in results.chunk_by(|a, b| a.scenario.group == b.scenario.group) {
        let failures: Vec<_> = group.iter().filter(|result| !result.has_passed()).collect();
        if !failures.is_empty() {
            let marks = count_with_noun(loss(&failures), "mark");
            groups.push((
                format!("{}: {marks} lost", group[0].scenario.group),
                failures,
            ));
        }
    }
    groups.sort_by_key(|(_, failures)| Reverse(loss(failures)));
    groups
}

/// One of a group's failures in full, and a line for each of the others. `shown` has the results
/// whose transcripts are already in the feedback.
fn with_one_transcript<'a>(
    failures: &[&'a ScenarioResult],
    shown: &mut Vec<&'a ScenarioResult<'a>>,
) -> Vec<String> {
    // Prefer a symptom that we have not shown yet. Then prefer a failure at the step that tests the rule.
    let rank = |result: &&ScenarioResult| {
        let is_known = shown.iter().any(|old| old.symptom() == result.symptom());
        (is_known, result.other_cause().is_some())
    };
    let best = failures.iter().copied().min_by_key(rank);
    let best = best.expect("the group has a failure");
    let mut explanation = best.explanation(Detail::Full);
    if let Some(same) = shown.iter().find(|old| old.failure == best.failure) {
        explanation = best.explanation(Detail::Hidden);
        explanation.push(format!("It fails as {} does.", same.scenario.number));
    }
    shown.push(best);
    let mut lines = vec![best.heading()];
    lines.extend(explanation.iter().map(|line| format!("{INDENT}{line}")));
    for result in failures {
        if result.scenario.number != best.scenario.number {
            let doubt = result.other_cause().map(|_| " (another step failed)");
            lines.push(result.heading() + doubt.unwrap_or(""));
        }
    }
    lines
}

/// The rule of each of a group's failures. Failures that would read the same are listed together.
fn with_rules_only(failures: &[&ScenarioResult]) -> Vec<String> {
    let mut kinds: Vec<(Vec<&str>, Vec<String>)> = Vec::new();
    for result in failures {
        let (number, explanation) = (&result.scenario.number, result.explanation(Detail::Hidden));
        match kinds
            .iter_mut()
            .find(|(_, known)| known[0] == explanation[0])
        {
            Some((numbers, _)) => numbers.push(number),
            None => kinds.push((vec![number], explanation)),
        }
    }
    let line = |(numbers, explanation): (Vec<&str>, Vec<String>)| {
        format!("  FAIL  {:5} {}", numbers.join(", "), explanation.join(" "))
    };
    kinds.into_iter().map(line).collect()
}

/// The line with the total.
fn total_line(results: &[ScenarioResult]) -> String {
    let passed = results.iter().filter(|result| result.has_passed()).count();
    let label = format!("Total: {passed} of {} scenarios passed", results.len());
    score_line(&label, results)
}

/// One line of the summary: the marks earned, the most that could be earned, and a label.
fn score_line(label: &str, results: &[ScenarioResult]) -> String {
    let score: u64 = results.iter().map(|result| u64::from(result.score())).sum();
    let max_score = total_weight(results.iter().map(|result| result.scenario));
    format!("{score:4} / {max_score:<4} {label}")
}
