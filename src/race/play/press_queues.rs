//! The presses that wait for their tick. A ship uses at most one press in each tick.

use std::collections::VecDeque;

use crate::race::rules::{Press, Seat};
use crate::race::terminal::{HeldThrottle, Key, KeySet, ThrottleStep};

/// Enough to reach top speed and turn a full circle. Any more presses are dropped.
const MAX_QUEUED_PRESSES: usize = 32;

/// The unused presses of the players at this machine.
pub struct PressQueues {
    /// The seats that this keyboard steers.
    seats: Vec<Seat>,
    /// By seat, oldest first.
    presses: [VecDeque<Press>; 2],
    /// By seat: the throttle, if it has been held since the countdown.
    throttles: [Option<HeldThrottle>; 2],
}

impl PressQueues {
    /// Empty queues for the players in these seats.
    pub fn new(seats: &[Seat]) -> PressQueues {
        PressQueues {
            seats: seats.to_vec(),
            presses: Default::default(),
            throttles: [None; 2],
        }
    }

    /// Takes one frame's keys. `is_countdown` says whether the next tick is in the countdown.
    pub fn update(&mut self, keys: &[Key], is_countdown: bool) {
        for &key in keys {
            match key {
                Key::Steer(set, press) | Key::Repeat(set, press) => {
                    if let Some(seat) = self.seat_for(set) {
                        self.receive(seat, press, is_countdown);
                    }
                }
                Key::Release(set, Press::Faster) => {
                    if let Some(seat) = self.seat_for(set) {
                        self.throttles[seat] = None;
                    }
                }
                _ => {}
            }
        }
        for seat in Seat::BOTH {
            if let Some(throttle) = &mut self.throttles[seat] {
                match throttle.tick(is_countdown) {
                    ThrottleStep::Wait => {}
                    ThrottleStep::Press => self.push(seat, Press::Faster),
                    ThrottleStep::End => self.throttles[seat] = None,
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
        self.throttles = [None; 2];
    }

    /// The seat that a set of keys steers. A player who has the keyboard alone may use either set.
    fn seat_for(&self, set: KeySet) -> Option<Seat> {
        match (&self.seats[..], set) {
            ([], _) => None,
            (&[seat], _) => Some(seat),
            (_, KeySet::First) => Some(Seat::One),
            (_, KeySet::Second) => Some(Seat::Two),
        }
    }

    /// Queues a press, unless it belongs to a throttle that has been held since the countdown.
    fn receive(&mut self, seat: Seat, press: Press, is_countdown: bool) {
        if let Some(rivals_throttle) = &mut self.throttles[seat.other()] {
            rivals_throttle.note_rival_key();
        }
        if press == Press::Slower {
            self.throttles[seat] = None;
        }
        match (press, &mut self.throttles[seat]) {
            (Press::Faster, Some(throttle)) => throttle.note_own_key(),
            (Press::Faster, None) if is_countdown => {
                self.throttles[seat] = Some(HeldThrottle::default());
            }
            // The other keys do nothing until GO.
            _ if is_countdown => {}
            _ => self.push(seat, press),
        }
    }

    /// Adds a press to a seat's queue, if there is room.
    fn push(&mut self, seat: Seat, press: Press) {
        if self.presses[seat].len() < MAX_QUEUED_PRESSES {
            self.presses[seat].push_back(press);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::rules::COUNTDOWN_TICKS as GO;

    const W: Key = Key::Steer(KeySet::First, Press::Faster);
    const UP: Key = Key::Steer(KeySet::Second, Press::Faster);

    /// Plays the countdown and two seconds more, with these keys at these ticks. Returns each seat's
    /// throttle presses, as ticks after GO.
    fn throttle_ticks(seats: &[Seat], keys: &[(u32, Key)]) -> [Vec<u32>; 2] {
        let mut queues = PressQueues::new(seats);
        let mut ticks = [Vec::new(), Vec::new()];
        for tick in 0..GO + 120 {
            let keys_now = keys.iter().filter(|(at, _)| *at == tick);
            let keys_now: Vec<Key> = keys_now.map(|&(_, key)| key).collect();
            queues.update(&keys_now, tick < GO);
            for seat in Seat::BOTH {
                if queues.take(seat) == Some(Press::Faster) {
                    ticks[seat].push(tick - GO);
                }
            }
        }
        ticks
    }

    #[test]
    fn two_held_throttles_start_alike_although_only_one_repeats() {
        let mut keys = vec![(10, W), (30, UP)];
        keys.extend((60..GO + 58).step_by(2).map(|tick| (tick, UP)));
        let expected = vec![0, 6, 12, 18, 24, 30, 36, 42, 48, 54];
        assert_eq!(
            throttle_ticks(&Seat::BOTH, &keys),
            [expected.clone(), expected]
        );
    }

    #[test]
    fn a_throttle_that_is_released_or_braked_stops_acting() {
        let release = Key::Release(KeySet::First, Press::Faster);
        let brake = Key::Steer(KeySet::First, Press::Slower);
        for (keys, expected) in [
            (vec![(10, W)], vec![]),
            (vec![(GO - 10, W)], vec![0]),
            (vec![(10, W), (12, UP), (15, release)], vec![]),
            (vec![(10, W), (12, UP), (GO + 8, brake)], vec![0, 6]),
        ] {
            assert_eq!(throttle_ticks(&Seat::BOTH, &keys)[Seat::One], expected);
        }
    }

    #[test]
    fn a_lone_player_has_both_sets_and_with_no_player_keys_do_nothing() {
        let keys = [(GO + 1, W), (GO + 1, UP)];
        assert_eq!(throttle_ticks(&[Seat::Two], &keys), [vec![], vec![1, 2]]);
        assert!(throttle_ticks(&[], &keys).iter().all(Vec::is_empty));
    }
}
