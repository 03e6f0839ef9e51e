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
    pub our_choice: Choice,
    /// What the rival last said that it wants, if anything.
    pub rivals_choice: Option<Choice>,
    /// By seat, the final choice of each player who has sent `READY`.
    pub ready: [Option<Choice>; 2],
    /// Who starts in the better place.
    pub front: Seat,
}

impl NextRace {
    /// Nobody is ready, and only our own choice is known.
    pub fn new(our_choice: Choice) -> NextRace {
        NextRace {
            our_choice,
            rivals_choice: None,
            ready: [None; 2],
            front: Seat::Two,
        }
    }

    /// Whether a player has asked for a race that has not started yet.
    pub fn is_ready(&self, seat: Seat) -> bool {
        self.ready[seat].is_some()
    }

    /// The race that some choices give, by seat.
    pub fn setup(&self, choices: [Option<Choice>; 2]) -> RaceSetup {
        let ships =
            Seat::BOTH.map(|seat| choices[seat].map_or(DEFAULT_SHIPS[seat], |choice| choice.ship));
        RaceSetup {
            arena: choices[Seat::One].unwrap_or(self.our_choice).arena,
            ships: make_distinct(ships),
            front: self.front,
        }
    }
}
