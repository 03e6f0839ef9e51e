//! Benchmarks of STAG: the server compared with a bare server that has no game, the engine on small
//! and very large worlds, and the tools.

mod engine;
mod java;
#[path = "../../tests/stag/puzzles.rs"]
mod puzzles;
mod serving;
#[path = "../support/mod.rs"]
mod support;
mod tools;

/// Runs every benchmark. The argument `tools` runs only those of the tools, and `java` only the
/// marking of Java. `serving.rs` starts this program again with `--bare`, to be the bare server.
fn main() {
    if std::env::args().any(|arg| arg == "--bare") {
        return serving::bare_server();
    }
    if std::env::args().any(|arg| arg == "java") {
        return java::measure();
    }
    if !std::env::args().any(|arg| arg == "tools") {
        serving::measure();
        engine::measure();
    }
    tools::measure();
    java::measure();
}
