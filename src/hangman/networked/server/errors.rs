//! The two ways in which serving a client can fail: a request is refused, or the connection ends.

use crate::common::console;
use crate::common::line_reader::LineError;
use crate::hangman::networked::accounts::StoreError;
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::refusal::Refusal;

/// Why a connection ends.
pub enum Disconnect {
    /// The client has closed the connection, or no longer reads from it.
    ClientGone,
    /// The server ends the connection, and first sends this reason.
    Bye(&'static str),
}

/// Why a request was not carried out. The `From` conversions below let `?` produce one.
pub enum RequestError {
    /// The client is told, and may try again.
    Refused(Refusal),
    /// The session is over.
    Disconnected(Disconnect),
}

impl From<LineError> for Disconnect {
    fn from(error: LineError) -> Disconnect {
        match error {
            LineError::Closed => Disconnect::ClientGone,
            LineError::TooLong => Disconnect::Bye(bye::LINE_TOO_LONG),
            LineError::NotText => Disconnect::Bye(bye::NOT_OUR_PROTOCOL),
        }
    }
}

impl From<Refusal> for RequestError {
    fn from(refusal: Refusal) -> RequestError {
        RequestError::Refused(refusal)
    }
}

impl From<Disconnect> for RequestError {
    fn from(disconnect: Disconnect) -> RequestError {
        RequestError::Disconnected(disconnect)
    }
}

impl From<StoreError> for RequestError {
    /// Prints the cause for whoever runs the server. The player only learns what to do next.
    fn from(error: StoreError) -> RequestError {
        console::warn(format!("Cannot use the accounts: {error}."));
        match error {
            StoreError::DamagedPassword(_) => Disconnect::Bye(bye::DAMAGED_PASSWORD).into(),
            StoreError::Unavailable(_) => Refusal::StoreDown.into(),
        }
    }
}
