//! Finds the words in a file as people really save it: from a spreadsheet, with repeats or mistakes.

use std::collections::HashSet;

use super::scripts::{WordError, parse_word};
use crate::common::console;
use crate::hangman::word::Word;

/// Only this many invalid lines get a warning of their own. The rest are only counted.
const MAX_WARNINGS: usize = 5;

const HOW_TO_COMPOSE: &str = "a decomposed accent is stored apart from its letter, so nobody \
    could type that word. Convert the file to composed form (Unicode NFC), or type those words again.";

/// What a word file holds. The first line is number 1.
#[derive(Default)]
struct WordList {
    /// In order, without duplicates.
    words: Vec<Word>,
    skipped: Vec<SkippedLine>,
    /// The first line that has something in a second column.
    line_with_columns: Option<usize>,
}

/// A line that is not a word.
#[derive(Debug, PartialEq)]
struct SkippedLine {
    number: usize,
    cause: WordError,
}

/// The words in the text of the file called `name`. Each line that is not a word gets a warning.
/// If there are no words, the error is advice for the user.
pub fn find_words(text: &str, name: &str) -> Result<Vec<Word>, &'static str> {
    let list = parse(text);
    print_warnings(&list, name);
    // One phrase, such as "ice cream", is allowed. But a longer line is probably a whole list.
    let is_one_long_line = text.trim().lines().count() == 1 && text.split_whitespace().count() > 2;
    if !list.words.is_empty() {
        if is_one_long_line && list.line_with_columns.is_none() {
            console::warn(format!(
                "{name}: its only line counts as one phrase. Put one word on each line."
            ));
        }
        Ok(list.words)
    } else if list.skipped.is_empty() || is_one_long_line {
        Err("Put one word on each line.")
    } else {
        Err("Every line was skipped.")
    }
}

/// Says which parts of the file called `name` are not used.
fn print_warnings(list: &WordList, name: &str) {
    if let Some(line_number) = list.line_with_columns {
        console::warn(format!(
            "{name}:{line_number}: using only the first column, on this line and any like it. \
             Put one word on each line."
        ));
    }
    for SkippedLine { number, cause } in list.skipped.iter().take(MAX_WARNINGS) {
        console::warn(format!("{name}:{number}: skipping this line: {cause}."));
    }
    let count = list.skipped.len();
    if count > MAX_WARNINGS {
        console::warn(format!("{name}: skipping {count} lines in all."));
    }
    let is_decomposed = |line: &SkippedLine| line.cause == WordError::DecomposedAccent;
    if list.skipped.iter().any(is_decomposed) {
        console::warn(format!("{name}: {HOW_TO_COMPOSE}"));
    }
}

/// Finds the word on each line.
fn parse(text: &str) -> WordList {
    let mut list = WordList::default();
    let mut seen = HashSet::new();
    let separators = column_separators(text);
    let is_padding = |c: char| c.is_whitespace() || c == '"' || separators.contains(&c);
    for (index, line) in text.lines().enumerate() {
        let number = index + 1;
        if line.chars().all(is_padding) {
            continue;
        }
        let line = line.trim();
        let (first_column, rest) = line.split_once(&separators[..]).unwrap_or((line, ""));
        if list.line_with_columns.is_none() && !rest.chars().all(is_padding) {
            list.line_with_columns = Some(number);
        }
        match parse_word(without_quotes(first_column.trim())) {
            Ok(word) => {
                let is_new = seen.insert(word.clone());
                if is_new {
                    list.words.push(word);
                }
            }
            Err(cause) => list.skipped.push(SkippedLine { number, cause }),
        }
    }
    list
}

/// The characters that end the first column. A tab always does. A comma or a semicolon does if most
/// lines have one, as in a file from a spreadsheet. So a stray `hello, world` is not cut to `hello`.
fn column_separators(text: &str) -> Vec<char> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let half = lines().count() / 2;
    let mut separators = vec!['\t'];
    for separator in [',', ';'] {
        if lines().filter(|line| line.contains(separator)).count() > half {
            separators.push(separator);
        }
    }
    separators
}

/// Removes the double quotes that a spreadsheet may put around a word.
fn without_quotes(column: &str) -> &str {
    let after_quote = column.strip_prefix('"').unwrap_or_default();
    after_quote.strip_suffix('"').unwrap_or(column)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hangman::word_list::BUILT_IN;

    fn apple_and_pear() -> [Word; 2] {
        ["apple", "pear"].map(|word| parse_word(word).unwrap())
    }

    fn not_a_letter(number: usize, c: char) -> SkippedLine {
        let cause = WordError::NotALetter(c);
        SkippedLine { number, cause }
    }

    #[test]
    fn case_spaces_blank_lines_and_duplicates_make_no_difference() {
        let list = parse(" Apple\t\n\napple\nr2d2\nPEAR");
        assert_eq!(list.words, apple_and_pear());
        assert_eq!(list.skipped, [not_a_letter(4, '2')]);
    }

    #[test]
    fn only_the_first_column_is_the_word() {
        for (text, line_with_columns) in [
            ("apple\npear\tfruit", Some(2)),
            ("apple,fruit\n,\npear , 12", Some(1)),
            ("\"apple\";\"red, round\"\n\"pear\";", Some(1)),
            ("apple,,\npear,\"\",", None),
        ] {
            let list = parse(text);
            assert_eq!(list.words, apple_and_pear(), "{text}");
            assert_eq!(list.skipped, [], "{text}");
            assert_eq!(list.line_with_columns, line_with_columns, "{text}");
        }
    }

    #[test]
    fn a_stray_comma_is_not_a_column() {
        let list = parse("apple\nhello, world\npear");
        assert_eq!(list.words, apple_and_pear());
        assert_eq!(list.skipped, [not_a_letter(2, ',')]);
    }

    #[test]
    fn the_built_in_list_has_a_thousand_different_plain_words() {
        let text = BUILT_IN;
        let WordList { words, skipped, .. } = parse(text);
        assert_eq!(skipped, []);
        assert!(words.len() >= 1000, "{}", words.len());
        assert_eq!(words.len(), text.lines().count(), "a word is repeated");
        let is_plain = |word: &str| word.len() >= 4 && word.bytes().all(|b| b.is_ascii_lowercase());
        assert!(text.lines().all(is_plain));
    }
}
