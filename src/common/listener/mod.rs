//! Gives each client a thread of its own. The plain way to do that is:
//!
//! ```text
//! for socket in listener.incoming() {
//!     thread::spawn(move || handle(socket));
//! }
//! ```
//!
//! This improves on it in three ways. A thread that has finished goes back to `accept`, which is
//! cheaper than starting another. Clients past a cap are turned away, since too many threads abort
//! the process. And a failing `accept` is retried slowly, not in a spin.

mod background;
mod options;
#[cfg(test)]
mod tests;

use std::net::{TcpListener, TcpStream};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once};
use std::thread::{self, Scope};
use std::time::Duration;

use super::sync::lock;
use super::{console, sockets};
pub use background::in_background;
pub use options::{ListenOptions, MAX_CLIENTS};

/// A thread retires when this many others already wait for a client.
const SPARE_THREADS: usize = 16;
const PAUSE: Duration = Duration::from_millis(100);

/// What the threads share.
struct Crew<'a> {
    listener: &'a TcpListener,
    max_clients: usize,
    refusal: &'a str,
    handle: &'a (dyn Fn(&TcpStream) + Sync),
    counts: Mutex<Counts>,
    warned: Once,
}

/// What the threads are doing. At least one is always waiting.
struct Counts {
    waiting: usize,
    serving: usize,
}

/// Runs `handle` for each client, for ever, and sends `refusal` to those past `max_clients`.
pub fn serve(
    listener: &TcpListener,
    max_clients: usize,
    refusal: &str,
    handle: impl Fn(&TcpStream) + Sync,
) {
    let crew = Crew {
        listener,
        max_clients,
        refusal,
        handle: &handle,
        counts: Mutex::new(Counts {
            waiting: 1,
            serving: 0,
        }),
        warned: Once::new(),
    };
    thread::scope(|scope| crew.work(scope));
}

impl Crew<'_> {
    /// The life of one thread: serves one client after another, until it is not needed.
    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        loop {
            let socket = self.accept();
            if !self.admit(scope) {
                sockets::send_and_close(&socket, self.refusal, PAUSE);
                continue;
            }
            // Lines are short and someone waits for each, so send them without delay.
            let _ = socket.set_nodelay(true);
            // A panic has printed itself by now, and must end this client alone.
            let _ = panic::catch_unwind(AssertUnwindSafe(|| (self.handle)(&socket)));

            let mut counts = lock(&self.counts);
            counts.serving -= 1;
            if counts.waiting >= SPARE_THREADS {
                return;
            }
            counts.waiting += 1;
        }
    }

    /// Waits for the next client.
    fn accept(&self) -> TcpStream {
        loop {
            match self.listener.accept() {
                Ok((socket, _)) => return socket,
                Err(error) => self.warned.call_once(|| {
                    console::warn(format!(
                        "New clients must wait: {error}. `ulimit -n` raises the limit on open files."
                    ));
                }),
            }
            thread::sleep(PAUSE);
        }
    }

    /// Frees this thread to serve a client, if there is room and another can wait in its place.
    fn admit<'s>(&'s self, scope: &'s Scope<'s, '_>) -> bool {
        let mut counts = lock(&self.counts);
        if counts.serving >= self.max_clients {
            return false;
        }
        if counts.waiting == 1 {
            let relief = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
            if relief.is_err() {
                return false;
            }
            counts.waiting += 1;
        }
        counts.waiting -= 1;
        counts.serving += 1;
        true
    }
}
