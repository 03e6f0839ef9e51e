//! Reads a new password from standard input. The questions go to standard error, so that standard
//! output carries only the result.

use std::io::{self, IsTerminal, Write};

use crate::common::console::{self, Style, Typed};
use crate::common::stop::Stop;
use crate::common::text::visible;
use crate::hangman::networked::player::Username;

const NO_INPUT: &str = "The input ended with no password.";

/// Reads the password: hidden and twice on a terminal, and once from a pipe.
pub fn ask(user: &Username) -> Result<String, Stop> {
    if !io::stdin().is_terminal() {
        return match read_password() {
            Typed::Line(password) => Ok(password),
            Typed::Unreadable(why) => Err(nothing_changed(why)),
            Typed::End => Err(nothing_changed(NO_INPUT)),
        };
    }
    let _hidden = Style::detect(false).hide_typing();
    loop {
        let password = ask_on_terminal(&format!("New password for {user}: "))?;
        if ask_on_terminal("Type it again: ")? == password {
            return Ok(password);
        }
        console::warn("The two passwords differ. Try again.");
    }
}

/// Asks a question until a usable password is typed.
fn ask_on_terminal(question: &str) -> Result<String, Stop> {
    loop {
        let _ = io::stderr().write_all(visible(question).as_bytes());
        match read_password() {
            Typed::Line(password) => return Ok(password),
            Typed::Unreadable(why) => console::warn(why),
            Typed::End => {
                // No Enter key has ended the question's line.
                console::warn("");
                return Err(nothing_changed(NO_INPUT));
            }
        }
    }
}

/// Reads a line. An empty one is refused, as it is probably a mistake, such as an unset variable.
fn read_password() -> Typed {
    match console::read_line() {
        Typed::Line(line) if line.is_empty() => Typed::Unreadable("The password is empty."),
        other => other,
    }
}

/// The failure when there is no password to store.
fn nothing_changed(why: &str) -> Stop {
    Stop::Failed(format!("{why} Nothing was changed."))
}
