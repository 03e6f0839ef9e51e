//! Prepares text for the screen: escaping control characters, plurals, and wrapping long lines.

use std::borrow::Cow;

/// The number of columns that our own messages fit in.
pub const SCREEN_WIDTH: usize = 80;
/// A wrapped row is never indented further than this, so that it has room for some words.
const MAX_INDENT: usize = SCREEN_WIDTH * 2 / 3;
const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// Whether a character moves the cursor, breaks the line or reorders the text around it.
pub fn is_control(c: char) -> bool {
    let breaks_or_reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || breaks_or_reorders
}

/// Escapes the control characters in a text, as `\n` or `\u{1b}`. Without this, one player's name
/// could clear another player's screen, or add a false line to a log.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// Removes white space, and characters that cannot be seen, from both ends of a name.
pub fn trim_invisible(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || is_control(c) || ZERO_WIDTH.contains(&c))
}

/// Writes a number and a noun, which is plural if needed: "1 word", "2 words".
pub fn count_with_noun(count: u64, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}

/// Writes a small number as a word, such as "six".
pub fn number_in_words(number: usize) -> String {
    const WORDS: &str = "zero one two three four five six seven eight nine ten";
    let word = WORDS.split(' ').nth(number);
    word.map_or(number.to_string(), str::to_string)
}

/// Breaks a line between words to fit a width, and starts each row after the first with `indent`.
pub fn wrap(line: &str, width: usize, indent: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.chars().count() + word.chars().count() < width => {
                *row += &format!(" {word}")
            }
            Some(_) => rows.push(format!("{indent}{word}")),
            None => rows.push(word.to_string()),
        }
    }
    rows
}

/// Breaks a message between words to fit the screen. Unlike `wrap`, it keeps the spaces inside a
/// row. Later rows keep the indentation or, in a table such as `--help`, stay in the last column:
///
/// ```text
///   --words FILE    Take the words from here, or else
///                   from the built-in list
/// ```
pub fn wrap_message(line: &str) -> Vec<String> {
    let width = |text: &str| text.chars().count();
    let indent = " ".repeat(indent_for_later_rows(line));
    let mut rows = Vec::new();
    let mut row = String::new();
    for word in words_and_paths(line) {
        let fits = width(&row) + width(word.trim_end()) <= SCREEN_WIDTH;
        if !fits && word != " " && !row.trim().is_empty() {
            rows.push(row.trim_end().to_string());
            row = indent.clone();
        }
        row += &word;
    }
    rows.push(row);
    rows
}

/// Splits a line after each space, but keeps a path such as `/home/My Documents/words.txt` whole.
fn words_and_paths(line: &str) -> Vec<String> {
    let has_slash = |text: &str| text.contains(['/', '\\']);
    let mut parts: Vec<String> = Vec::new();
    for word in line.split_inclusive(' ') {
        match parts.last_mut() {
            Some(path) if has_slash(path) && has_slash(word) => *path += word,
            _ => parts.push(word.to_string()),
        }
    }
    parts
}

/// How far to indent the rows after the first. In a table, they start under the last column, which is
/// after the last gap of two or more spaces. Otherwise they keep the line's own indentation.
fn indent_for_later_rows(line: &str) -> usize {
    if let Some(gap) = line.rfind("  ") {
        let column = line[..gap].chars().count() + "  ".len();
        if column <= MAX_INDENT {
            return column;
        }
    }
    let indentation = line.chars().take_while(|&c| c == ' ').count();
    indentation.min(MAX_INDENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelt_out() {
        assert_eq!(
            visible("a\r\n\t\x1b[2J\u{9b}\u{2028}\u{202e}"),
            r"a\r\n\t\u{1b}[2J\u{9b}\u{2028}\u{202e}"
        );
    }

    #[test]
    fn wrapping_counts_characters_and_never_splits_a_word() {
        assert_eq!(
            wrap(" été à  la mer infinissable", 5, ">"),
            ["été à", ">la", ">mer", ">infinissable"]
        );
        assert_eq!(wrap(" ", 5, ">"), [""; 0]);
    }

    #[test]
    fn quotes_backslashes_and_other_scripts_are_kept() {
        let text = r#"O'Neil "C:\Zoë" 李 🎲"#;
        assert_eq!(visible(text), text);
    }

    #[test]
    fn a_message_that_fits_is_unchanged() {
        for line in ["", "  a   b ", &"é ".repeat(40), &"x".repeat(99)] {
            assert_eq!(wrap_message(line), [line]);
        }
    }

    #[test]
    fn a_long_message_keeps_its_indentation_its_column_and_its_paths() {
        let long = "x".repeat(68);
        for (start, end, indent) in [
            ("", "/home/My Documents/a.txt", ""),
            (" ", "unquestionably so", " "),
            ("  --a N  ", "more text", "         "),
        ] {
            let rows = wrap_message(&format!("{start}{long} {end}"));
            assert_eq!(rows, [format!("{start}{long}"), format!("{indent}{end}")]);
        }
    }
}
