//! `stag mark --class`: marks every submission in a folder, several at a time.
//!
//! Worker threads take submissions from one list, and write each one's feedback. This thread collects
//! their grades, and writes the grade sheet again after each. So Ctrl-C loses no finished work.

mod grade;
mod grade_sheet;
mod out_folder;
mod summary;

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::{fs, thread};

use super::error::MarkerError;
use super::options::Options;
use super::quoting::printable;
use super::scenario::Scenario;
use super::{Verdict, run, suite};
use crate::common::console;
use crate::common::sync::lock;
use grade::{Grade, Row};
use out_folder::OutFolder;

const ARCHIVE_ENDINGS: [&str; 5] = [".zip", ".gz", ".tgz", ".rar", ".7z"];

/// Marks each folder in `class`, and writes the results into `out`.
pub fn mark(
    options: &Options,
    class: &Path,
    out: &Path,
    jobs: usize,
) -> Result<Verdict, MarkerError> {
    let scenarios = suite::load(options.scenarios.as_deref(), &options.only)?;
    options.check_tools()?;
    let names = list_submissions(class, out)?;
    let out = OutFolder::new(out, &names, options.detail);
    let mut rows: Vec<_> = names.iter().map(|name| Row::waiting(name)).collect();
    out.save_class(&rows, &scenarios)?;

    let waiting = Mutex::new(names.iter().enumerate());
    thread::scope(|scope| {
        let (sender, grades) = mpsc::channel();
        for _ in 0..jobs.min(names.len()) {
            let (sender, waiting, scenarios, out) = (sender.clone(), &waiting, &scenarios, &out);
            scope.spawn(move || {
                // The closure releases the lock at once. Written in the `while let`, the lock would
                // be held for the whole marking, and only one worker could run at a time.
                let take_next = || lock(waiting).next();
                while let Some((index, name)) = take_next() {
                    let grade = mark_submission(options, class, name, scenarios, out);
                    // The receiver is gone if the marker has failed.
                    if sender.send((index, grade)).is_err() {
                        return;
                    }
                }
            });
        }
        // The loop below ends when every sender is gone, so drop ours.
        drop(sender);
        for (count, (index, grade)) in (1..).zip(grades) {
            rows[index].grade = grade?;
            out.save_class(&rows, &scenarios)?;
            let _ = console::print_line(rows[index].progress_line(count, names.len(), &scenarios));
        }
        Ok(())
    })?;

    let mut lines = vec![String::new()];
    lines.extend(summary::lines(&rows, &scenarios));
    lines.push(String::new());
    lines.push(format!(
        "The grades are in {}.",
        out.grade_sheet().display()
    ));
    let _ = console::print_lines(lines);
    let is_marked = |row: &Row| matches!(row.grade, Grade::Marked { .. });
    if rows.iter().all(is_marked) {
        Ok(Verdict::Success)
    } else {
        Ok(Verdict::Failure)
    }
}

/// Marks one submission, and writes its feedback. An error stops the whole class, so a fault in
/// the submission is returned as `Grade::Unmarked`.
fn mark_submission(
    options: &Options,
    class: &Path,
    name: &OsString,
    scenarios: &[Scenario],
    out: &OutFolder,
) -> Result<Grade, MarkerError> {
    let folder = class.join(name);
    let result = if fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
        Err(MarkerError::BadSubmission("the folder is empty.".into()))
    } else {
        options
            .prepare(&folder)
            .and_then(|mut server| run::run_scenarios(scenarios, &mut *server, |_| {}))
    };
    match result {
        Ok(results) => {
            out.save_results(name, &results)?;
            let passed = results.iter().map(|result| result.has_passed()).collect();
            Ok(Grade::Marked { passed })
        }
        Err(error) if error.affects_every_submission() => Err(error),
        Err(error) => {
            out.save_failure(name, &error)?;
            Ok(Grade::Unmarked {
                reason: error.first_line(),
            })
        }
    }
}

/// The names of the folders to mark, sorted. The folder for the results is not one of them.
fn list_submissions(class: &Path, out: &Path) -> Result<Vec<OsString>, MarkerError> {
    let cannot_read = |error| MarkerError::CannotReadFolder(class.into(), error);
    let out = fs::canonicalize(out).ok();
    let mut names = Vec::new();
    for entry in fs::read_dir(class).map_err(cannot_read)? {
        let entry = entry.map_err(cannot_read)?;
        let (path, name) = (entry.path(), entry.file_name());
        let text = name.to_string_lossy();
        let is_out = out.is_some() && fs::canonicalize(&path).ok() == out;
        if text.starts_with('.') || text == "__MACOSX" || is_out {
            continue;
        }
        if path.is_dir() {
            names.push(name);
        } else if ARCHIVE_ENDINGS
            .iter()
            .any(|end| text.to_lowercase().ends_with(end))
        {
            console::warn(format!(
                "{} is an archive. To mark it, unpack it into a folder.",
                printable(&name)
            ));
        }
    }
    if names.is_empty() {
        return Err(MarkerError::NoSubmissions(class.into()));
    }
    names.sort();
    Ok(names)
}
