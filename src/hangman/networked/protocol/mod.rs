//! The wire protocol: lines of UTF-8 text with tabs between the fields. `docs/hangman-protocol.md`
//! describes it for authors of other clients.

mod message;
mod request;
#[cfg(test)]
mod tests;

pub use message::{Message, OpenGame, Who};
pub use request::Request;

use std::time::Duration;

/// The first line that each side sends: the protocol's name and version.
pub const GREETING: &str = "HANGMAN\t1";

/// The *extensions* are optional parts of the protocol: listing games, leaving one, and two more notices.
/// To ask for them, a client sends `SIZE` with this field before it logs in.
///
/// Why not a new verb? A server without them would end the connection at a verb that it does not
/// know. But it only refuses a `SIZE` that comes at the wrong time, and the client can go on.
pub const ASK_FOR_EXTENSIONS: &str = "extras";

/// The longest line: the longest verb that takes a field, a tab, and 64 KiB of text.
pub const MAX_LINE_BYTES: usize = "LETTER\t".len() + 64 * 1024;

/// How long either side waits for a silent peer before it gives up, unless told otherwise.
pub const DEFAULT_SILENCE_LIMIT: Duration = Duration::from_secs(20);

/// The version that a greeting names, if the line is a greeting at all.
pub fn version_in(line: &str) -> Option<u32> {
    line.strip_prefix("HANGMAN\t")?.parse().ok()
}
