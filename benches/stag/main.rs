//! The STAG server beside a bare one, and the engine on small and very large worlds.

mod engine;
mod serving;
#[path = "../support/mod.rs"]
mod support;

/// Runs both parts, or acts as the bare server for the first.
fn main() {
    if std::env::args().any(|arg| arg == "--bare") {
        return serving::bare_server();
    }
    serving::measure();
    engine::measure();
}
