//! A secret word. Upper-case and lower-case letters count as the same, in any alphabet.

use std::fmt;

use super::marks::{self, JOINERS, LAYOUT_HINTS, NON_JOINER};

const MAX_CHARACTERS: usize = 60;

/// Besides letters, a word may contain these and the marks of `marks.rs`. Only letters are hidden.
const PUNCTUATION: [char; 3] = ['-', ' ', '\''];

/// Why a text cannot be a secret word.
#[derive(Debug, PartialEq)]
pub enum WordError {
    NotALetter(char),
    /// An accent is stored apart from its letter. See `marks.rs`.
    DecomposedAccent,
    NoLetters,
    TooLong,
}

/// A word in lower case, with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(String);

impl Word {
    /// Converts typed text to a word.
    pub fn parse(typed: &str) -> Result<Word, WordError> {
        let text = normalise(typed);
        for c in text.chars() {
            if c.is_alphabetic() || PUNCTUATION.contains(&c) {
                continue;
            }
            if marks::is_decomposed_accent(c) {
                return Err(WordError::DecomposedAccent);
            }
            if !marks::is_mark_or_joiner(c) {
                return Err(WordError::NotALetter(c));
            }
        }
        if !text.contains(char::is_alphabetic) {
            return Err(WordError::NoLetters);
        }
        if text.chars().count() > MAX_CHARACTERS {
            return Err(WordError::TooLong);
        }
        Ok(Word(text))
    }

    /// The positions of a letter in the word. The first position is 1.
    pub fn positions(&self, letter: char) -> Vec<usize> {
        let letter = fold(letter);
        let mut positions = Vec::new();
        for (index, c) in self.0.chars().enumerate() {
            if fold(c) == letter {
                positions.push(index + 1);
            }
        }
        positions
    }

    /// The word with `mask` in place of each letter that has not been tried, such as `*a*a*a`.
    /// The letters in `tried` must already have been passed through `fold`.
    pub fn masked(&self, tried: &[char], mask: char) -> String {
        let mut masked = String::new();
        for c in self.0.chars() {
            if !c.is_alphabetic() || tried.contains(&fold(c)) {
                masked.push(c);
            } else {
                masked.push(mask);
            }
        }
        masked
    }

    /// Whether a guess of the whole word is correct. Joiners are invisible, so they do not count.
    pub fn matches(&self, guess: &str) -> bool {
        // Compare in upper case, so that "STRASSE" matches "straße".
        let guess = normalise(guess).replace(JOINERS, "").to_uppercase();
        let word = self.0.replace(JOINERS, "").to_uppercase();
        // A non-joiner looks like a narrow space, and many people type a space for it.
        if self.0.contains(NON_JOINER) {
            return guess.replace(' ', "") == word.replace(' ', "");
        }
        guess == word
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for WordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            WordError::NotALetter(c) => write!(f, "{c:?} is not a letter"),
            WordError::DecomposedAccent => write!(f, "it has a decomposed accent"),
            WordError::NoLetters => write!(f, "it has no letters"),
            WordError::TooLong => write!(f, "it is longer than {MAX_CHARACTERS} characters"),
        }
    }
}

/// The upper case of a letter. If that is more than one character (`ß` becomes `SS`), the letter
/// is returned unchanged.
pub fn capital(letter: char) -> char {
    let mut upper_case = letter.to_uppercase();
    if upper_case.len() > 1 {
        return letter;
    }
    upper_case.next().unwrap_or(letter)
}

/// *Case folding*: converts every form of a letter to the same one, so that they compare as equal.
/// `A` and `a` both give `a`.
pub fn fold(letter: char) -> char {
    // Convert to upper case first, because a letter can have two lower-case forms. In Greek, `σ`
    // and `ς` both become `Σ`, and then `σ`.
    capital(letter).to_lowercase().next().unwrap_or(letter)
}

/// Converts text to a standard form: lower case, single spaces and straight apostrophes.
fn normalise(typed: &str) -> String {
    let text = typed.replace(LAYOUT_HINTS, "");
    let parts: Vec<&str> = text.split_whitespace().collect();
    let text = parts.join(" ");
    // Word processors replace a straight apostrophe with a curly one.
    let text = text.replace('’', "'");
    // `to_lowercase` would turn the Turkish `İ` into `i` and a separate dot, which is not a letter.
    let text = text.replace('İ', "i");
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
    fn hyphens_spaces_and_apostrophes_are_never_hidden() {
        let word = word("Jack-o’-lantern \t pie");
        assert_eq!(word.masked(&['a'], '_'), "_a__-_'-_a_____ ___");
    }

    #[test]
    fn letters_of_any_alphabet_can_be_guessed_in_either_case() {
        assert_eq!(word("ΣΟΦΟΣ").positions('σ'), [1, 5]);
        assert_eq!(word("café").masked(&[fold('É')], '_'), "___é");
        assert_eq!(word("İzmir").positions('İ'), [1, 4]);
        assert!(word("Straße").matches("STRASSE"));
        assert_eq!(capital('ß'), 'ß');
    }

    #[test]
    fn an_error_says_why_a_text_cannot_be_a_word() {
        let error = |typed: &str| Word::parse(typed).unwrap_err().to_string();
        assert_eq!(error("mp3"), "'3' is not a letter");
        assert_eq!(error("---"), "it has no letters");
        assert_eq!(error(&"a".repeat(61)), "it is longer than 60 characters");
    }

    #[test]
    fn marks_and_joiners_are_never_hidden() {
        assert_eq!(word("नमस्ते").masked(&['त'], '_'), "___\u{94d}त_");
        assert_eq!(word("ไก่").masked(&[], '_'), "__\u{e48}");
        assert_eq!(word("کتاب\u{200c}ها").masked(&[], '_'), "____\u{200c}__");
        assert!(Word::parse("\u{94d}\u{200c}").is_err());
    }

    #[test]
    fn a_guess_needs_the_visible_marks_but_not_the_joiners() {
        for guess in ["کتاب\u{200c}ها", "کتابها", "کتاب ها", "\u{200f}کتابها"]
        {
            assert!(word("کتاب\u{200c}ها").matches(guess), "{guess:?}");
        }
        assert!(!word("کتاب\u{200c}ها").matches("کتاب"));
        assert!(word("کتابها").matches("کتاب\u{200c}ها"));
        assert!(word("क्\u{200d}षमा").matches("क्षमा"));
        assert!(!word("नमस्ते").matches("नमसते"));
        assert!(!word("ice cream").matches("icecream"));
    }

    #[test]
    fn a_decomposed_accent_is_refused_in_any_alphabet() {
        for typed in ["e\u{301}cole", "чаи\u{306}", "か\u{3099}き"] {
            assert_eq!(Word::parse(typed), Err(WordError::DecomposedAccent));
        }
    }
}
