//! The course's wire protocol. A connection carries one line, `name: command`, and then one reply:
//! its text, a line feed, the byte 0x04 and another line feed.

pub const DEFAULT_PORT: u16 = 8888;
pub const MAX_REQUEST_BYTES: usize = 64 * 1024;

/// A client stops reading at the first line with this character, so a reply's text never contains it.
pub const END_OF_REPLY: char = '\u{4}';

/// Adds the ending that tells a client where a reply stops. This is called framing.
pub fn frame(mut text: String) -> String {
    text.extend(['\n', END_OF_REPLY, '\n']);
    text
}
