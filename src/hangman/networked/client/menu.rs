//! The client's second stage: starting a game or joining one.

use super::Client;
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::networked::messages::{self, ASK_GAME_NAME, ASK_SIZE};
use crate::hangman::networked::protocol::Request;

impl Client {
    /// Asks until the player has a seat. A failed join returns to the menu, as the game may not exist.
    pub fn choose_game(&mut self) -> Result<(), Stop> {
        loop {
            console::print_line("")?;
            console::print_lines(messages::GAME_MENU)?;
            match self.ask(messages::ASK_START_OR_JOIN)?.trim() {
                "1" => {
                    while self.submit(ASK_GAME_NAME, Request::Start)?.is_err() {}
                    while self.submit(ASK_SIZE, Request::Size)?.is_err() {}
                    return Ok(());
                }
                "2" => {
                    if self.submit(ASK_GAME_NAME, Request::Join)?.is_ok() {
                        return Ok(());
                    }
                }
                _ => console::print_line(messages::INVALID_OPTION)?,
            }
        }
    }
}
