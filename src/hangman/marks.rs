//! Combining marks and joiners: parts of a word that are not letters. English words have none, so
//! you can skip this file.
//!
//! **The problem.** Many scripts need them. The Hindi word `नमस्ते` has a *virama*, a small stroke
//! that removes a vowel. Persian words often have an invisible *non-joiner* between two letters.
//! We want to accept these but still refuse digits and punctuation, and std has no `is_mark`.
//!
//! **The idea** is to ask `str::escape_debug`. Its documentation says that it escapes a mark (a
//! *grapheme extender*) only at the start of a string. So we try the character in both places:
//!
//! ```text
//! character             at the start    after a letter
//! a virama              escaped         unchanged         <- only a mark does this
//! a digit or a comma    unchanged       unchanged
//! a control character   escaped         escaped
//! ```

/// Stops two letters from joining. A person whose keyboard lacks it types a space, or nothing.
pub const NON_JOINER: char = '\u{200c}';
/// The zero-width non-joiner and joiner. They are invisible, but change the shape of the letters.
pub const JOINERS: [char; 2] = [NON_JOINER, '\u{200d}'];

/// Invisible characters that come with copied text and are no part of any spelling: the soft
/// hyphen, the zero-width space, the two marks of writing direction, and the byte-order mark.
pub const LAYOUT_HINTS: [char; 5] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'];

/// Whether a character is a combining mark or a joiner.
pub fn is_mark_or_joiner(c: char) -> bool {
    let is_escaped = |text: String| text.escape_debug().to_string() != text;
    let is_mark = is_escaped(format!("{c}")) && !is_escaped(format!("a{c}"));
    is_mark || JOINERS.contains(&c)
}

/// Whether a character is an accent that is stored apart from its letter, as when `é` is stored as
/// `e` and then `´`. A keyboard types the single character `é`, which would never match those two.
pub fn is_decomposed_accent(c: char) -> bool {
    // The accents of Latin, Greek and Cyrillic letters, and the two of Japanese kana.
    matches!(c, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_of_many_scripts_are_told_from_other_characters() {
        // Hindi virama and nukta, Bengali, Tamil and Khmer viramas, a Thai tone, and the joiners.
        for c in "\u{94d}\u{93c}\u{9cd}\u{bcd}\u{17d2}\u{e48}\u{200c}\u{200d}".chars() {
            assert!(is_mark_or_joiner(c), "{c:?}");
        }
        for c in "7७۷,،।'\"\\🎲\t\x1b\u{202e}\u{e000}".chars() {
            assert!(!is_mark_or_joiner(c), "{c:?}");
        }
    }
}
