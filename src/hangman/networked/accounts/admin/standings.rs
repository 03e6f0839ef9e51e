//! Formats the standings as a table.

use std::cmp::Reverse;

use super::Standing;
use crate::common::text::visible;
use crate::hangman::networked::player::Record;

/// The limit on the width of the first column. A longer name makes only its own row wider.
const MAX_NAME_WIDTH: usize = 60;

/// A heading and a row for each player: most wins first, then fewest losses, then by name.
pub fn table(mut standings: Vec<Standing>) -> Vec<String> {
    standings.sort_by_cached_key(|Standing { name, record }| {
        (Reverse(record.wins), record.losses, name.clone())
    });
    let mut name_width = "Name".len();
    for standing in &standings {
        let width = display_width(&visible(&standing.name));
        if width <= MAX_NAME_WIDTH {
            name_width = name_width.max(width);
        }
    }
    let row = |name: &str, wins: &str, losses: &str| {
        let padding = " ".repeat(name_width.saturating_sub(display_width(name)));
        format!("{name}{padding}  {wins:>6}  {losses:>6}")
    };
    let mut rows = vec![row("Name", "Wins", "Losses")];
    for Standing { name, record } in standings {
        let Record { wins, losses } = record;
        rows.push(row(&visible(&name), &wins.to_string(), &losses.to_string()));
    }
    rows
}

/// About how many columns a text takes on a terminal. The standard library has no exact table.
fn display_width(text: &str) -> usize {
    let width = |c| match c {
        // Combining accents and joiners.
        '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' => 0,
        // Chinese, Japanese, Korean and emoji.
        '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{1f300}'..='\u{1faff}' => 2,
        _ => 1,
    };
    text.chars().map(width).sum()
}
