//! Classroom Games: university assignments in plain, synchronous Rust, written to be read.
//!
//! | Folder | Holds |
//! |---|---|
//! | `bin/` | The programs, each a few lines that call this library |
//! | `common/` | What any game needs: arguments, the console, text files, lines on a socket, the listener |
//! | `hangman/` | Words and the gallows |
//! | `hangman/networked/` | Networked Hangman: sockets, threads and SQL |
//! | `hangman/offline/` | Offline Hangman: an array and a flat file |
//! | `stag/` | A text-adventure engine: two parsers, an interpreter and a server |
//! | `race/` | Space Race: a framebuffer, a terminal, and rollback over a network |
//! | `demo/` | The menu and the demonstration: the only part that knows all four games |
//!
//! Each game's folder is the answer to its assignment, and its `extras/` holds everything else.
//!
//! Pick a game and start at its `mod.rs`, which maps the assignment's sections to files. Read its
//! rules first: they touch no socket, file or clock. For a networked game, then read
//! `common/listener/mod.rs`, and follow a connection from there. `docs/architecture.md` is a tour.

mod common;
pub mod demo;
pub mod hangman;
pub mod race;
pub mod stag;
