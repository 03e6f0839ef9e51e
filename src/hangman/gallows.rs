//! Draws the gallows with ASCII characters. Each wrong guess adds one part to the picture.

/// The finished picture.
const PICTURE: [&str; 6] = [
    r"  +---+",
    r"  |   |",
    r"  |   O",
    r"  |  /|\",
    r"  |  / \",
    r"==+======",
];

/// The order in which the characters of `PICTURE` appear. For example, the head `O` is in the same
/// position as the `2` here, so it is the second part. A character with no digit is always drawn.
const ORDER: [&str; 6] = [
    r"       ",
    r"      1",
    r"      2",
    r"     435",
    r"     6 7",
    r"         ",
];
const PARTS: usize = 7;

/// Returns the lines of the picture when some of the `allowed` misses remain. It is complete when
/// none remain. If few misses are allowed, the first parts are there from the start. If many are
/// allowed, some misses share a part.
pub fn draw(remaining: usize, allowed: usize) -> Vec<String> {
    let mut parts_missing = remaining.min(PARTS);
    if allowed > PARTS && remaining > 0 {
        parts_missing = (remaining * PARTS / allowed).clamp(1, PARTS);
    }
    let parts_drawn = PARTS - parts_missing;
    let mut lines = Vec::new();
    for (parts, digits) in PICTURE.iter().zip(ORDER) {
        let mut line = String::new();
        for (part, digit) in parts.chars().zip(digits.chars()) {
            let position = digit.to_digit(10).unwrap_or(0) as usize;
            line.push(if position <= parts_drawn { part } else { ' ' });
        }
        lines.push(line.trim_end().to_string());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_miss_adds_one_part_until_the_picture_is_whole() {
        let parts_drawn = |misses: usize| draw(7 - misses, 7).concat().replace(' ', "").len();
        for misses in 0..7 {
            assert_eq!(parts_drawn(misses + 1), parts_drawn(misses) + 1);
        }
        assert_eq!(draw(7, 7)[1..5], ["  |"; 4]);
    }

    #[test]
    fn with_any_limit_the_first_miss_shows_and_only_the_last_completes_the_picture() {
        for allowed in 1..=20 {
            assert_ne!(draw(allowed - 1, allowed), draw(allowed, allowed));
            assert_ne!(draw(1, allowed), PICTURE);
            assert_eq!(draw(0, allowed), PICTURE);
        }
    }
}
