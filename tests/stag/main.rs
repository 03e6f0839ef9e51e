//! STAG, tested through `GameServer` and through the real `server stag` and `client stag`.

#[path = "../support/mod.rs"]
mod support;

mod host;
mod script;

mod client;
mod loading;
mod scenarios;
mod wire;
