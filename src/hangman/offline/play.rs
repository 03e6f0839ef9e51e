//! Plays one round with the keyboard and the screen. This is Part A of the assignment.

use super::messages;
use super::rules::Round;
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::word::Word;

/// Asks for guesses until the round is won or lost, and returns the finished round.
pub fn play_round(word: Word) -> Result<Round, Stop> {
    let mut round = Round::new(word);
    console::print_lines(messages::board(&round))?;
    while !round.is_over() {
        let typed = console::ask(messages::ASK_GUESS)?;
        let verdict = round.guess(&typed);
        console::print_line(messages::verdict(verdict))?;
        console::print_lines(messages::board(&round))?;
    }
    console::print_lines(["", &messages::round_result(&round)])?;
    Ok(round)
}
