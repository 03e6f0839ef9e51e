//! Colours the lines of a round, and lists the misses apart from the hits.

use crate::common::console::Style;
use crate::common::stop::Stop;
use crate::hangman::extras::colour::{self, Colour};
use crate::hangman::offline::messages;
use crate::hangman::offline::play::Print;
use crate::hangman::offline::rules::{Round, Verdict};

/// The way to print a round on a terminal.
pub fn printer(style: Style) -> Print {
    Box::new(move |lines, round| lines.iter().try_for_each(|line| print(style, line, round)))
}

/// Prints one line. To learn what it is about, we compare it with the messages that it could be.
fn print(style: Style, line: &str, round: &Round) -> Result<(), Stop> {
    if line == messages::letters_tried(round) {
        return colour::print_tried(style, round.tried(), &round.masked());
    }
    let letter = round.tried().last().copied().unwrap_or_default();
    let is_result = line == messages::round_result(round);
    let colour = if line == messages::verdict(Verdict::Hit(letter)) || (is_result && round.is_won())
    {
        Colour::Good
    } else if line == messages::verdict(Verdict::Miss(letter)) || is_result {
        Colour::Bad
    } else {
        Colour::Plain
    };
    colour::print(style, colour, line)
}
