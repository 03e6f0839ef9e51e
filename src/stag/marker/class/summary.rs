//! A summary for the teacher: how the class's marks spread, and which scenarios it failed most.

use std::cmp::Reverse;

use super::grade::{Grade, Row, max_score};
use crate::stag::marker::scenario::Scenario;

const BANDS: u64 = 10;
const LONGEST_BAR: usize = 40;
const MOST_FAILED_SHOWN: usize = 10;

/// The whole summary. Its figures count only the submissions that could be marked.
pub fn lines(rows: &[Row], scenarios: &[Scenario]) -> Vec<String> {
    let mut scores = Vec::new();
    let mut failures = vec![0; scenarios.len()];
    let mut problems = Vec::new();
    for row in rows {
        match &row.grade {
            Grade::Waiting => {}
            Grade::Unmarked { reason } => problems.push(format!("  {}: {reason}", row.name)),
            Grade::Marked { passed } => {
                scores.push(row.score(scenarios, None));
                for (count, &passed) in failures.iter_mut().zip(passed) {
                    *count += usize::from(!passed);
                }
            }
        }
    }
    scores.sort();
    let mut lines = vec![format!(
        "Marked {} of {} submissions.",
        scores.len(),
        rows.len()
    )];
    lines.extend(spread(&scores, max_score(scenarios, None)));
    lines.extend(most_failed(&failures, scores.len(), scenarios));
    if !problems.is_empty() {
        lines.extend([String::new(), "Could not be marked:".to_string()]);
        lines.extend(problems);
    }
    lines
}

/// The lowest, middle and highest of some sorted scores, and a histogram of them.
fn spread(scores: &[u64], max_score: u64) -> Vec<String> {
    let (Some(lowest), Some(highest)) = (scores.first(), scores.last()) else {
        return Vec::new();
    };
    let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) as f64 / 2.0;
    let mean = scores.iter().sum::<u64>() as f64 / scores.len() as f64;
    let mut lines = vec![
        format!(
            "Out of {max_score}: lowest {lowest}, median {median}, mean {mean:.1}, highest {highest}."
        ),
        String::new(),
    ];
    let mut counts = [0_usize; BANDS as usize];
    for score in scores {
        counts[(score * BANDS / max_score.max(1)).min(BANDS - 1) as usize] += 1;
    }
    let for_each_mark = counts.iter().max().unwrap_or(&1).div_ceil(LONGEST_BAR);
    for (band, count) in counts.into_iter().enumerate().rev() {
        let top = if band == counts.len() - 1 {
            100
        } else {
            10 * band + 9
        };
        let bar = "#".repeat(count.div_ceil(for_each_mark));
        let line = format!("{:5} to {top:3}% {count:4} {bar}", 10 * band);
        lines.push(line.trim_end().to_string());
    }
    lines
}

/// The scenarios with the most failures. `failures` has a count for each scenario.
fn most_failed(failures: &[usize], marked: usize, scenarios: &[Scenario]) -> Vec<String> {
    let mut failed: Vec<_> = failures.iter().zip(scenarios).collect();
    failed.retain(|&(&count, _)| count > 0);
    if failed.is_empty() {
        return Vec::new();
    }
    failed.sort_by_key(|&(count, _)| Reverse(count));
    let mut lines = vec![String::new(), "Failed most often:".to_string()];
    for (count, scenario) in failed.into_iter().take(MOST_FAILED_SHOWN) {
        lines.push(format!(
            "{count:5} of {marked}  {:5} {}",
            scenario.number, scenario.title
        ));
    }
    lines
}
