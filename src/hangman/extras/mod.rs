//! What both Hangmans have beyond their assignments.

pub mod colour;
pub mod scripts;
pub mod word_file;
