//! STAG: an engine for any text adventure that two files describe, and a server for it.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | Communication | `wire.rs`, `server.rs`, `client.rs` |
//! | `GameServer` and `handleCommand` | `engine/mod.rs` |
//! | Built-in commands | `built_in.rs`, `game.rs`, `replies.rs` |
//! | Game entities, and loading them | `world.rs`, `parse/dot.rs`, `load/entities.rs`, `load/paths.rs`, `load/descriptions.rs` |
//! | Game actions, and loading them | `action.rs`, `parse/xml.rs`, `load/actions.rs` |
//! | Command flexibility | `command.rs`, `interpreter.rs`, `candidates.rs`, `engine/choice.rs` |
//! | Error messages | `refusal.rs` for players, `load/report.rs` for the files |
//! | Multiple players, and health | `player.rs`, `game.rs` |

mod action;
mod built_in;
mod candidates;
mod client;
mod command;
mod engine;
mod extras;
mod game;
mod ids;
mod interpreter;
mod load;
mod parse;
mod player;
mod refusal;
mod replies;
mod server;
mod wire;
mod world;

pub use client::run_client;
pub use engine::GameServer;
pub(crate) use extras::hosting::{Hosted, host};
pub(crate) use extras::marker::suite::BUNDLED_FILES as BUNDLED_SCENARIOS;
pub use extras::tools::run;
pub use load::LoadError;
pub use server::run_server;
pub(crate) use server::{BUNDLED_ACTIONS, BUNDLED_ENTITIES};
