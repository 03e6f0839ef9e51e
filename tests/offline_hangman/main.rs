//! Offline Hangman, tested through the real `hangman` program in temporary folders.

#[path = "../support/mod.rs"]
mod support;

mod test_folder;

mod extras;
mod numbered_requirements;
mod reading_the_file;
mod saving_the_file;
mod word_bank;
