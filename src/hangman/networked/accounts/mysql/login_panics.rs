//! Turns the `mysql` crate's panics during a login into errors.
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
use std::panic;
use std::sync::Once;

use mysql::{Conn, OptsBuilder};

use super::explanations::unusable_plugin;

thread_local! {
    /// Whether this thread is inside `Conn::new`.
    static IS_LOGGING_IN: Cell<bool> = const { Cell::new(false) };
}

/// Why a login failed.
pub enum LoginError {
    /// The `mysql` crate returned this error.
    Mysql(mysql::Error),
    /// The `mysql` crate panicked. This is our explanation.
    Panic(String),
}

/// Connects and logs in. A panic becomes an error.
pub fn connect_without_panic(opts: OptsBuilder) -> Result<Conn, LoginError> {
    install_hook();
    IS_LOGGING_IN.set(true);
    // A panic can leave data half changed. That is safe here, as only `Conn::new` has the data.
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| Conn::new(opts)));
    IS_LOGGING_IN.set(false);
    match outcome {
        Ok(login) => login.map_err(LoginError::Mysql),
        Err(panic) => Err(LoginError::Panic(explain(&*panic))),
    }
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
