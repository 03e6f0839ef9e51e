//! Two machines. They exchange key presses, not positions, and each runs the same rules on them: with
//! positions, lag would let one side see a crash that the other does not.

mod link;
mod peer;
mod protocol;
mod rollback;
mod server;
#[cfg(test)]
mod tests;

pub use link::Link;
pub use peer::Peer;
pub use protocol::{Choice, DEFAULT_PORT, Message};
pub use server::{host, run_server};
