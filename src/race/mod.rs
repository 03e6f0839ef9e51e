//! Space Race: two ships, one asteroid, and a framebuffer shown in a terminal.
//!
//! | Part of the assignment | Where it is |
//! |---|---|
//! | 1 Sixteen images of each ship | `picture/sprite_maker.rs`, `picture/ships.rs`, `res/ships/` |
//! | 1 Spinning one | `play/spin.rs` |
//! | 2 The arena, flying and collisions | `rules/` |
//! | 2 The game loop | `play/local.rs` |
//! | 2 Drawing | `picture/framebuffer.rs`, `picture/sprite.rs`, `picture/scene.rs`, `picture/race_painter.rs` |
//! | 2 Keys, menu and sound | `play/controls.rs`, `play/menu.rs`, `sound.rs` |
//! | 3 The server | `net/protocol.rs`, `net/server.rs` |
//! | 3 The client | `play/networked.rs`, `net/client.rs`, `net/peer.rs`, `net/next_race.rs`, `net/rollback.rs` |
//!
//! The files below are extras. You can skip them and still understand the assignment.
//!
//! | Extra | Where it is |
//! |---|---|
//! | Using a terminal as a window | `terminal/`, `picture/bitmap.rs` |
//! | Scenery, effects and text in the picture | `picture/scenery/`, `picture/decoration/`, `picture/maths/` |
//! | A ship from a student's drawing | `picture/sprite_files.rs`, `picture/drawing/` |
//! | The computer player | `rules/autopilot.rs`, `rules/route.rs` |
//! | A match | `rules/score.rs`, `rules/blame.rs`, `net/match_record.rs` |
//! | The title screen and the lobby | `play/title.rs`, `play/title_screen.rs`, `play/address.rs`, `play/lobby.rs` |
//! | Held keys, and asking before quitting | `play/held_throttle.rs`, `play/confirmation.rs` |
//! | Replays and GIFs | `replay/`, `play/playback.rs`, `picture/median_cut.rs` |
//! | The demonstration | `play/demo_race.rs`, `play/demo_local.rs`, `play/demo_captions.rs` |
//! | Reading the command line | `commands.rs`, `options.rs` |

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
pub(crate) use play::{DemoPace, demo_race::run_demo_race};
