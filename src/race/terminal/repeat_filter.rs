//! Slows down a turn key that is held in a plain terminal, and lets every tap through.
//!
//! Such a terminal sends the same bytes for a tap and for a repeat, and thirty repeats a second would
//! spin the ship. But a held key has a pattern that taps never have: one long gap, then very short ones.
//!
//! ```text
//! taps    a    a    a    a               all count
//! held    a              a a a a a a a   only some count
//!          first delay     ^ from here
//! ```

use std::ops::Range;
use std::time::{Duration, Instant};

use super::keys::{Key, KeySet};
use crate::race::rules::Press;

/// How long keyboards wait before they start to repeat.
const FIRST_DELAY: Range<Duration> = Duration::from_millis(200)..Duration::from_millis(1100);
/// The gap between repeats. A longer gap means taps. A shorter one means keys that were delayed, and
/// then arrived together.
const REPEAT_GAP: Range<Duration> = Duration::from_millis(10)..Duration::from_millis(65);
/// A held turn key counts about this often.
const HELD_TURN_INTERVAL: Duration = Duration::from_millis(120);

/// How much the latest keys look like one key that is held.
#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    Tapping,
    AfterFirstDelay,
    Repeating,
}

/// The most recent steering key.
struct LastKey {
    key: Key,
    pattern: Pattern,
    arrived_at: Instant,
    /// When it was last passed on to the game.
    accepted_at: Instant,
}

/// What must be remembered from one steering key to the next.
#[derive(Default)]
pub struct RepeatFilter {
    last: Option<LastKey>,
}

impl RepeatFilter {
    /// Takes a steering key that arrived at `now`, and returns what the game should get.
    pub fn filter(&mut self, set: KeySet, press: Press, now: Instant) -> Option<Key> {
        let key = Key::Steer(set, press);
        let is_turn = matches!(press, Press::Left | Press::Right);
        let Some(last) = self.last.as_mut().filter(|last| is_turn && last.key == key) else {
            self.last = Some(LastKey {
                key,
                pattern: Pattern::Tapping,
                arrived_at: now,
                accepted_at: now,
            });
            return Some(key);
        };
        let gap = now - last.arrived_at;
        last.arrived_at = now;
        last.pattern = match last.pattern {
            Pattern::AfterFirstDelay if REPEAT_GAP.contains(&gap) => Pattern::Repeating,
            // A busy machine may deliver a repeat late, or two together.
            Pattern::Repeating if gap < REPEAT_GAP.end => Pattern::Repeating,
            Pattern::Repeating if gap < FIRST_DELAY.end => Pattern::AfterFirstDelay,
            _ if FIRST_DELAY.contains(&gap) => Pattern::AfterFirstDelay,
            _ => Pattern::Tapping,
        };
        if last.pattern != Pattern::Repeating {
            last.accepted_at = now;
            Some(key)
        } else if now - last.accepted_at >= HELD_TURN_INTERVAL {
            last.accepted_at = now;
            Some(Key::Repeat(set, press))
        } else {
            None
        }
    }
}
