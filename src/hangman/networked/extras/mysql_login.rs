//! Connects to MySQL, and turns the `mysql` crate's panics during a login into errors.
//!
//! **The problem.** The crate panics if the database asks for MariaDB's `ed25519` or `parsec` login
//! method, because it supports those only with more dependencies. It also panics if a password is too
//! long to encrypt with MySQL's RSA key. We cannot know any of this before we try to log in.
//!
//! **The idea.** `catch_unwind` catches the panic, like `catch` in Java. But Rust prints a panic's
//! message before that, in a function called the panic hook. So we install a hook that prints nothing
//! for a thread that is logging in. Every other panic is printed as usual.

use std::any::Any;
use std::cell::Cell;
use std::net::ToSocketAddrs;
use std::panic;
use std::sync::Once;

use mysql::{Conn, Opts, OptsBuilder};

use super::mysql_errors::{is_unreachable, unusable_plugin};
use crate::common::sockets;
use crate::hangman::networked::accounts::StoreError;

thread_local! {
    /// Whether this thread is inside `Conn::new`.
    static IS_LOGGING_IN: Cell<bool> = const { Cell::new(false) };
}

/// Tries each of the host's addresses. The `mysql` crate tries only the first, which is often `::1`.
pub fn connect(opts: &Opts) -> Result<Conn, StoreError> {
    let host = opts.get_ip_or_hostname();
    let addresses = format!("{host}:{}", opts.get_tcp_port()).to_socket_addrs();
    let addresses =
        addresses.map_err(|error| StoreError::Unavailable(format!("{host}: {error}")))?;
    let mut outcome = Err(StoreError::Unavailable(format!("{host} has no address")));
    for address in sockets::ipv4_loopback_first(addresses) {
        let opts =
            OptsBuilder::from_opts(opts.clone()).ip_or_hostname(Some(address.ip().to_string()));
        match connect_without_panic(opts).map_err(StoreError::Unavailable)? {
            Err(error) if is_unreachable(&error) => outcome = Err(error.into()),
            login => return Ok(login?),
        }
    }
    outcome
}

/// Connects and logs in. After a panic, the outer error is our explanation.
fn connect_without_panic(opts: OptsBuilder) -> Result<mysql::Result<Conn>, String> {
    install_hook();
    IS_LOGGING_IN.set(true);
    // A panic can leave data half changed. That is safe here, as only `Conn::new` has the data.
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| Conn::new(opts)));
    IS_LOGGING_IN.set(false);
    outcome.map_err(|panic| explain(&*panic))
}

/// Installs our panic hook, the first time that it is called.
fn install_hook() {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(|| {
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_LOGGING_IN.get() {
                earlier_hook(info);
            }
        }));
    });
}

/// Finds the cause in a panic's message. These messages are in the crate `mysql_common`.
fn explain(panic: &(dyn Any + Send)) -> String {
    let message = panic.downcast_ref::<&str>().copied().unwrap_or_default();
    if message.contains("`ed25519`") {
        unusable_plugin("ed25519")
    } else if message.contains("`parsec`") {
        unusable_plugin("parsec")
    } else if message == "message too long" {
        "DBPassword is too long for MySQL's login. Choose one of at most 200 bytes".to_string()
    } else {
        "The MySQL library could not finish the login. Check DBUsername and DBPassword.\n\
        The user needs an ordinary password, of 1 to 200 bytes"
            .to_string()
    }
}
