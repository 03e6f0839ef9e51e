//! Deals words at random like cards from a pack: none comes again until all have been used.

use std::path::Path;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::common::stop::Stop;
use crate::hangman::word::Word;
use crate::hangman::word_list;

const DEFAULT_FILE: &str = "hangmanwords.txt";

/// A shuffled pack of words.
pub struct WordBank {
    /// Never empty.
    words: Vec<Word>,
    /// How many have been dealt since the last shuffle.
    dealt: usize,
    random: StdRng,
}

impl WordBank {
    /// Takes the given file, or else the default file if it is there, or else the built-in list.
    pub fn load(given: Option<&Path>, seed: u64) -> Result<WordBank, Stop> {
        let default = Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists());
        let words = match given.or(default) {
            Some(path) => word_list::load(path)?,
            None => word_list::built_in(),
        };
        Ok(WordBank::new(words, seed))
    }

    /// Shuffles some words.
    fn new(mut words: Vec<Word>, seed: u64) -> WordBank {
        let mut random = StdRng::seed_from_u64(seed);
        words.shuffle(&mut random);
        WordBank {
            words,
            dealt: 0,
            random,
        }
    }

    /// The next word.
    pub fn deal(&mut self) -> Word {
        if self.dealt == self.words.len() {
            let last = self.dealt - 1;
            let just_played = self.words[last].clone();
            self.words.shuffle(&mut self.random);
            if self.words[0] == just_played {
                self.words.swap(0, last);
            }
            self.dealt = 0;
        }
        self.dealt += 1;
        self.words[self.dealt - 1].clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pass_deals_each_word_once_and_none_twice_running() {
        let words = ["ant", "bee", "cow"].map(|word| Word::parse(word).unwrap());
        let mut bank = WordBank::new(words.to_vec(), 1);
        let dealt: Vec<_> = (0..300).map(|_| bank.deal()).collect();
        for pass in dealt.chunks(3) {
            assert!(words.iter().all(|word| pass.contains(word)));
        }
        assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(dealt.chunks(3).any(|pass| pass != &dealt[..3]));
    }
}
