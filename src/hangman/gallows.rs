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

/// Says when each character of `PICTURE` appears. For example, the head `O` is in the same
/// position as the `5` here, so it is drawn when 5 or fewer guesses remain. A character with no
/// digit here is always drawn.
const APPEARS_AT: [&str; 6] = [
    r"       ",
    r"      6",
    r"      5",
    r"     342",
    r"     1 0",
    r"         ",
];

/// Returns the lines of the picture. The gallows is empty when 7 guesses remain, and the picture
/// is complete when 0 remain.
pub fn draw(remaining: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (parts, digits) in PICTURE.iter().zip(APPEARS_AT) {
        let mut line = String::new();
        for (part, digit) in parts.chars().zip(digits.chars()) {
            let is_drawn = match digit.to_digit(10) {
                Some(appears_at) => remaining <= appears_at as usize,
                None => true,
            };
            line.push(if is_drawn { part } else { ' ' });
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
        let parts_drawn = |remaining| draw(remaining).concat().replace(' ', "").len();
        for remaining in 0..7 {
            assert_eq!(parts_drawn(remaining), parts_drawn(remaining + 1) + 1);
        }
        assert_eq!(draw(7)[1..5], ["  |"; 4]);
        assert_eq!(draw(0), PICTURE);
    }
}
