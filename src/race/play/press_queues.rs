//! The presses that wait for their tick. A ship uses at most one press in each tick.

use std::collections::VecDeque;

use crate::race::rules::{Press, Seat};
use crate::race::terminal::{Key, KeySet};

/// This many is enough to reach top speed and turn.
const MAX_QUEUED_PRESSES: usize = 32;

/// The unused presses of the players at this machine.
pub struct PressQueues {
    seats: Vec<Seat>,
    /// By seat, oldest first.
    presses: [VecDeque<Press>; 2],
}

impl PressQueues {
    /// Empty queues for the players in these seats.
    pub fn new(seats: &[Seat]) -> PressQueues {
        PressQueues {
            seats: seats.to_vec(),
            presses: Default::default(),
        }
    }

    /// Takes one frame's keys. `is_countdown` says whether the next tick is in the countdown.
    pub fn update(&mut self, keys: &[Key], _is_countdown: bool) {
        for &key in keys {
            if let Key::Steer(key_set, press) = key {
                let seat = match key_set {
                    // A player who has the keyboard alone may use either set.
                    _ if self.seats.len() == 1 => self.seats[0],
                    KeySet::First => Seat::One,
                    KeySet::Second => Seat::Two,
                };
                if self.presses[seat].len() < MAX_QUEUED_PRESSES {
                    self.presses[seat].push_back(press);
                }
            }
        }
    }

    /// A seat's oldest unused press, which stays in the queue.
    pub fn peek(&self, seat: Seat) -> Option<Press> {
        self.presses[seat].front().copied()
    }

    /// Removes and returns a seat's oldest unused press.
    pub fn take(&mut self, seat: Seat) -> Option<Press> {
        self.presses[seat].pop_front()
    }

    /// Forgets all unused presses.
    pub fn clear(&mut self) {
        self.presses = Default::default();
    }
}
