//! How one submission of a class has done.

use std::ffi::OsStr;

use crate::common::text::visible;
use crate::stag::marker::scenario::Scenario;

/// A submission's result.
pub enum Grade {
    Waiting,
    /// For each scenario, in order, whether it passed.
    Marked {
        passed: Vec<bool>,
    },
    /// It could not be run at all.
    Unmarked {
        reason: String,
    },
}

/// One submission.
pub struct Row {
    /// Its folder's name, safe to print.
    pub name: String,
    pub grade: Grade,
}

impl Row {
    /// A submission that has not been marked yet.
    pub fn waiting(name: &OsStr) -> Row {
        Row {
            name: visible(&name.to_string_lossy()).into_owned(),
            grade: Grade::Waiting,
        }
    }

    /// The marks earned in one group, or in all of them.
    pub fn score(&self, scenarios: &[Scenario], group: Option<&str>) -> u64 {
        let Grade::Marked { passed } = &self.grade else {
            return 0;
        };
        let passes = scenarios.iter().zip(passed).filter(|&(_, &passed)| passed);
        max_score(passes.map(|(scenario, _)| scenario), group)
    }

    /// The line to print when this is the `count`th of `total` submissions to be finished.
    pub fn progress_line(&self, count: usize, total: usize, scenarios: &[Scenario]) -> String {
        let result = match &self.grade {
            Grade::Unmarked { reason } => format!("not marked: {reason}"),
            _ => format!(
                "{} / {}",
                self.score(scenarios, None),
                max_score(scenarios, None)
            ),
        };
        format!("[{count}/{total}] {}: {result}", self.name)
    }
}

/// What some scenarios are worth, counting one group or all of them.
pub fn max_score<'a>(
    scenarios: impl IntoIterator<Item = &'a Scenario>,
    group: Option<&str>,
) -> u64 {
    let mut total = 0;
    for scenario in scenarios {
        if group.is_none_or(|group| scenario.group == group) {
            total += u64::from(scenario.weight);
        }
    }
    total
}
