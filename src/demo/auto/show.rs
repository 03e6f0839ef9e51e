//! Prints the demonstration, in 80 columns, slowly enough to follow if anyone is watching.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use crate::common::console;
use crate::common::program::Stop;

const COLUMN: usize = 38;
/// There can be 400 lines, and the race takes 37 of the demonstration's 60 seconds.
const LINE_TIME: Duration = Duration::from_millis(30);
const HEADING_TIME: Duration = Duration::from_millis(600);

/// Prints a heading.
pub fn heading(title: &str) -> Result<(), Stop> {
    console::say_all(["", title, &"=".repeat(title.len()), ""])?;
    pause(HEADING_TIME);
    Ok(())
}

/// Prints some lines.
pub fn lines(text: &str) -> Result<(), Stop> {
    text.lines()
        .try_for_each(|line| console::say(line).map(|()| pause(LINE_TIME)))
}

/// Prints two texts side by side, so that they end on the same row.
pub fn beside(left: &str, right: &str) -> Result<(), Stop> {
    let (mut left, mut right) = (wrap(left), wrap(right));
    let mut rows = Vec::new();
    while !left.is_empty() || !right.is_empty() {
        let [left, right] = [&mut left, &mut right].map(|lines| lines.pop().unwrap_or_default());
        rows.insert(
            0,
            format!("{left:COLUMN$} | {right}").trim_end().to_string(),
        );
    }
    lines(&rows.join("\n"))
}

/// Breaks lines between words to fit a column, and leaves out the empty ones.
fn wrap(text: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for line in text.lines() {
        for (index, word) in line.split_whitespace().enumerate() {
            match rows.last_mut() {
                Some(row) if index > 0 && row.chars().count() + word.chars().count() < COLUMN => {
                    *row += &format!(" {word}")
                }
                _ => rows.push(format!("{}{word}", if index > 0 { "  " } else { "" })),
            }
        }
    }
    rows
}

/// Waits, but only for a person.
fn pause(time: Duration) {
    if io::stdout().is_terminal() {
        thread::sleep(time);
    }
}
