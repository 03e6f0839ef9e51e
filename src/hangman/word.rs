//! A secret word, and letters compared without regard to case.

use std::fmt;

const MAX_CHARACTERS: usize = 60;

/// What a word may hold besides letters. These show from the start.
const MARKS: [char; 3] = ['-', ' ', '\''];

/// A word in lower case, with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(String);

impl Word {
    /// Reads a word as someone typed it, or says why it cannot be played.
    pub fn parse(typed: &str) -> Result<Word, String> {
        let text = tidy(typed);
        let is_allowed = |c: &char| c.is_alphabetic() || MARKS.contains(c);
        if let Some(other) = text.chars().find(|c| !is_allowed(c)) {
            return Err(format!("{other:?} is not a letter"));
        }
        if !text.contains(char::is_alphabetic) {
            return Err("it has no letters".to_string());
        }
        if text.chars().count() > MAX_CHARACTERS {
            return Err(format!("it is longer than {MAX_CHARACTERS} characters"));
        }
        Ok(Word(text))
    }

    /// Where a letter occurs, counting from 1.
    pub fn positions(&self, letter: char) -> Vec<usize> {
        let numbered = self.0.chars().zip(1..);
        let matching = numbered.filter(|&(c, _)| fold(c) == fold(letter));
        matching.map(|(_, position)| position).collect()
    }

    /// The word with `blank` in place of each letter that has not been tried.
    pub fn masked(&self, tried: &[char], blank: char) -> String {
        let shows = |c| MARKS.contains(&c) || tried.contains(&fold(c));
        let mask = |c| if shows(c) { c } else { blank };
        self.0.chars().map(mask).collect()
    }

    /// Whether a guess is this word.
    pub fn matches(&self, guess: &str) -> bool {
        tidy(guess).to_uppercase() == self.0.to_uppercase()
    }
}

impl fmt::Display for Word {
    /// Writes the word in lower case.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The capital of a letter, or the letter itself where that would take two, as for `ß`.
pub fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    match (capitals.next(), capitals.next()) {
        (Some(capital), None) => capital,
        _ => letter,
    }
}

/// The one form that stands for every case of a letter: `Σ`, `σ` and `ς` all give `σ`.
pub fn fold(letter: char) -> char {
    capital(letter).to_lowercase().next().unwrap_or(letter)
}

/// Lowers the case, and evens out spaces and the apostrophes that editors curl.
fn tidy(typed: &str) -> String {
    let parts: Vec<_> = typed.split_whitespace().collect();
    // The lower case of `İ` is two characters, the second of which is no letter.
    let text = parts.join(" ").replace('’', "'").replace('İ', "i");
    text.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(typed: &str) -> Word {
        Word::parse(typed).unwrap()
    }

    #[test]
    fn positions_count_from_one_in_any_case() {
        assert_eq!(word("Traveler").positions('E'), [5, 7]);
        assert!(word("traveler").positions('z').is_empty());
        assert!(word("traveler").matches("  TRAVELER "));
        assert!(!word("traveler").matches("traveller"));
    }

    #[test]
    fn hyphens_spaces_and_apostrophes_show_from_the_start() {
        let word = word("Jack-o’-lantern \t pie");
        assert_eq!(word.masked(&['a'], '_'), "_a__-_'-_a_____ ___");
    }

    #[test]
    fn letters_of_any_script_can_be_guessed_in_either_case() {
        assert_eq!(word("ΣΟΦΟΣ").positions('σ'), [1, 5]);
        assert_eq!(word("café").masked(&[fold('É')], '_'), "___é");
        assert_eq!(word("İzmir").positions('İ'), [1, 4]);
        assert!(word("Straße").matches("STRASSE"));
        assert_eq!(capital('ß'), 'ß');
    }

    #[test]
    fn what_cannot_be_played_is_explained() {
        let why = |typed: &str| Word::parse(typed).unwrap_err();
        assert_eq!(why("mp3"), "'3' is not a letter");
        assert_eq!(why("---"), "it has no letters");
        assert_eq!(why(&"a".repeat(61)), "it is longer than 60 characters");
    }
}
