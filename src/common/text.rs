//! Prepares text for the screen: escaping control characters, and wrapping long lines.

use std::borrow::Cow;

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
}
