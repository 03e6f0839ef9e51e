//! Plays one round with the keyboard and the screen. This is Part A of the assignment.

use super::messages;
use super::rules::Round;
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::word::Word;

/// Prints some lines about a round.
pub type Print = Box<dyn Fn(&[String], &Round) -> Result<(), Stop>>;

/// Asks for guesses until the round is won or lost, and returns the finished round.
pub fn play_round(word: Word, print: &Print) -> Result<Round, Stop> {
    let mut round = Round::new(word);
    print(&messages::board(&round), &round)?;
    while !round.is_over() {
        let typed = console::ask(messages::ASK_GUESS)?;
        let verdict = round.guess(&typed);
        print(&[messages::verdict(verdict)], &round)?;
        print(&messages::board(&round), &round)?;
    }
    print(&[String::new(), messages::round_result(&round)], &round)?;
    Ok(round)
}
