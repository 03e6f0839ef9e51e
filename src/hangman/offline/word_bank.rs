//! Chooses the secret words in a random order. No word is repeated until all have been used.

use std::path::Path;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::common::stop::Stop;
use crate::hangman::word::Word;
use crate::hangman::word_list;

/// A shuffled list of words, which is shuffled again when all its words have been used.
pub struct WordBank {
    /// This list is never empty.
    words: Vec<Word>,
    /// The index of the next word to use.
    next_index: usize,
    random: StdRng,
}

impl WordBank {
    /// Loads the words from the given file, the default file or the built-in list, in that order
    /// of preference. The same `seed` always gives the same order of words.
    pub fn load(given_path: Option<&Path>, seed: u64) -> Result<WordBank, Stop> {
        let default_path = Path::new(word_list::DEFAULT_FILE);
        let words = if let Some(path) = given_path {
            word_list::load(path)?
        } else if default_path.exists() {
            word_list::load(default_path)?
        } else {
            word_list::built_in()
        };
        Ok(WordBank::new(words, seed))
    }

    /// Creates a bank of these words, in a random order.
    fn new(mut words: Vec<Word>, seed: u64) -> WordBank {
        let mut random = StdRng::seed_from_u64(seed);
        words.shuffle(&mut random);
        WordBank {
            words,
            next_index: 0,
            random,
        }
    }

    /// Returns the word for the next round.
    pub fn next_word(&mut self) -> Word {
        if self.next_index == self.words.len() {
            self.shuffle_again();
        }
        let word = self.words[self.next_index].clone();
        self.next_index += 1;
        word
    }

    /// Starts again with all the words, in a new order.
    fn shuffle_again(&mut self) {
        let last_index = self.words.len() - 1;
        let previous_word = self.words[last_index].clone();
        self.words.shuffle(&mut self.random);
        // Do not give the player the same word twice in a row.
        if self.words[0] == previous_word {
            self.words.swap(0, last_index);
        }
        self.next_index = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shuffle_gives_every_word_once_and_no_word_comes_twice_in_a_row() {
        let words = ["ant", "bee", "cow"].map(Word::new);
        let mut bank = WordBank::new(words.to_vec(), 1);
        let played: Vec<_> = (0..300).map(|_| bank.next_word()).collect();
        for shuffle in played.chunks(3) {
            assert!(words.iter().all(|word| shuffle.contains(word)));
        }
        assert!(played.windows(2).all(|pair| pair[0] != pair[1]));
        // The order is not always the same.
        assert!(played.chunks(3).any(|shuffle| shuffle != &played[..3]));
    }
}
