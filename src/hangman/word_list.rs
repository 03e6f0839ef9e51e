//! Reads the file of secret words, which has one word on each line.

use std::collections::HashSet;
use std::path::Path;

use super::word::Word;
use crate::common::stop::Stop;
use crate::common::{console, text_file};

/// The text of the project's own word file. The compiler copies it into the program.
pub const BUILT_IN: &str = include_str!("../../hangmanwords.txt");
/// Only this many invalid lines get a warning of their own. The rest are only counted.
const MAX_WARNINGS: usize = 5;

/// Reads a word file, and warns about lines that are not words. A file with no words is an error.
pub fn load(path: &Path) -> Result<Vec<Word>, Stop> {
    let name = path.display();
    let text = text_file::read(path)
        .map_err(|error| Stop::Failed(format!("cannot read the word file {name}: {error}.")))?;
    let mut skipped = 0;
    let words = parse(&text, |line_number, cause| {
        skipped += 1;
        if skipped <= MAX_WARNINGS {
            console::warn(format!(
                "{name}:{line_number}: skipping this line: {cause}."
            ));
        }
    });
    if skipped > MAX_WARNINGS {
        console::warn(format!("{name}: skipping {skipped} lines in all."));
    }
    if words.is_empty() {
        let cause = format!("the word file {name} has no words. Put one word on each line.");
        return Err(Stop::Failed(cause));
    }
    Ok(words)
}

/// The words of the built-in list.
pub fn built_in() -> Vec<Word> {
    // A test checks that this list has no invalid lines, so there is nothing to warn about.
    parse(BUILT_IN, |_line_number, _cause| {})
}

/// Returns the words in order, without duplicates. For each line that is not a word, it calls
/// `on_invalid_line` with the line number and the cause.
fn parse(text: &str, mut on_invalid_line: impl FnMut(usize, String)) -> Vec<Word> {
    let mut words = Vec::new();
    let mut seen = HashSet::new();
    for (index, line) in text.lines().enumerate() {
        if line.trim().is_empty() {
            continue;
        }
        match Word::parse(line) {
            Ok(word) => {
                let is_new = seen.insert(word.clone());
                if is_new {
                    words.push(word);
                }
            }
            Err(cause) => on_invalid_line(index + 1, cause),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_blank_lines_and_duplicates_make_no_difference() {
        let mut skipped = Vec::new();
        let text = " Apple\t\n\napple\nr2d2\nPEAR";
        let words = parse(text, |line, cause| skipped.push((line, cause)));
        assert_eq!(words, ["apple", "pear"].map(|w| Word::parse(w).unwrap()));
        assert_eq!(skipped, [(4, "'2' is not a letter".to_string())]);
    }

    #[test]
    fn the_built_in_list_has_a_thousand_different_plain_words() {
        let text = BUILT_IN;
        let words = parse(text, |line, cause| panic!("line {line}: {cause}"));
        assert!(words.len() >= 1000, "{}", words.len());
        assert_eq!(words.len(), text.lines().count(), "a word is repeated");
        let is_plain = |word: &str| word.len() >= 4 && word.bytes().all(|b| b.is_ascii_lowercase());
        assert!(text.lines().all(is_plain));
    }
}
