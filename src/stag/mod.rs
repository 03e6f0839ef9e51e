//! STAG: an engine for any text adventure that two files describe, and a server for it.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | Communication | `wire.rs`, `server.rs`, `client.rs` |
//! | `GameServer` and `handleCommand` | `engine/mod.rs` |
//! | Built-in commands | `built_in.rs`, `game.rs`, `replies.rs` |
//! | Game entities, and loading them | `world.rs`, `parse/dot.rs`, `load/entities.rs`, `load/paths.rs` |
//! | Game actions, and loading them | `action.rs`, `parse/xml.rs`, `load/actions.rs` |
//! | Command flexibility | `command.rs`, `interpreter.rs`, `engine/choice.rs` |
//! | Error messages | `refusal.rs` |
//! | Multiple players, and health | `player.rs`, `game.rs` |
//!
//! These files go beyond the assignment, so you can skip them:
//!
//! | Extra | What it adds |
//! |---|---|
//! | `candidates.rs` | Speed in worlds with thousands of actions |
//! | `hints.rs`, `typo.rs` | `help`, and "Did you mean ...?" after a refused command |
//! | `load/descriptions.rs` | A description that is written after its entity's name, and DOT's escapes |
//! | `load/report.rs` | A list of the mistakes in a world's files |
//! | `tools/` | `stag check`, `solve`, `map` and `scenarios`, for people who write worlds |
//! | `marker/` | `stag mark`, for teachers |
//!
//! The engine never uses `tools/` or `marker/`.

mod action;
mod built_in;
mod candidates;
mod client;
mod command;
mod engine;
mod game;
mod hints;
mod ids;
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
pub(crate) use marker::BUNDLED_FILES as BUNDLED_SCENARIOS;
pub use server::run_server;
pub(crate) use server::{BUNDLED_ACTIONS, BUNDLED_ENTITIES, Hosted, host};
pub use tools::run;
