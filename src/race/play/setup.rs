//! The choices for a race on one machine: the ships, the arena, and who flies.

use super::menu::Direction;
use super::panel::Pilot;
use crate::race::picture::ShipSelection;
use crate::race::rules::Seat;
use crate::race::rules::autopilot::Difficulty;
use crate::race::terminal::KeySet;

/// The choices for the next race.
#[derive(Clone)]
pub struct LocalSetup {
    pub ships: ShipSelection,
    /// An index into `ARENAS`.
    pub arena: usize,
    /// The seats that the autopilot flies.
    pub autopilots: Vec<Seat>,
    pub difficulty: Difficulty,
}

impl LocalSetup {
    /// Gives a seat the next or previous ship, skipping the one that the other seat has.
    pub fn change_ship(&mut self, seat: Seat, direction: Direction) {
        let ShipSelection { available, chosen } = &mut self.ships;
        chosen[seat] = direction.step(chosen[seat], available.len());
        if chosen[seat] == chosen[seat.other()] {
            chosen[seat] = direction.step(chosen[seat], available.len());
        }
    }

    /// By seat, the names of the chosen ships.
    pub fn ship_names(&self) -> [&str; 2] {
        let ShipSelection { available, chosen } = &self.ships;
        chosen.map(|index| available[index].name.as_str())
    }

    /// The seats that people fly.
    pub fn human_seats(&self) -> Vec<Seat> {
        let mut seats = Seat::BOTH.to_vec();
        seats.retain(|seat| !self.autopilots.contains(seat));
        seats
    }

    /// Who flies a seat's ship.
    pub fn pilot(&self, seat: Seat) -> Pilot {
        if self.autopilots.contains(&seat) {
            Pilot::Autopilot(self.difficulty)
        } else if !self.autopilots.is_empty() {
            Pilot::LocalPlayer
        } else if seat == Seat::One {
            Pilot::Keys(KeySet::First)
        } else {
            Pilot::Keys(KeySet::Second)
        }
    }
}
