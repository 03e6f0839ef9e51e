//! STAG: an engine for any text adventure that two files describe, and a server for it.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | Communication | `wire.rs`, `server.rs`, `client.rs` |
//! | `GameServer` and `handleCommand` | `engine/mod.rs` |
//! | Built-in commands | `built_in.rs`, `replies.rs` |
//! | Game entities, and loading them | `world.rs`, `parse/dot.rs`, `load/entities.rs` |
//! | Game actions, and loading them | `action.rs`, `parse/xml.rs`, `load/actions.rs` |
//! | Command flexibility | `command.rs`, `interpreter.rs` |
//! | Error messages | `refusal.rs`, `typo.rs` |
//! | Multiple players, and health | `player.rs`, `game.rs` |
//!
//! `tools/` and `marker/` are for teachers. They use the engine, and it knows nothing of them.

mod action;
mod built_in;
mod client;
mod command;
mod engine;
mod game;
mod interpreter;
mod load;
mod marker;
mod parse;
mod player;
mod refusal;
mod replies;
mod server;
mod tools;
mod typo;
mod wire;
mod world;

pub use client::run_client;
pub use engine::GameServer;
pub use load::LoadError;
pub use server::run_server;
pub(crate) use server::{BUNDLED_WORLD, host};
pub use tools::run;
