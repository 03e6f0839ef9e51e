//! How every program starts and ends: `--help`, `--version`, error messages and exit codes.

use std::ffi::OsString;
use std::process::ExitCode;

use super::args::Args;
use super::console;

/// Why a program stops before its natural end.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The input ended or the output was closed, which is no failure. Exit code 0.
    Quietly,
    /// A failure that an assignment's own message has already explained. Exit code 1.
    Reported,
    /// A failure, with its cause and the next step. Exit code 1.
    Failed(String),
    /// A mistake on the command line. Exit code 2.
    Usage(String),
    /// A judge could not begin, so its verdict is neither yes nor no. Exit code 2.
    CouldNotRun(String),
    /// A search reached its limit with no verdict. Exit code 3.
    GaveUp(String),
}

/// Runs a program's `main` and turns the way it ended into a message and an exit code.
pub fn run(
    name: &str,
    help: &str,
    args: &[OsString],
    main: fn(Args) -> Result<(), Stop>,
) -> ExitCode {
    let mut args = Args::new(args);
    let ending = if args.flag("--help") || args.flag("-h") {
        console::say_all(help.lines())
    } else if args.flag("--version") {
        console::say(format!("{name} {}", env!("CARGO_PKG_VERSION")))
    } else {
        main(args)
    };
    let (code, message) = match ending {
        Ok(()) | Err(Stop::Quietly) => return ExitCode::SUCCESS,
        Err(Stop::Reported) => return ExitCode::FAILURE,
        Err(Stop::Failed(cause)) => (1, cause),
        Err(Stop::Usage(mistake)) => (2, format!("{mistake}. Try `{name} --help`.")),
        Err(Stop::CouldNotRun(cause)) => (2, cause),
        Err(Stop::GaveUp(cause)) => (3, cause),
    };
    console::warn(format!("{name}: {message}"));
    ExitCode::from(code)
}
