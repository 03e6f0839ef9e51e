//! The two Hangman games, and the code that they share: secret words, the word list and the
//! picture of the gallows.

mod extras;
mod gallows;
pub mod networked;
pub mod offline;
mod word;
mod word_list;

pub(crate) use gallows::draw as draw_gallows;
pub(crate) use word_list::BUILT_IN as BUILT_IN_WORDS;
