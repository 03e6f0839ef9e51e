//! The reasons why the marker cannot run. A server that fails a scenario is not one of them: that is
//! a result.

use std::path::PathBuf;
use std::{fmt, io};

/// Why marking stopped.
pub enum MarkerError {
    CannotReadFolder(PathBuf, io::Error),
    CannotReadFile(PathBuf, io::Error),
    /// One of our own scenarios names a world file that the program does not include.
    NotBundled(String),
    BadScenarioFile {
        path: PathBuf,
        line_number: usize,
        message: String,
    },
    NoScenarios,
    /// This item of `--only` selects no scenario.
    NothingSelected(String),
    PortInUse(u16),
    NoFreePort,
    CannotWriteWorld(io::Error),
    CannotRunShell(io::Error),
    /// The server did not open its port in the first scenario. These lines say what happened.
    ServerNeverStarted(Vec<String>),
    PortStillOpen(u16),
}

impl fmt::Display for MarkerError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CannotReadFolder(path, error) => {
                write!(f, "cannot read {}: {error}.", path.display())
            }
            Self::CannotReadFile(path, error) => {
                write!(f, "cannot read {}: {error}", path.display())
            }
            Self::NotBundled(name) => write!(f, "{name} is not compiled in"),
            Self::BadScenarioFile {
                path,
                line_number,
                message,
            } => write!(f, "{}:{line_number}: {message}.", path.display()),
            Self::NoScenarios => write!(f, "there is no .txt file with a scenario in that folder."),
            Self::NothingSelected(item) => write!(f, "no scenario matches `{item}`."),
            Self::PortInUse(port) => write!(
                f,
                "something already answers on port {port}. Stop it first, or it would be marked instead."
            ),
            Self::NoFreePort => write!(f, "there is no free port."),
            Self::CannotWriteWorld(error) => {
                write!(f, "cannot write the world to a temporary folder: {error}.")
            }
            Self::CannotRunShell(error) => {
                write!(f, "cannot run `sh`: {error}. Marking needs Unix or WSL.")
            }
            Self::ServerNeverStarted(lines) => write!(f, "{}", lines.join("\n")),
            Self::PortStillOpen(port) => write!(
                f,
                "port {port} still answers after the server was stopped. The command must not detach it."
            ),
        }
    }
}
