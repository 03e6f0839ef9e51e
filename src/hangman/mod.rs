//! Hangman: secret words and the gallows, and the two games built on them.

mod gallows;
pub mod networked;
pub mod offline;
mod word;
mod word_list;

pub(crate) use word_list::BUILT_IN as WORDS;
