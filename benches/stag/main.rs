//! The STAG server beside a bare one, the engine on small and very large worlds, and the tools.

mod engine;
#[path = "../../tests/stag/puzzles.rs"]
mod puzzles;
mod serving;
#[path = "../support/mod.rs"]
mod support;
mod tools;

/// Runs every part, or with `tools` only the last, or acts as the bare server for the first.
fn main() {
    if std::env::args().any(|arg| arg == "--bare") {
        return serving::bare_server();
    }
    if !std::env::args().any(|arg| arg == "tools") {
        serving::measure();
        engine::measure();
    }
    tools::measure();
}
