//! Prints the demonstration, in 80 columns, slowly enough to follow if anyone is watching.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use crate::common::console;
use crate::common::stop::Stop;
use crate::common::text::wrap;

const COLUMN: usize = 38;
/// There can be 400 lines, and the race takes 37 of the demonstration's 60 seconds.
const LINE_TIME: Duration = Duration::from_millis(30);
const HEADING_TIME: Duration = Duration::from_millis(600);

/// Prints a heading.
pub fn heading(title: &str) -> Result<(), Stop> {
    console::print_lines(["", title, &"=".repeat(title.len()), ""])?;
    pause(HEADING_TIME);
    Ok(())
}

/// Prints some lines.
pub fn lines(text: &str) -> Result<(), Stop> {
    text.lines()
        .try_for_each(|line| console::print_line(line).map(|()| pause(LINE_TIME)))
}

/// Prints two texts side by side, so that they end on the same row.
pub fn beside(left: &str, right: &str) -> Result<(), Stop> {
    let (mut left, mut right) = (column(left), column(right));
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

/// A text as the rows of one column, without its empty lines.
fn column(text: &str) -> Vec<String> {
    text.lines()
        .flat_map(|line| wrap(line, COLUMN, "  "))
        .collect()
}

/// Waits, but only for a person.
fn pause(time: Duration) {
    if io::stdout().is_terminal() {
        thread::sleep(time);
    }
}
