//! What Offline Hangman has beyond its assignment.

pub mod colour;
pub mod spreadsheet;
