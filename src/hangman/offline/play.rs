//! The game itself on the screen: one round after another, for the player who has logged in.

use super::messages;
use super::players::PlayerId;
use super::rules::Round;
use super::session::{Session, choose};
use crate::common::console;
use crate::common::stop::Stop;

impl Session {
    /// Plays rounds until the player wants no more. A win goes to the array, and then to the file.
    pub fn play(&mut self, player: PlayerId) -> Result<(), Stop> {
        loop {
            let mut round = Round::new(self.words.deal());
            console::print_lines(messages::board(&round))?;
            while !round.is_over() {
                let verdict = round.guess(&console::ask(messages::ASK_GUESS)?);
                console::print_line(messages::verdict(verdict))?;
                console::print_lines(messages::board(&round))?;
            }
            console::print_lines(["", &messages::ending(&round)])?;
            if round.is_won() {
                self.players.count_word(player);
                self.save()?;
            }
            console::print_line(messages::score(self.players.get(player)))?;
            if choose(messages::ASK_ANOTHER, &["y", "n"], messages::BAD_ANSWER)? == "n" {
                return Ok(());
            }
        }
    }
}
