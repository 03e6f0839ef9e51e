//! `stag mark`: marks a server in any language, over the course's wire protocol. It shares no rules
//! with our engine: all that it expects is in the scenario files.

mod exchange;
mod gradescope;
mod launch;
mod report;
mod scenario;
mod submission;
mod suite;

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use crate::common::args::Args;
use crate::common::console;
use crate::common::program;
use crate::common::stop::Stop;
use exchange::Fault;
use launch::Launcher;
use report::Verdict;
use scenario::Scenario;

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

const DEFAULT_START: Duration = Duration::from_secs(30);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Runs the marker with the command-line arguments after `mark`.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("stag mark", HELP, args, start)
}

/// Marks, and reports.
fn start(mut args: Args) -> Result<(), Stop> {
    let command: String = args.value("--launch", "a command")?.ok_or(Stop::Usage(
        "say how to start the server with --launch 'COMMAND'".into(),
    ))?;
    let mut launcher = Launcher::new(
        &command,
        args.value("--port", "a number from 1 to 65535")?,
        args.seconds("--start-seconds")?.unwrap_or(DEFAULT_START),
        args.seconds("--timeout-seconds")?
            .unwrap_or(DEFAULT_TIMEOUT),
    );
    let folder: Option<PathBuf> = args.value("--scenarios", "a folder")?;
    let only = args.repeated("--only", "numbers or words", |list| Some(list.to_string()))?;
    let json: Option<PathBuf> = args.value("--json", "a file's name")?;
    args.finish()?;

    let save = |results: String| match &json {
        Some(file) => fs::write(file, results).map_err(|error| {
            Stop::CouldNotRun(format!("cannot write {}: {error}.", file.display()))
        }),
        None => Ok(()),
    };
    // Now, so that a bad name is found at once, and an interrupted run leaves no older marks behind.
    save(gradescope::unmarked("The marker did not finish."))?;
    let scenarios = suite::load(folder.as_deref(), &only);
    match scenarios.and_then(|scenarios| mark_all(scenarios, &mut launcher)) {
        Ok(verdicts) => {
            save(gradescope::results(&verdicts))?;
            print(report::summary(&verdicts));
            let has_passed = verdicts.iter().all(Verdict::has_passed);
            has_passed.then_some(()).ok_or(Stop::Reported)
        }
        Err(cause) => save(gradescope::unmarked(&cause)).and(Err(Stop::CouldNotRun(cause))),
    }
}

/// Runs each scenario on a fresh server, and prints its verdict.
fn mark_all(scenarios: Vec<Scenario>, launcher: &mut Launcher) -> Result<Vec<Verdict>, String> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for scenario in scenarios {
        let mut server = launcher.launch(&scenario.world)?;
        let mut failure = None;
        for (index, step) in scenario.steps.iter().enumerate() {
            let reply = server.ask(&step.request);
            if reply
                .as_ref()
                .is_ok_and(|reply| step.checks.iter().all(|check| check.holds(reply)))
            {
                continue;
            }
            let output = server.stop();
            // A command that fails from the first is more likely mistyped than worth no marks.
            if let Err(fault @ Fault::NeverListened(_)) = &reply
                && verdicts.is_empty()
            {
                return Err(report::trouble(fault, &output).join("\n"));
            }
            failure = Some(report::failure(&scenario.steps[..=index], &reply, &output));
            break;
        }
        server.finish()?;
        let verdict = Verdict { scenario, failure };
        print(report::verdict(&verdict, verdicts.last()));
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

/// Prints lines if anyone is reading. A closed pipe must change neither the marks nor the exit code.
fn print(lines: Vec<String>) {
    let _ = console::print_lines(lines);
}
