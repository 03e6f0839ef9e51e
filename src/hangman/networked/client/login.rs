//! The client's first stage: logging in, or creating an account.

use super::{Client, unexpected};
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::networked::{messages, notices};

impl Client {
    /// Asks until the player is logged in. Returns their name, and whether they are back in a game.
    pub fn log_in(&mut self) -> Result<(String, bool), Stop> {
        loop {
            let Ok(user) = self.submit(messages::ASK_USERNAME, Request::User)? else {
                continue;
            };
            let password = self.ask_password()?;
            let mut reply = self.request(Request::Pass(password))?;
            if reply == Message::Refused(Refusal::NoAccount) {
                console::print_line(messages::NO_ACCOUNT)?;
                if !self.agrees(messages::ASK_CREATE)?
                    || !self.agrees(messages::ASK_SAME_DETAILS)?
                {
                    continue;
                }
                reply = self.request(Request::Create)?;
            }
            match reply {
                Message::Welcome(record) | Message::Resumed(record) => {
                    console::print_lines(["", &messages::logged_in(&user), ""])?;
                    console::print_lines(messages::record(&user, record))?;
                    return Ok((user, matches!(reply, Message::Resumed(_))));
                }
                Message::Refused(why) => console::print_line(notices::refusal(why, &user))?,
                other => return Err(unexpected(&other)),
            }
        }
    }

    /// Asks for the password, unseen on a terminal.
    fn ask_password(&mut self) -> Result<String, Stop> {
        let _hidden = self.style.hide_typing();
        self.ask(messages::ASK_PASSWORD)
    }

    /// Asks a question until the answer is yes or no.
    fn agrees(&mut self, question: &str) -> Result<bool, Stop> {
        loop {
            match self.ask(question)?.trim().to_lowercase().as_str() {
                "yes" | "y" => return Ok(true),
                "no" | "n" => return Ok(false),
                _ => console::print_line(notices::YES_OR_NO)?,
            }
        }
    }
}
