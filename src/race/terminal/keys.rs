//! Turns the bytes from a terminal into keys, and into answers to our questions.
//!
//! A letter is one byte, but an arrow is an escape sequence: Up is the three bytes `ESC [ A`. They
//! may not arrive together, so the decoder is a state machine that takes one byte at a time.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::race::rules::Press;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 3;
const CTRL_Z: u8 = 26;
/// The most bytes of a sequence that we keep. Every answer that we ask for is much shorter.
const MAX_SEQUENCE: usize = 200;

/// A key that repeats after a gap in this range is being held down. Taps are further apart, and keys
/// that were delayed on their way arrive closer together.
const REPEAT_GAP: Range<Duration> = Duration::from_millis(10)..Duration::from_millis(90);
/// A held turn key counts only this often. At the keyboard's own rate, the ship would turn too fast.
const HELD_TURN_INTERVAL: Duration = Duration::from_millis(130);

/// Something that came from the terminal.
#[derive(Debug, PartialEq)]
pub enum Input {
    Key(Key),
    /// The answer to a question, without its `ESC [` or `ESC _`.
    Answer(String),
}

/// The two sets of steering keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeySet {
    /// W A S D, unless other keys are chosen.
    First,
    /// The arrows, unless other keys are chosen.
    Second,
}

/// A key that the game uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Steer(KeySet, Press),
    Enter,
    Restart,
    Mute,
    Screenshot,
    Quit,
    Yes,
    Escape,
    /// Ctrl-C.
    Interrupt,
    Suspend,
    /// These two come only while a text is being typed.
    Character(char),
    Backspace,
}

/// How much of an escape sequence has arrived.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    NoSequence,
    /// `ESC`.
    Escape,
    /// `ESC [` or `ESC O`, and perhaps some numbers. A letter ends it.
    Sequence,
    /// `ESC _`. If `G` comes next, it is an answer from kitty.
    Underscore,
    /// An answer from kitty. The next `ESC` ends it.
    KittyAnswer,
}

/// The most recent key.
struct LastKey {
    key: Key,
    arrived_at: Instant,
    /// When it was last passed on to the game.
    accepted_at: Instant,
}

/// What must be remembered from one byte to the next.
#[derive(Default)]
pub struct InputDecoder {
    state: State,
    /// The bytes of the current escape sequence.
    sequence: String,
    last_key: Option<LastKey>,
}

impl InputDecoder {
    /// Takes a byte that arrived at `now`. Returns the key or answer that it completes, if any.
    pub fn feed(&mut self, byte: u8, now: Instant) -> Option<Input> {
        let input = self.decode(byte)?;
        let Input::Key(key) = input else {
            return Some(input);
        };
        // Drop a turn key that is being held down, unless it is time for the next turn.
        if let Some(last) = &mut self.last_key
            && last.key == key
            && matches!(key, Key::Steer(_, Press::Left | Press::Right))
            && REPEAT_GAP.contains(&(now - last.arrived_at))
            && now - last.accepted_at < HELD_TURN_INTERVAL
        {
            last.arrived_at = now;
            return None;
        }
        self.last_key = Some(LastKey {
            key,
            arrived_at: now,
            accepted_at: now,
        });
        Some(input)
    }

    /// Moves the state machine on by one byte.
    fn decode(&mut self, byte: u8) -> Option<Input> {
        // Taking these resets them, so a sequence ends unless an arm below continues it.
        let state = std::mem::take(&mut self.state);
        let mut sequence = std::mem::take(&mut self.sequence);
        match (state, byte) {
            (_, ESCAPE) => {
                self.state = State::Escape;
                if state == State::KittyAnswer {
                    return Some(Input::Answer(sequence));
                }
            }
            (State::Escape, b'[' | b'O') => self.state = State::Sequence,
            (State::Escape, b'_') => self.state = State::Underscore,
            (State::Underscore, b'G') => {
                self.state = State::KittyAnswer;
                self.sequence.push('G');
            }
            (State::Sequence, b' '..=b'?') | (State::KittyAnswer, b' '..=b'~') => {
                if sequence.len() < MAX_SEQUENCE {
                    sequence.push(char::from(byte));
                }
                self.state = state;
                self.sequence = sequence;
            }
            (State::Sequence, b'@'..=b'~') => {
                if let Some(press) = arrow_press(byte) {
                    return Some(Input::Key(Key::Steer(KeySet::Second, press)));
                }
                sequence.push(char::from(byte));
                return Some(Input::Answer(sequence));
            }
            _ => return plain_key(byte).map(Input::Key),
        }
        None
    }
}

/// The key for a byte that is not part of an escape sequence.
fn plain_key(byte: u8) -> Option<Key> {
    match byte.to_ascii_lowercase() {
        b'w' => Some(Key::Steer(KeySet::First, Press::Faster)),
        b's' => Some(Key::Steer(KeySet::First, Press::Slower)),
        b'a' => Some(Key::Steer(KeySet::First, Press::Left)),
        b'd' => Some(Key::Steer(KeySet::First, Press::Right)),
        b'\r' | b'\n' => Some(Key::Enter),
        b'r' => Some(Key::Restart),
        b'm' => Some(Key::Mute),
        b'p' => Some(Key::Screenshot),
        b'q' => Some(Key::Quit),
        b'y' => Some(Key::Yes),
        CTRL_C => Some(Key::Interrupt),
        CTRL_Z => Some(Key::Suspend),
        _ => None,
    }
}

/// The press for the arrow key whose escape sequence ends with this byte.
fn arrow_press(last_byte: u8) -> Option<Press> {
    match last_byte {
        b'A' => Some(Press::Faster),
        b'B' => Some(Press::Slower),
        b'C' => Some(Press::Right),
        b'D' => Some(Press::Left),
        _ => None,
    }
}
