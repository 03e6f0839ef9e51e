//! A match: the first player to win three races. An extra, which the assignment does not ask for.

use super::race::{Outcome, Race};
use super::seat::Seat;

pub const RACES_TO_WIN: u32 = 3;

/// How a match stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// By seat, the races won.
    pub points: [u32; 2],
}

impl Score {
    /// Counts a race that has ended.
    pub fn record(&mut self, race: &Race) {
        if let Some(seat) = race_winner(race) {
            self.points[seat] += 1;
        }
    }

    /// Counts a race that the player in `seat` gave up.
    pub fn concede(&mut self, seat: Seat) {
        self.points[seat.other()] += 1;
    }

    /// Who has won the match, if it is over.
    pub fn winner(&self) -> Option<Seat> {
        let has_won = |&seat: &Seat| self.points[seat] >= RACES_TO_WIN;
        Seat::BOTH.into_iter().find(has_won)
    }

    /// Who starts the next race in front.
    pub fn front_seat(&self) -> Seat {
        if (self.points[0] + self.points[1]).is_multiple_of(2) {
            Seat::Two
        } else {
            Seat::One
        }
    }
}

/// Who gets the point for a race that has ended.
pub fn race_winner(race: &Race) -> Option<Seat> {
    match race.outcome? {
        Outcome::Won(seat) => Some(seat),
        Outcome::Tie | Outcome::Crash => None,
    }
}
