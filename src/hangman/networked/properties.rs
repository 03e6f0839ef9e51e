//! Reads `key=value` lines, as people write them and as Java's `Properties.store` does.

/// One line of the file.
#[derive(Debug, PartialEq)]
pub struct Property {
    pub line: usize,
    pub key: String,
    pub value: String,
}

/// Lists the properties in order. Comments, and lines with no `=` or `:`, are skipped.
pub fn parse(text: &str) -> Vec<Property> {
    let mut properties = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if line.trim_start().starts_with(['#', '!']) {
            continue;
        }
        if let Some((key, value)) = line.split_once(['=', ':']) {
            properties.push(Property {
                line: index + 1,
                key: key.trim().to_string(),
                value: unescape(value.trim()),
            });
        }
    }
    properties
}

/// Undoes Java's escapes, such as `\:`. Any other backslash stays, so `C:\new\words.txt` still works.
fn unescape(mut rest: &str) -> String {
    // Build the text as UTF-16, because Java writes some characters as two `\uXXXX` escapes.
    let mut units = Vec::new();
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        if after.starts_with([':', '=', '#', '!', '\\']) {
            units.extend(after[..1].encode_utf16());
            rest = &after[1..];
        } else if let Some(unit) = unicode_escape(after) {
            units.push(unit);
            rest = &after["uXXXX".len()..];
        } else {
            units.push(b'\\'.into());
            rest = after;
        }
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}

/// Reads the `uXXXX` that follows a backslash.
fn unicode_escape(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix('u')?.get(..4)?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_splits_at_its_first_separator_and_comments_are_passed_over() {
        let text = "# a=1\n ! b=2\n\n[title]\n  Key : jdbc:x?y=z  ";
        let expected = Property {
            line: 5,
            key: "Key".into(),
            value: "jdbc:x?y=z".into(),
        };
        assert_eq!(parse(text), [expected]);
    }

    #[test]
    fn javas_escapes_are_undone() {
        assert_eq!(unescape(r"a\:b\=c\#\!C\:\\new"), r"a:b=c#!C:\new");
        assert_eq!(unescape(r"caf\u00E9 \uD83C\uDFB2"), "café 🎲");
    }

    #[test]
    fn windows_paths_survive() {
        for path in [r"C:\users\new\tést.txt", r"words\", r"a\uéé"] {
            assert_eq!(unescape(path), path);
        }
    }
}
