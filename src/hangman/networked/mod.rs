//! Networked Hangman: one to four players share a word through a threaded server.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | Every prescribed message and log line | `messages.rs` (our own are in `notices.rs` and `server/log_lines.rs`) |
//! | Configuration File | `config.rs`, `config_key.rs`, `properties.rs` |
//! | Initial Server Connection | `client/mod.rs`, `protocol/` |
//! | Server Execution | `server/mod.rs`, `server/log.rs` |
//! | Server Database | `accounts/`, and `database.sql` at the top |
//! | User Accounts | `server/session.rs`, `client/session.rs` |
//! | Starting and Joining Games | The same two, and `server/lobby.rs` |
//! | Game Play | `game/rules.rs`, `server/turn_loop.rs`, `server/shared_game.rs`, `client/session.rs` |
//!
//! The assignment does not ask for time limits, heartbeats or a store in a file. So on a first
//! reading you can skip `game/seating.rs`, `server/connection.rs`, `server/player_connection.rs`,
//! and all of `accounts/` except `mod.rs` and `mysql.rs`.

mod accounts;
mod client;
mod config;
mod config_key;
mod game;
mod messages;
mod notices;
mod player;
mod properties;
mod protocol;
mod refusal;
mod server;

use std::ffi::OsString;
use std::process::ExitCode;

pub use client::run_client;
pub(crate) use server::{Hosted, host};

/// Runs the server with these command-line arguments, or `server accounts` if they start with that word.
pub fn run_server(args: &[OsString]) -> ExitCode {
    match args.split_first() {
        Some((word, rest)) if word == "accounts" => accounts::run_accounts(rest),
        _ => server::run_server(args),
    }
}
