//! The gallows, in ASCII.

/// The finished picture.
const PICTURE: [&str; 6] = [
    r"  +---+",
    r"  |   |",
    r"  |   O",
    r"  |  /|\",
    r"  |  / \",
    r"==+======",
];

/// Over each part of the picture, the number of guesses remaining when that part appears.
const APPEARS_AT: [&str; 6] = [
    r"       ",
    r"      6",
    r"      5",
    r"     342",
    r"     1 0",
    r"         ",
];

/// Draws the gallows, line by line: empty with seven guesses remaining and complete with none.
pub fn draw(remaining: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (parts, stages) in PICTURE.iter().zip(APPEARS_AT) {
        let mut line = String::new();
        for (part, stage) in parts.chars().zip(stages.chars()) {
            let too_early = stage.to_digit(10).is_some_and(|at| remaining > at as usize);
            line.push(if too_early { ' ' } else { part });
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
        let ink = |remaining| draw(remaining).concat().replace(' ', "").len();
        for remaining in 0..7 {
            assert_eq!(ink(remaining), ink(remaining + 1) + 1);
        }
        assert_eq!(draw(7)[1..5], ["  |"; 4]);
        assert_eq!(draw(0), PICTURE);
    }
}
