//! Hangman: secret words and the gallows, and the games built on them.

mod gallows;
pub mod networked;
mod word;
mod word_list;
