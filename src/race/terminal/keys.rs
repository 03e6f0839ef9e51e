//! Turns a terminal's bytes into keys and answers, one byte at a time, since a sequence may arrive
//! in pieces.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::events::Event;
use crate::race::rules::Press;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 3;
const CTRL_Z: u8 = 26;
/// Far longer than any answer that we ask for.
const MAX_SEQUENCE: usize = 200;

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
    Picture,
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
    /// `ESC _`, which is kitty's answer if a `G` follows.
    Underscore,
    /// Kitty's answer, which lasts until the next `ESC`.
    Kitty,
}

/// What must be remembered between bytes.
#[derive(Default)]
pub struct Keyboard {
    progress: Progress,
    /// What has come since the sequence began.
    sequence: String,
    /// The last key, when it last arrived, and when it last counted.
    last: Option<(Key, Instant, Instant)>,
}

impl Keyboard {
    /// Takes a byte that arrived at `now`, and returns what it completes, if anything.
    pub fn feed(&mut self, byte: u8, now: Instant) -> Option<Event> {
        let event = self.decode(byte)?;
        let Event::Key(key) = event else {
            return Some(event);
        };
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
        Some(event)
    }

    /// Follows escape sequences, and names what a byte ends.
    fn decode(&mut self, byte: u8) -> Option<Event> {
        let was = std::mem::take(&mut self.progress);
        let mut sequence = std::mem::take(&mut self.sequence);
        match (was, byte) {
            (_, ESCAPE) => {
                self.progress = Progress::Escape;
                return matches!(was, Progress::Kitty).then_some(Event::Answer(sequence));
            }
            (Progress::Escape, b'[' | b'O') => self.progress = Progress::Sequence,
            (Progress::Escape, b'_') => self.progress = Progress::Underscore,
            (Progress::Underscore, b'G') => {
                (self.progress, self.sequence) = (Progress::Kitty, "G".into())
            }
            (Progress::Sequence, b' '..=b'?') | (Progress::Kitty, b' '..=b'~') => {
                sequence.extend((sequence.len() < MAX_SEQUENCE).then_some(char::from(byte)));
                (self.progress, self.sequence) = (was, sequence);
            }
            (Progress::Sequence, b'@'..=b'~') => {
                sequence.push(char::from(byte));
                return Some(steer(1, b"ABDC", byte).map_or(Event::Answer(sequence), Event::Key));
            }
            _ => return plain_key(byte.to_ascii_lowercase()).map(Event::Key),
        }
        None
    }
}

/// The key that one byte stands for.
fn plain_key(byte: u8) -> Option<Key> {
    match byte {
        b'\r' | b'\n' => Some(Key::Enter),
        b'r' => Some(Key::Restart),
        b'm' => Some(Key::Mute),
        b'p' => Some(Key::Picture),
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
