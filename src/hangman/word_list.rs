//! The secret word file: one word a line.

use std::collections::HashSet;
use std::path::Path;

use super::word::Word;
use crate::common::stop::Stop;
use crate::common::{console, text_file};

pub const BUILT_IN: &str = include_str!("../../hangmanwords.txt");
/// Skipped lines past this many are counted, not listed.
const MAX_WARNINGS: usize = 5;

/// Reads a word file, warning of lines that cannot be played. The list is never empty.
pub fn load(path: &Path) -> Result<Vec<Word>, Stop> {
    let name = path.display();
    let text = text_file::read(path)
        .map_err(|error| Stop::Failed(format!("cannot read the word file {name}: {error}.")))?;
    let mut skipped = 0;
    let words = parse(&text, |line, why| {
        skipped += 1;
        if skipped <= MAX_WARNINGS {
            console::warn(format!("{name}:{line}: skipping this line: {why}."));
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

/// The shipped word file, compiled in.
pub fn built_in() -> Vec<Word> {
    parse(BUILT_IN, |_, _| {})
}

/// Lists each word once, in order, and calls `skip` with the number and fault of any other line.
fn parse(text: &str, mut skip: impl FnMut(usize, String)) -> Vec<Word> {
    let mut words = Vec::new();
    let mut seen = HashSet::new();
    for (line, number) in text.lines().zip(1..) {
        if line.trim().is_empty() {
            continue;
        }
        match Word::parse(line) {
            Ok(word) if seen.insert(word.clone()) => words.push(word),
            Ok(_duplicate) => {}
            Err(why) => skip(number, why),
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
        let words = parse(text, |line, why| skipped.push((line, why)));
        assert_eq!(words, ["apple", "pear"].map(|w| Word::parse(w).unwrap()));
        assert_eq!(skipped, [(4, "'2' is not a letter".to_string())]);
    }

    #[test]
    fn the_shipped_file_has_a_thousand_different_plain_words() {
        let text = BUILT_IN;
        let words = parse(text, |line, why| panic!("line {line}: {why}"));
        assert!(words.len() >= 1000, "{}", words.len());
        assert_eq!(words.len(), text.lines().count(), "a word is repeated");
        let is_plain = |word: &str| word.len() >= 4 && word.bytes().all(|b| b.is_ascii_lowercase());
        assert!(text.lines().all(is_plain));
    }
}
