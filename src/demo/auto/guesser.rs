//! A Hangman player who knows the word list, but sees only the board.

use crate::hangman::WORDS;

/// The letters that have been tried, and the words that are still possible.
pub struct Guesser {
    tried: Vec<char>,
    words: Vec<&'static str>,
}

impl Guesser {
    /// Knows nothing yet.
    pub fn new() -> Guesser {
        Guesser {
            tried: Vec::new(),
            words: WORDS.lines().collect(),
        }
    }

    /// Rules words out by the last line on a screen that has `label`, after which comes the board.
    pub fn read(&mut self, screen: &str, label: &str) {
        let Some((_, board)) = screen.lines().rev().find_map(|line| line.split_once(label)) else {
            return;
        };
        let board = board.to_lowercase().replace([' ', ':'], "");
        let fits = |(letter, shown): (char, char)| match self.tried.contains(&letter) {
            true => letter == shown,
            false => !shown.is_alphabetic(),
        };
        self.words
            .retain(|word| word.len() == board.len() && word.chars().zip(board.chars()).all(fits));
    }

    /// The word, if only one is left.
    pub fn word(&self) -> Option<&'static str> {
        self.words
            .first()
            .copied()
            .filter(|_| self.words.len() == 1)
    }

    /// Tries the new letter that is in the most words.
    pub fn try_letter(&mut self) -> String {
        let count = |&letter: &char| {
            self.words
                .iter()
                .filter(|word| word.contains(letter))
                .count()
        };
        let best = ('a'..='z')
            .filter(|letter| !self.tried.contains(letter))
            .max_by_key(count);
        self.tried.extend(best);
        best.map(String::from).unwrap_or_default()
    }
}
