//! Turns the bytes from a terminal into key events, and into answers to our questions.
//!
//! A letter is one byte, but an arrow is an escape sequence: Up is the three bytes `ESC [ A`. They
//! may not arrive together, so the decoder is a state machine that takes one byte at a time.
//!
//! In a plain terminal the Escape key is the byte `ESC` alone, which also starts every sequence.
//! Only time can tell them apart: it is the key if nothing follows it for a moment.

use std::time::{Duration, Instant};

use super::keyboard_protocol;
use super::keys::KeyEvent;

const ESCAPE: u8 = 0x1b;
/// The most bytes of a sequence that we keep. Every answer that we ask for is much shorter.
const MAX_SEQUENCE: usize = 200;
const MAX_UTF8_BYTES: usize = 4;
/// An `ESC` with nothing after it for this long is the Escape key.
pub const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);

/// Something that came from the terminal.
#[derive(Debug, PartialEq)]
pub enum Input {
    Key(KeyEvent),
    /// Any other sequence, such as the answer to a question, without its `ESC [`, `ESC _` or `ESC P`.
    Answer(String),
}

/// How much of an escape sequence has arrived.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    NoSequence,
    /// `ESC`, which came at this time.
    Escape(Instant),
    /// An `ESC` that has already been reported as the Escape key, or that ended a text answer.
    /// The rest of a slow sequence may still come, and must not be read as letters.
    HandledEscape,
    /// `ESC [` or `ESC O`, and perhaps some numbers. A letter ends it.
    Sequence,
    /// `ESC [ [`. On the Linux console, a letter follows to make one of the keys F1 to F5.
    FunctionKey,
    /// `ESC _`. If `G` comes next, it is an answer from kitty.
    Underscore,
    /// `ESC P`. If `>` comes next, it is the terminal's name.
    LetterP,
    /// An answer from kitty, or the terminal's name. `ESC \` ends it.
    TextAnswer,
}

/// What must be remembered from one byte to the next.
#[derive(Default)]
pub struct InputDecoder {
    state: State,
    /// The bytes of the current escape sequence.
    sequence: String,
    /// The first bytes of a character that takes several in UTF-8.
    partial_character: Vec<u8>,
}

impl InputDecoder {
    /// Takes bytes that arrived together at `now`. Returns the keys and answers that they complete.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            // `ESC` and a letter that arrive together are Alt and that letter. If they arrive
            // apart, they are two keys.
            if let State::Escape(arrived_at) = self.state
                && !matches!(byte, b'[' | b'O' | b'_' | b'P')
                && (byte == ESCAPE || arrived_at < now)
            {
                inputs.push(escape_key());
            }
            inputs.extend(self.decode(byte, now));
        }
        inputs
    }

    /// Returns the Escape key, if an `ESC` has been alone for `timeout`.
    pub fn lone_escape(&mut self, now: Instant, timeout: Duration) -> Option<Input> {
        match self.state {
            State::Escape(arrived_at) if now - arrived_at >= timeout => {
                self.state = State::HandledEscape;
                Some(escape_key())
            }
            _ => None,
        }
    }

    /// Moves the state machine on by one byte.
    fn decode(&mut self, byte: u8, now: Instant) -> Option<Input> {
        // Taking these resets them, so a sequence ends unless an arm below continues it.
        let state = std::mem::take(&mut self.state);
        let mut sequence = std::mem::take(&mut self.sequence);
        match (state, byte) {
            (State::TextAnswer, ESCAPE) => {
                self.state = State::HandledEscape;
                return Some(Input::Answer(sequence));
            }
            (_, ESCAPE) => self.state = State::Escape(now),
            (State::Escape(_), b'[' | b'O') | (State::HandledEscape, b'[') => {
                self.state = State::Sequence;
            }
            (State::Escape(_) | State::HandledEscape, b'_') => self.state = State::Underscore,
            (State::Escape(_), b'P') => self.state = State::LetterP,
            (State::HandledEscape, b'P') => {
                // This is almost certainly the P key, some time after the Escape key. But if a name
                // does follow, its letters must not be keys.
                self.state = State::LetterP;
                return Some(Input::Key(KeyEvent::plain('P')));
            }
            // The second byte of the `ESC \` that ends a text answer.
            (State::HandledEscape, b'\\') => {}
            (State::Underscore, b'G') | (State::LetterP, b'>') => {
                self.state = State::TextAnswer;
                self.sequence.push(char::from(byte));
            }
            (State::Sequence, b' '..=b'?') | (State::TextAnswer, b' '..=b'~') => {
                if sequence.len() < MAX_SEQUENCE {
                    sequence.push(char::from(byte));
                }
                self.state = state;
                self.sequence = sequence;
            }
            (State::Sequence, b'[') => self.state = State::FunctionKey,
            (State::FunctionKey, b'A'..=b'E') => {}
            (State::Sequence, b'@'..=b'~') => {
                sequence.push(char::from(byte));
                return match keyboard_protocol::parse_key(&sequence) {
                    Some(event) => Some(Input::Key(event)),
                    None => Some(Input::Answer(sequence)),
                };
            }
            _ => return Some(Input::Key(KeyEvent::plain(self.decode_utf8(byte)?))),
        }
        None
    }

    /// Takes a byte of text, and returns the character that it completes. Invalid bytes are dropped.
    fn decode_utf8(&mut self, byte: u8) -> Option<char> {
        let continues_a_character = matches!(byte, 0x80..=0xbf);
        if !continues_a_character || self.partial_character.len() == MAX_UTF8_BYTES {
            self.partial_character.clear();
        }
        self.partial_character.push(byte);
        str::from_utf8(&self.partial_character).ok()?.parse().ok()
    }
}

/// The Escape key of a plain terminal.
fn escape_key() -> Input {
    Input::Key(KeyEvent::plain(char::from(ESCAPE)))
}
