//! One game, as pure state machines that take a move and return events. `rules` is Hangman itself;
//! `room` adds the seats and the clocks around it.

mod event;
mod room;
#[cfg(test)]
mod room_tests;
mod rules;
#[cfg(test)]
mod rules_tests;

pub use event::{Board, Event, Forfeit, What};
pub use room::{Clocks, Room, Size};
pub use rules::Guess;
