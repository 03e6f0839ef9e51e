//! What each player wants for the next race, and who is ready for it.
//!
//! Each player chooses their own ship, but only player 1 chooses the arena. If both could, two
//! changes might be sent at the same moment, and each machine would end up with the other's.

use super::protocol::Choice;
use crate::race::picture::{DEFAULT_SHIPS, make_distinct};
use crate::race::rules::Seat;

/// The arena and ships of a race, as indexes into `ARENAS` and `SHIP_NAMES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RaceSetup {
    pub arena: usize,
    /// By seat.
    pub ships: [usize; 2],
    /// Who starts in the better place.
    pub front: Seat,
}

impl RaceSetup {
    /// Whether two setups differ only in who starts in front, or not at all.
    pub fn has_same_arena_and_ships(self, other: RaceSetup) -> bool {
        self.arena == other.arena && self.ships == other.ships
    }
}

/// What one machine knows about the next race.
pub struct NextRace {
    /// Our seat.
    seat: Seat,
    pub our_choice: Choice,
    /// `None` until the rival has told us.
    pub rivals_choice: Option<Choice>,
    /// By seat, the final choice of each player who has sent `READY`.
    pub ready: [Option<Choice>; 2],
}

impl NextRace {
    /// Nobody is ready, and only our own choice is known.
    pub fn new(seat: Seat, our_choice: Choice) -> NextRace {
        NextRace {
            seat,
            our_choice,
            rivals_choice: None,
            ready: [None; 2],
        }
    }

    /// Whether a player has asked for a race that has not started yet.
    pub fn is_ready(&self, seat: Seat) -> bool {
        self.ready[seat].is_some()
    }

    /// What a player wants, if we know.
    pub fn known_choice(&self, seat: Seat) -> Option<Choice> {
        if self.is_ready(seat) {
            self.ready[seat]
        } else if seat == self.seat {
            Some(self.our_choice)
        } else {
            self.rivals_choice
        }
    }

    /// Notes what the rival wants. Player 2's arena follows player 1's.
    pub fn receive_choice(&mut self, choice: Choice) {
        self.rivals_choice = Some(choice);
        if self.seat == Seat::Two {
            self.our_choice.arena = choice.arena;
        }
    }

    /// The race that these choices give. Once both players are ready, both machines get the same.
    pub fn setup(&self, front: Seat) -> RaceSetup {
        let ships = Seat::BOTH.map(|seat| match self.known_choice(seat) {
            Some(choice) => choice.ship,
            None => DEFAULT_SHIPS[seat],
        });
        RaceSetup {
            arena: self
                .known_choice(Seat::One)
                .unwrap_or(self.our_choice)
                .arena,
            ships: make_distinct(ships),
            front,
        }
    }
}
