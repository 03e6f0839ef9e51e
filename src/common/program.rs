//! How every program starts and ends: `--help`, `--version`, error messages and exit codes.

use std::ffi::OsString;
use std::process::ExitCode;

use super::args::Args;
use super::console::{self, Style};
use super::stop::Stop;

/// Runs a program's `main` and turns the way it ended into a message and an exit code.
pub fn run(
    name: &str,
    help: &str,
    args: &[OsString],
    main: fn(Args) -> Result<(), Stop>,
) -> ExitCode {
    let mut args = Args::new(args);
    let ending = if args.flag("--help") || args.flag("-h") {
        Style::detect(args.flag("--plain")).print_wrapped(help.trim_end())
    } else if args.flag("--version") {
        console::print_line(format!("{name} {}", env!("CARGO_PKG_VERSION")))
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
