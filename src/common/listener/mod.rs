//! Gives each client a thread of its own. The plain way to do that is:
//!
//! ```text
//! for socket in listener.incoming() {
//!     thread::spawn(move || handle(socket));
//! }
//! ```
//!
//! This file improves on that loop in three ways:
//!
//! - A thread that has finished with its client goes back to `accept`, as in a thread pool. That is
//!   faster than starting a new thread.
//! - The number of clients has a limit, because too many threads abort the process.
//! - If `accept` fails, it sleeps before it tries again, so that it does not use a whole CPU core.

mod options;
#[cfg(test)]
mod tests;

use std::net::{TcpListener, TcpStream};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once};
use std::thread::{self, Scope};
use std::time::Duration;

use super::sync::lock;
use super::{console, sockets};
pub use options::{ListenOptions, MAX_CLIENTS, in_background};

/// A thread ends when this many others already wait for a client.
const SPARE_THREADS: usize = 16;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// How long a refused client has to read why.
const LINGER: Duration = Duration::from_millis(100);

/// How many clients all the servers in this process have.
static CLIENT_COUNT: AtomicUsize = AtomicUsize::new(0);

/// What the worker threads share.
struct Workers<'a> {
    listener: &'a TcpListener,
    max_clients: usize,
    refusal: &'a str,
    handle: &'a (dyn Fn(&TcpStream) + Sync),
    counts: Mutex<Counts>,
    warned: Once,
}

/// How many threads are doing what. At least one is always waiting in `accept`.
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
    let workers = Workers {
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
    thread::scope(|scope| workers.work(scope));
}

/// How many clients are connected now, to all the servers in this process together.
pub fn client_count() -> usize {
    CLIENT_COUNT.load(Ordering::Relaxed)
}

impl Workers<'_> {
    /// What each thread runs: it serves one client after another, until it is not needed.
    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        loop {
            let socket = self.accept();
            if !self.start_serving(scope) {
                sockets::send_and_close(&socket, self.refusal, LINGER);
                continue;
            }
            // Send each short line at once. By default, TCP waits to collect more bytes.
            let _ = socket.set_nodelay(true);
            CLIENT_COUNT.fetch_add(1, Ordering::Relaxed);
            // A panic must end this client alone. Its message has already been printed.
            let _ = panic::catch_unwind(AssertUnwindSafe(|| (self.handle)(&socket)));
            CLIENT_COUNT.fetch_sub(1, Ordering::Relaxed);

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
            thread::sleep(RETRY_INTERVAL);
        }
    }

    /// Counts this thread as serving a client. Returns `false` if the server is full.
    fn start_serving<'s>(&'s self, scope: &'s Scope<'s, '_>) -> bool {
        let mut counts = lock(&self.counts);
        if counts.serving >= self.max_clients {
            return false;
        }
        if counts.waiting == 1 {
            // This was the last waiting thread, so start another to wait in its place.
            let started = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
            if started.is_err() {
                return false;
            }
            counts.waiting += 1;
        }
        counts.waiting -= 1;
        counts.serving += 1;
        true
    }
}
