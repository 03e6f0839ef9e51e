//! What Offline Hangman has beyond its assignment.

pub mod spreadsheet;
