//! Turns a terminal's bytes into keys, one byte at a time, since a sequence may arrive in pieces.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::race::rules::Press;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 3;
const CTRL_Z: u8 = 26;

/// The gaps between the repeats of a held key. Fingers are slower, and a burst after lag is quicker.
const REPEAT_GAP: Range<Duration> = Duration::from_millis(10)..Duration::from_millis(90);
/// A held turn key counts this often. At the keyboard's own rate a ship would spin wildly.
const HELD_TURN_EVERY: Duration = Duration::from_millis(130);

/// A key that the game uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// W, A, S or D for set 0; an arrow for set 1.
    Steer(usize, Press),
    Enter,
    Restart,
    Mute,
    Quit,
    Suspend,
}

/// How much of an escape sequence has arrived.
#[derive(Clone, Copy, Default)]
enum Progress {
    #[default]
    Nothing,
    Escape,
    /// `ESC [` or `ESC O`, and perhaps some modifiers.
    Sequence,
}

/// What must be remembered between bytes.
#[derive(Default)]
pub struct Keyboard {
    progress: Progress,
    /// The last key, when it last arrived, and when it last counted.
    last: Option<(Key, Instant, Instant)>,
}

impl Keyboard {
    /// Takes a byte that arrived at `now`, and returns the key that it completes, if any.
    pub fn feed(&mut self, byte: u8, now: Instant) -> Option<Key> {
        let key = self.decode(byte)?;
        if let Some((last, arrived, counted)) = &mut self.last
            && *last == key
            && matches!(key, Key::Steer(_, Press::Left | Press::Right))
            && REPEAT_GAP.contains(&(now - *arrived))
            && now - *counted < HELD_TURN_EVERY
        {
            *arrived = now;
            return None;
        }
        self.last = Some((key, now, now));
        Some(key)
    }

    /// Follows escape sequences, and names the key that a byte ends.
    fn decode(&mut self, byte: u8) -> Option<Key> {
        let (progress, key) = match (self.progress, byte) {
            (_, ESCAPE) => (Progress::Escape, None),
            (Progress::Escape, b'[' | b'O') | (Progress::Sequence, b' '..=b'?') => {
                (Progress::Sequence, None)
            }
            (Progress::Sequence, b'@'..=b'~') => (Progress::Nothing, steer(1, b"ABDC", byte)),
            (_, byte) => (Progress::Nothing, plain_key(byte.to_ascii_lowercase())),
        };
        self.progress = progress;
        key
    }
}

/// The key that one byte stands for.
fn plain_key(byte: u8) -> Option<Key> {
    match byte {
        b'\r' | b'\n' => Some(Key::Enter),
        b'r' => Some(Key::Restart),
        b'm' => Some(Key::Mute),
        b'q' | CTRL_C => Some(Key::Quit),
        CTRL_Z => Some(Key::Suspend),
        _ => steer(0, b"wsad", byte),
    }
}

/// Looks a byte up in one set of four keys: up, down, left and right.
fn steer(set: usize, keys: &[u8; 4], byte: u8) -> Option<Key> {
    let index = keys.iter().position(|&key| key == byte)?;
    Some(Key::Steer(
        set,
        [Press::Faster, Press::Slower, Press::Left, Press::Right][index],
    ))
}
