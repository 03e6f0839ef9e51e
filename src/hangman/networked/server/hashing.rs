//! Hashing a client's password. Only a few hashes run at once, so a client may have to wait.

use std::thread;

use super::connection::{Connection, POLL_INTERVAL};
use super::errors::Disconnect;
use crate::hangman::networked::accounts::{Hasher, Pool};
use crate::hangman::networked::notices::bye;

/// Waits for a free hasher, in order of arrival, and runs `work` with it.
pub fn run_hasher<T: Send>(
    hashers: &Pool<Hasher>,
    connection: &mut Connection,
    work: impl FnOnce(&mut Hasher) -> T + Send,
) -> Result<T, Disconnect> {
    // The wait is long when a whole class logs in, so keep the heartbeat going.
    let waiter = hashers.join_queue();
    let mut hasher = loop {
        connection.ping_if_due()?;
        if let Some(hasher) = waiter.borrow(POLL_INTERVAL) {
            break hasher;
        }
    };
    // Leave the queue now, so that the next client can take another hasher while we use this one.
    drop(waiter);
    // Hash on a temporary thread. Hashing touches a lot of stack, and a client's thread would keep
    // that memory until it ends.
    thread::scope(|scope| {
        let Ok(hashing) = thread::Builder::new().spawn_scoped(scope, || work(&mut hasher)) else {
            return Err(Disconnect::Bye(bye::FULL));
        };
        hashing.join().map_err(|_| Disconnect::ClientGone)
    })
}
