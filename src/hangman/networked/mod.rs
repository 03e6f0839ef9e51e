//! Networked Hangman: one to four players share a word through a threaded server.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | Every prescribed message and log line | `messages.rs` (our own are in `notices.rs` and `server/log_lines.rs`) |
//! | Configuration File | `config.rs`, `properties.rs` |
//! | Initial Server Connection | `client/mod.rs`, `protocol/` |
//! | Server Execution | `server/mod.rs`, `server/log.rs` |
//! | Server Database | `accounts/`, and `database.sql` at the top |
//! | User Accounts | `server/login.rs`, `client/login.rs` |
//! | Starting and Joining Games | `server/lobby.rs`, `server/menu.rs`, `client/menu.rs` |
//! | Game Play | `game/`, `server/table.rs`, `server/play.rs`, `client/play.rs` |

mod accounts;
mod client;
mod config;
mod game;
mod messages;
mod notices;
mod player;
mod properties;
mod protocol;
mod refusal;
mod server;

pub use client::run_client;
pub(crate) use server::host;
pub use server::run_server;
