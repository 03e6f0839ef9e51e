//! Writes a class's results.
//!
//! ```text
//! grades.csv, summary.txt      for the teacher
//! feedback/NAME.txt            for each student
//! gradescope/NAME.json
//! details/NAME.txt             only with --hidden: the whole feedback, for the teacher
//! ```

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::grade::Row;
use super::{grade_sheet, summary};
use crate::common::atomic_save;
use crate::stag::extras::marker::error::MarkerError;
use crate::stag::extras::marker::gradescope;
use crate::stag::extras::marker::quoting::Detail;
use crate::stag::extras::marker::report::{self, ScenarioResult};
use crate::stag::extras::marker::scenario::Scenario;

/// The folder that `--out` names.
pub struct OutFolder {
    path: PathBuf,
    detail: Detail,
}

impl OutFolder {
    /// Prepares the folder, by removing any old results of these submissions. Otherwise a run that is
    /// interrupted would leave a mixture of old and new.
    pub fn new(path: &Path, names: &[OsString], detail: Detail) -> OutFolder {
        let folder = OutFolder {
            path: path.into(),
            detail,
        };
        for name in names {
            for file in [
                folder.feedback(name),
                folder.details(name),
                folder.json(name),
            ] {
                let _ = fs::remove_file(file);
            }
        }
        folder
    }

    /// Where the grades go.
    pub fn grade_sheet(&self) -> PathBuf {
        self.path.join("grades.csv")
    }

    /// Writes the grade sheet and the summary.
    pub fn save_class(&self, rows: &[Row], scenarios: &[Scenario]) -> Result<(), MarkerError> {
        write(&self.grade_sheet(), &grade_sheet::csv(rows, scenarios))?;
        let summary = summary::lines(rows, scenarios).join("\n") + "\n";
        write(&self.path.join("summary.txt"), &summary)
    }

    /// Writes the files of a submission that was marked.
    pub fn save_results(
        &self,
        name: &OsStr,
        results: &[ScenarioResult],
    ) -> Result<(), MarkerError> {
        write(
            &self.json(name),
            &gradescope::results_json(results, self.detail),
        )?;
        self.save_feedback(name, |detail| {
            let lines = [
                report::result_lines(results, 0, detail),
                report::summary_lines(results),
            ];
            lines.concat().join("\n") + "\n"
        })
    }

    /// Writes the files of a submission that could not be marked.
    pub fn save_failure(&self, name: &OsStr, error: &MarkerError) -> Result<(), MarkerError> {
        let reason = |detail| {
            format!(
                "This submission could not be marked: {}\n",
                error.for_student(detail)
            )
        };
        write(
            &self.json(name),
            &gradescope::no_marks_json(&reason(self.detail), self.detail),
        )?;
        self.save_feedback(name, reason)
    }

    /// Writes a student's feedback. If that hides the world, the teacher gets the whole of it too.
    fn save_feedback(
        &self,
        name: &OsStr,
        text: impl Fn(Detail) -> String,
    ) -> Result<(), MarkerError> {
        if self.detail == Detail::Hidden {
            write(&self.details(name), &text(Detail::Full))?;
        }
        write(&self.feedback(name), &text(self.detail))
    }

    /// Where a student's feedback goes.
    fn feedback(&self, name: &OsStr) -> PathBuf {
        self.path
            .join("feedback")
            .join(name)
            .with_added_extension("txt")
    }

    /// Where the teacher's copy goes.
    fn details(&self, name: &OsStr) -> PathBuf {
        self.path
            .join("details")
            .join(name)
            .with_added_extension("txt")
    }

    /// Where a student's results for Gradescope go.
    fn json(&self, name: &OsStr) -> PathBuf {
        self.path
            .join("gradescope")
            .join(name)
            .with_added_extension("json")
    }
}

/// Writes a file, and makes its folder if need be.
fn write(path: &Path, text: &str) -> Result<(), MarkerError> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| atomic_save::save(path, text.as_bytes(), File::options(), |_| Ok(())))
        .map_err(|error| MarkerError::CannotWrite(path.into(), error))
}
