//! STAG, tested through `GameServer` and through the real `server stag`, `client stag` and `stag`.

#[path = "../support/mod.rs"]
mod support;

#[allow(
    dead_code,
    reason = "this is a separate program, listed here so that clippy checks it"
)]
#[path = "other_server/main.rs"]
mod other_server;
mod puzzles;
mod quay;
mod running_server;
mod stag_program;

mod assignment;
mod checking;
mod checking_course;
mod checking_slips;
mod client;
mod complex_worlds;
mod hints;
mod loading;
mod mapping;
mod marking;
mod marking_a_class;
mod marking_fairly;
mod marking_java;
mod solving;
mod wire;
mod writing_scenarios;
