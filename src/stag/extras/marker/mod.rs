//! `stag mark`: marks a server that is written in any language, a Java submission, or a whole class.
//!
//! The marker uses none of our engine's rules. The scenario files say what to send and what to expect.
//!
//! | Request | Where it is |
//! |---|---|
//! | Reading the command line | `options.rs` |
//! | Reading the scenarios | `suite.rs`, `bundled.rs`, `scenario.rs`, `check.rs` |
//! | Playing them on a `ServerUnderTest` | `run.rs`, `server_under_test.rs` |
//! | A server that a shell command starts | `launch.rs`, `placeholders.rs`, `process_group.rs`, `launched_server.rs` |
//! | The same on Windows, which has no shell | `without_shell.rs` |
//! | A Java submission | `java/` |
//! | The results | `report.rs`, `quoting.rs`, `gradescope.rs` |
//! | Many submissions | `class/` |

mod check;
mod class;
mod error;
mod gradescope;
mod java;
mod launch;
mod launched_server;
mod options;
mod placeholders;
mod poller;
mod process_group;
mod quoting;
mod report;
mod run;
pub mod scenario;
mod server_under_test;
pub mod suite;
mod without_shell;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use crate::common::args::Args;
use crate::common::stop::Stop;
use crate::common::{console, program};
use error::MarkerError;
use options::{HELP, Options, Target};
use quoting::Detail;
use report::ScenarioResult;
use run::Event;

pub use check::Check;
pub use suite::is_scenario_file;

/// How a run ended, if the marker could run. This decides the exit code.
enum Verdict {
    Success,
    /// A scenario failed or, in a class, a submission could not be marked.
    Failure,
}

/// Runs the marker with the command-line arguments after `mark`.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("stag mark", HELP, args, mark)
}

/// Reads the options, and marks one submission or a class.
fn mark(args: Args) -> Result<(), Stop> {
    let options = Options::read(args)?;
    let result = match &options.target {
        Target::Class { folder, out, jobs } => class::mark(&options, folder, out, *jobs),
        Target::One { folder, json_file } => {
            let json_file = json_file.as_deref();
            let result = mark_one(&options, folder, json_file);
            if let Err(error) = &result {
                let reason = error.for_student(options.detail);
                let json = gradescope::no_marks_json(&reason, options.detail);
                let _ = save_json(json_file, &json);
            }
            result
        }
    };
    match result {
        Ok(Verdict::Success) => Ok(()),
        Ok(Verdict::Failure) => Err(Stop::Reported),
        Err(error) => Err(Stop::CouldNotRun(error.for_student(options.detail))),
    }
}

/// Marks one submission, and prints each result as soon as it is known.
fn mark_one(
    options: &Options,
    folder: &Path,
    json_file: Option<&Path>,
) -> Result<Verdict, MarkerError> {
    let detail = options.detail;
    // Write the file before we start. Then a bad file name is found at once, and an interrupted run
    // does not leave the marks of an earlier run in the file.
    save_json(
        json_file,
        &gradescope::no_marks_json("The marker did not finish.", detail),
    )?;
    let scenarios = suite::load(options.scenarios.as_deref(), &options.only)?;
    options.check_tools()?;
    let mut server = options.prepare(folder)?;
    let mut printed = 0;
    let results = run::run_scenarios(&scenarios, &mut *server, |event| match event {
        Event::FirstStartFailed(lines) => {
            if detail == Detail::Full {
                console::warn(format!("{} Trying other scenarios...", lines[0]));
            }
        }
        Event::Results(results) => {
            print(report::result_lines(results, printed, detail));
            printed = results.len();
        }
    })?;
    save_json(json_file, &gradescope::results_json(&results, detail))?;
    print(report::summary_lines(&results));
    if results.iter().all(ScenarioResult::has_passed) {
        Ok(Verdict::Success)
    } else {
        Ok(Verdict::Failure)
    }
}

/// Writes the file that `--json` names. Does nothing if there is no such option.
fn save_json(file: Option<&Path>, json: &str) -> Result<(), MarkerError> {
    match file {
        Some(file) => {
            fs::write(file, json).map_err(|error| MarkerError::CannotWrite(file.into(), error))
        }
        None => Ok(()),
    }
}

/// Prints lines, and ignores a closed pipe, which must not change the marks or the exit code.
fn print(lines: Vec<String>) {
    let _ = console::print_lines(lines);
}
