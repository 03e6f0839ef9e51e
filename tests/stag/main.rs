//! STAG, tested through `GameServer` and through the real `server stag`, `client stag` and `stag`.

#[path = "../support/mod.rs"]
mod support;

mod host;
#[allow(
    dead_code,
    reason = "a program of its own, named here so that it is linted"
)]
#[path = "other_server/main.rs"]
mod other_server;
mod puzzles;
mod tool;

mod checking;
mod client;
mod intricate_worlds;
mod loading;
mod mapping;
mod marking;
mod marking_fairly;
mod scenarios;
mod solving;
mod wire;
