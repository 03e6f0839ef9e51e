//! Space Race: two ships, one asteroid, and a framebuffer shown in a terminal.
//!
//! | Part of the assignment | Where it is |
//! |---|---|
//! | 1 Sixteen images of each ship | `picture/sprite_maker.rs`, `picture/ships.rs`, `res/ships/` |
//! | 1 Spinning one | `play/spin.rs` |
//! | 2 The arena, flying and collisions | `rules/` |
//! | 2 Drawing | `picture/scene.rs`, then `terminal/` |
//! | 2 Keys, menu and sound | `terminal/keys.rs`, `play/`, `sound.rs` |
//! | 3 The server | `net/server.rs`, `net/protocol.rs` |
//! | 3 The client | `play/networked.rs`, `net/peer.rs`, `net/rollback.rs` |
//! | Beyond it: replays and GIFs | `replay/`, `play/playback.rs` |

mod commands;
mod net;
mod options;
mod picture;
mod play;
mod replay;
mod rules;
mod sound;
mod terminal;

pub use commands::{run, run_client};
pub(crate) use net::host;
pub use net::run_server;
pub(crate) use play::exhibition::exhibit;
