//! A computer player for Hangman. It knows the word list, but it sees only what a user would see.
//!
//! It keeps a list of *candidates*: the words that could still be the secret word. For example,
//! after `a` has been tried, `*a*a*a` keeps "banana" and "papaya" but removes "garden". Its next
//! guess is the letter that is in the most candidates.

use crate::hangman::BUILT_IN_WORDS;

/// What the computer player knows about one secret word.
pub struct Guesser {
    tried: Vec<char>,
    candidates: Vec<&'static str>,
}

impl Guesser {
    /// Starts with every word as a candidate.
    pub fn new() -> Guesser {
        Guesser {
            tried: Vec::new(),
            candidates: BUILT_IN_WORDS.lines().collect(),
        }
    }

    /// Removes the candidates that do not match the masked word on a screen. `label` is the text
    /// that the game prints before the masked word.
    pub fn read_screen(&mut self, screen: &str, label: &str) {
        if let Some(masked) = last_masked_word(screen, label) {
            self.candidates
                .retain(|word| could_be_secret(word, &masked, &self.tried));
        }
    }

    /// The secret word, if only one candidate is left.
    pub fn known_word(&self) -> Option<&'static str> {
        if self.candidates.len() == 1 {
            Some(self.candidates[0])
        } else {
            None
        }
    }

    /// Chooses the untried letter that is in the most candidates, and remembers it as tried.
    /// Returns the text to type, which is empty if every letter has been tried.
    pub fn choose_letter(&mut self) -> String {
        let untried = ('a'..='z').filter(|letter| !self.tried.contains(letter));
        let Some(best) = untried.max_by_key(|&letter| self.count_candidates_with(letter)) else {
            return String::new();
        };
        self.tried.push(best);
        best.to_string()
    }

    /// Counts the candidates that contain a letter.
    fn count_candidates_with(&self, letter: char) -> usize {
        let with_letter = self.candidates.iter().filter(|word| word.contains(letter));
        with_letter.count()
    }
}

/// Finds the last masked word on a screen. The line `Secret Word: _ A _` gives `_a_`.
fn last_masked_word(screen: &str, label: &str) -> Option<String> {
    for line in screen.lines().rev() {
        if let Some((_, after_label)) = line.split_once(label) {
            return Some(after_label.to_lowercase().replace([' ', ':'], ""));
        }
    }
    None
}

/// Whether the game would print `masked` if `word` were the secret word.
fn could_be_secret(word: &str, masked: &str, tried: &[char]) -> bool {
    if word.len() != masked.len() {
        return false;
    }
    for (letter, on_screen) in word.chars().zip(masked.chars()) {
        // A letter that has been tried must be visible, and any other letter must be hidden.
        let matches = if tried.contains(&letter) {
            on_screen == letter
        } else {
            !on_screen.is_alphabetic()
        };
        if !matches {
            return false;
        }
    }
    true
}
