//! Reads `key=value` lines, as people write them and as Java's `Properties.store` does.

/// One line of the file.
#[derive(Debug, PartialEq)]
pub struct Property {
    pub line: usize,
    pub key: String,
    pub value: String,
}

/// Lists the properties in order, passing over comments and lines with no `=` or `:`.
pub fn parse(text: &str) -> impl Iterator<Item = Property> {
    text.lines().zip(1..).filter_map(|(text, line)| {
        if text.trim_start().starts_with(['#', '!']) {
            return None;
        }
        let (key, value) = text.split_once(['=', ':'])?;
        Some(Property {
            line,
            key: key.trim().to_string(),
            value: unescape(value.trim()),
        })
    })
}

/// Undoes Java's escapes. Any other backslash stays, so that `C:\new\words.txt` survives.
fn unescape(mut rest: &str) -> String {
    // Java's `\uXXXX` is one UTF-16 unit, and some characters take two.
    let mut units = Vec::new();
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let (unit, length) = match after.bytes().next() {
            Some(byte @ (b':' | b'=' | b'#' | b'!' | b'\\')) => (byte.into(), 1),
            _ => unicode_escape(after).map_or((b'\\'.into(), 0), |unit| (unit, 5)),
        };
        units.push(unit);
        rest = &after[length..];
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
        assert_eq!(parse(text).collect::<Vec<_>>(), [expected]);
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
