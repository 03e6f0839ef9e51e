//! Asks the player questions, and checks the answers (input validation).
//!
//! After a wrong answer to a menu or to "y or n", the error message is itself the next question.

use super::messages;
use crate::common::console::{self, Style};
use crate::common::stop::Stop;

/// An option of the start menu.
pub enum StartOption {
    Register,
    LogIn,
    Quit,
}

/// An option of the administrator's menu.
pub enum AdminOption {
    ListPlayers,
    Play,
}

/// Prints the start menu, and asks until the answer is one of its options.
pub fn ask_start_option() -> Result<StartOption, Stop> {
    console::print_lines(messages::START_MENU)?;
    let mut answer = console::ask(messages::ASK_OPTION)?;
    loop {
        match answer.trim() {
            "1" => return Ok(StartOption::Register),
            "2" => return Ok(StartOption::LogIn),
            "3" => return Ok(StartOption::Quit),
            _ => answer = console::ask(messages::BAD_START_OPTION)?,
        }
    }
}

/// Prints the administrator's menu, and asks until the answer is one of its options.
pub fn ask_admin_option() -> Result<AdminOption, Stop> {
    console::print_lines(messages::ADMIN_MENU)?;
    let mut answer = console::ask(messages::ASK_OPTION)?;
    loop {
        match answer.trim() {
            "1" => return Ok(AdminOption::ListPlayers),
            "2" => return Ok(AdminOption::Play),
            _ => answer = console::ask(messages::BAD_ADMIN_OPTION)?,
        }
    }
}

/// Asks until the answer is y or n, and returns true for y.
pub fn ask_yes_or_no(question: &str) -> Result<bool, Stop> {
    let mut answer = console::ask(question)?;
    loop {
        match answer.trim() {
            "y" | "Y" => return Ok(true),
            "n" | "N" => return Ok(false),
            _ => answer = console::ask(messages::BAD_YES_OR_NO)?,
        }
    }
}

/// Asks for a login name. Returns `None` for a blank answer, which means "go back".
pub fn ask_name(question: &str) -> Result<Option<String>, Stop> {
    let name = console::ask(question)?;
    if name.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(name))
}

/// Asks for a password. On a terminal, it is hidden while the player types it.
pub fn ask_password(question: &str, style: Style) -> Result<String, Stop> {
    // Typing stays hidden until this variable is dropped, at the end of the function.
    let _hidden_typing = style.hide_typing();
    console::ask(question)
}
