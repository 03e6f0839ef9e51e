//! Why a store failed, in words for whoever runs the server.

use std::fmt::{self, Display};
use std::path::Path;

use crate::common::stop::Stop;
use crate::common::text::visible;
use crate::hangman::networked::player::Username;

/// A failure, with its cause and the next step.
#[derive(Debug)]
pub enum StoreError {
    /// The store cannot be opened, read or written.
    Unavailable(String),
    /// The store works, but what it holds as this account's password is not a hash.
    DamagedPassword(Username),
}

impl StoreError {
    /// An error that names a file.
    pub fn in_file(path: &Path, cause: impl Display) -> StoreError {
        StoreError::Unavailable(format!("{}: {cause}", path.display()))
    }

    /// An error that names a file and one of its lines.
    pub fn on_line(path: &Path, line_number: u64, cause: impl Display) -> StoreError {
        StoreError::Unavailable(format!("{}:{line_number}: {cause}", path.display()))
    }
}

impl Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StoreError::Unavailable(cause) => f.write_str(cause),
            StoreError::DamagedPassword(user) => write!(
                f,
                "the stored password of '{}' is not an Argon2id hash.\n\
                To set a new one, run `server accounts password NAME` with that name",
                visible(user.as_str())
            ),
        }
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Stop {
        Stop::Failed(format!("{error}."))
    }
}
