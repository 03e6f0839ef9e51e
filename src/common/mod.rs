//! Code that more than one game needs. Nothing here knows any game's rules.

pub mod args;
pub mod atomic_save;
pub mod child_process;
pub mod console;
pub mod file_stamp;
pub mod line_reader;
pub mod listener;
pub mod program;
pub mod progress;
#[cfg(test)]
pub mod property_tests;
pub mod sockets;
pub mod stop;
pub mod sync;
pub mod temp_folder;
pub mod terminal_mode;
pub mod text;
pub mod text_file;
pub mod user_files;
