//! `stag mark`: marks a server that is written in any language, through the course's wire protocol.
//!
//! The marker uses none of our engine's rules. The scenario files say what to send and what to
//! expect (`scenario.rs`, `suite.rs`). For each scenario it starts a new server (`launch.rs`,
//! `process_group.rs`), sends the requests (`server_under_test.rs`), and reports the result
//! (`report.rs`, `gradescope.rs`).

mod bundled;
mod check;
mod error;
mod gradescope;
mod launch;
mod process_group;
mod report;
mod scenario;
mod server_under_test;
mod suite;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use crate::common::args::Args;
use crate::common::console;
use crate::common::program;
use crate::common::stop::Stop;
use error::MarkerError;
use launch::Launcher;
use report::ScenarioResult;
use scenario::Scenario;
use server_under_test::Timeouts;

const HELP: &str = "\
Marks a STAG server in any language, starting it afresh for each scenario.

Usage: stag mark --launch 'COMMAND' [OPTIONS]

  --launch 'COMMAND'   A shell command, in which {entities}, {actions} and {port} are filled in
  --port N             The port of a server that has a fixed one [a free one for {port}, or else 8888]
  --scenarios DIR      Run the .txt files in this folder instead of the assignment's
  --only LIST          Run these: numbers or words from a group or a title, as in 3.2,health
  --json FILE          Write the results for Gradescope too
  --start-seconds N    Time for the server to open its port [30]
  --timeout-seconds N  Time for each reply [5]
  --help, --version

Exits with 0 if every scenario passed, 1 if any failed, and 2 if it could not run.";

const DEFAULT_START_TIMEOUT: Duration = Duration::from_secs(30);
const DEFAULT_REPLY_TIMEOUT: Duration = Duration::from_secs(5);

/// Runs the marker with the command-line arguments after `mark`.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("stag mark", HELP, args, mark_and_report)
}

/// Reads the options, runs the scenarios, and reports the marks.
fn mark_and_report(mut args: Args) -> Result<(), Stop> {
    let Some(command) = args.value::<String>("--launch", "a command")? else {
        return Err(Stop::Usage(
            "say how to start the server with --launch 'COMMAND'".into(),
        ));
    };
    let port = args.value("--port", "a number from 1 to 65535")?;
    let timeouts = Timeouts {
        start: args
            .seconds("--start-seconds")?
            .unwrap_or(DEFAULT_START_TIMEOUT),
        reply: args
            .seconds("--timeout-seconds")?
            .unwrap_or(DEFAULT_REPLY_TIMEOUT),
    };
    let folder: Option<PathBuf> = args.value("--scenarios", "a folder")?;
    let only = args.repeated("--only", "numbers or words", |list| Some(list.to_string()))?;
    let json_file: Option<PathBuf> = args.value("--json", "a file's name")?;
    let json_file = json_file.as_deref();
    args.finish()?;

    // Write the file before we start. Then a bad file name is found at once, and an interrupted run
    // does not leave the marks of an earlier run in the file.
    save_json(
        json_file,
        &gradescope::no_marks_json("The marker did not finish."),
    )?;
    let mut launcher = Launcher::new(&command, port, timeouts);
    let results = match run_suite(folder.as_deref(), &only, &mut launcher) {
        Ok(results) => results,
        Err(error) => {
            let message = error.to_string();
            save_json(json_file, &gradescope::no_marks_json(&message))?;
            return Err(Stop::CouldNotRun(message));
        }
    };
    save_json(json_file, &gradescope::results_json(&results))?;
    print(report::summary_lines(&results));
    if results.iter().all(ScenarioResult::has_passed) {
        Ok(())
    } else {
        Err(Stop::Reported)
    }
}

/// Loads the scenarios, runs each on a new server, and prints each result as soon as it is known.
fn run_suite(
    folder: Option<&Path>,
    only: &[String],
    launcher: &mut Launcher,
) -> Result<Vec<ScenarioResult>, MarkerError> {
    let mut results: Vec<ScenarioResult> = Vec::new();
    for scenario in suite::load(folder, only)? {
        let result = run_scenario(scenario, launcher, results.is_empty())?;
        print(report::result_lines(&result, results.last()));
        results.push(result);
    }
    Ok(results)
}

/// Runs one scenario on a new server. It stops at the first step that fails.
fn run_scenario(
    scenario: Scenario,
    launcher: &mut Launcher,
    is_first_scenario: bool,
) -> Result<ScenarioResult, MarkerError> {
    let mut server = launcher.launch(&scenario.world)?;
    let mut failure = None;
    for (index, step) in scenario.steps.iter().enumerate() {
        let reply = server.send_request(&step.request);
        if let Ok(text) = &reply
            && step.checks.iter().all(|check| check.passes(text))
        {
            continue;
        }
        let output = server.stop();
        // If the server does not start even once, the launch command is probably mistyped. Say so,
        // and do not give the student a mark of zero.
        if let Err(error) = &reply
            && error.is_failure_to_start()
            && is_first_scenario
        {
            return Err(MarkerError::ServerNeverStarted(report::error_lines(
                error, &output,
            )));
        }
        failure = Some(report::failure_lines(
            &scenario.steps[..=index],
            &reply,
            &output,
        ));
        break;
    }
    server.stop_and_free_port()?;
    Ok(ScenarioResult { scenario, failure })
}

/// Writes the file that `--json` names. Does nothing if there is no such option.
fn save_json(file: Option<&Path>, json: &str) -> Result<(), Stop> {
    let Some(file) = file else {
        return Ok(());
    };
    fs::write(file, json)
        .map_err(|error| Stop::CouldNotRun(format!("cannot write {}: {error}.", file.display())))
}

/// Prints lines, and ignores a closed pipe, which must not change the marks or the exit code.
fn print(lines: Vec<String>) {
    let _ = console::print_lines(lines);
}
