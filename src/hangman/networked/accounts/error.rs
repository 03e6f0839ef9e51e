//! Why a store failed, in words for whoever runs the server.

use std::fmt;

/// A failure, with its cause and the next step.
#[derive(Debug)]
pub enum StoreError {
    /// The store cannot be opened, read or written.
    Unavailable(String),
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StoreError::Unavailable(cause) => f.write_str(cause),
        }
    }
}
