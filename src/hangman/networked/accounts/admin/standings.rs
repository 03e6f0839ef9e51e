//! Lays the standings out as a table.

use std::cmp::Reverse;

use crate::common::text::visible;
use crate::hangman::networked::player::Record;

/// A longer name pushes its own numbers to the right, so that it cannot widen every row.
const MAX_NAME_COLUMNS: usize = 60;

/// A heading and a row for each player: most wins first, then fewest losses, then by name.
pub fn table(mut records: Vec<(String, Record)>) -> Vec<String> {
    records
        .sort_by_cached_key(|(name, record)| (Reverse(record.wins), record.losses, name.clone()));
    let mut rows = vec![["Name", "Wins", "Losses"].map(String::from)];
    for (name, Record { wins, losses }) in records {
        rows.push([visible(&name).into(), wins.to_string(), losses.to_string()]);
    }
    let widths = rows.iter().map(|[name, ..]| columns(name));
    let widest = widths.filter(|&width| width <= MAX_NAME_COLUMNS).max();
    let line = |[name, wins, losses]: &[String; 3]| {
        let padding = " ".repeat(widest.unwrap_or(0).saturating_sub(columns(name)));
        format!("{name}{padding}  {wins:>6}  {losses:>6}")
    };
    rows.iter().map(line).collect()
}

/// About how many columns a text takes on a terminal. The standard library has no exact table.
fn columns(text: &str) -> usize {
    let width = |c| match c {
        // Combining accents and joiners.
        '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' => 0,
        // Chinese, Japanese, Korean and emoji.
        '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{1f300}'..='\u{1faff}' => 2,
        _ => 1,
    };
    text.chars().map(width).sum()
}
