//! What the unit tests of Networked Hangman share.

use super::player::Username;

/// A username for a test.
pub fn user(name: &str) -> Username {
    Username::new(name).unwrap()
}
