//! Which of the two players is meant. An array of two can be indexed by seat: `race.ships[seat]`.

use std::ops::{Index, IndexMut};

/// Player 1 or player 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::One, Seat::Two];

    /// The rival's seat.
    pub fn other(self) -> Seat {
        match self {
            Seat::One => Seat::Two,
            Seat::Two => Seat::One,
        }
    }

    /// The position in an array: 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The number that players see: 1 or 2.
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}
