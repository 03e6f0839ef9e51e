//! The error type of a whole program. `program.rs` turns it into a message and an exit code.

/// Why a program stops before its natural end.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The input ended or the output was closed, which is not a failure. Exit code 0.
    Quietly,
    /// A failure that an assignment's own message has already explained. Exit code 1.
    Reported,
    /// A failure, with its cause and the next step. Exit code 1.
    Failed(String),
    /// A mistake on the command line. Exit code 2.
    Usage(String),
    /// A checking tool could not start, so it has neither passed nor failed its input. Exit code 2.
    CouldNotRun(String),
    /// A search reached its limit before it had an answer. Exit code 3.
    GaveUp(String),
}
