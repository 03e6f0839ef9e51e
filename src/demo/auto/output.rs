//! Prints the demonstration in 80 columns. On a terminal it prints slowly, so that a person can
//! follow it.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::common::text::wrap;

/// The width of each text when two are printed side by side.
const COLUMN_WIDTH: usize = 38;
/// The demonstration must end within 60 seconds. The race takes 37 of them, and there can be 400
/// lines, so this pause has to be short.
const PAUSE_AFTER_LINE: Duration = Duration::from_millis(30);
const PAUSE_AFTER_HEADING: Duration = Duration::from_millis(600);

/// Prints an underlined heading.
pub fn print_heading(title: &str) -> Result<(), Stop> {
    console::print_lines(["", title, &"=".repeat(title.len()), ""])?;
    pause(PAUSE_AFTER_HEADING);
    Ok(())
}

/// Prints a text one line at a time.
pub fn print_slowly(text: &str) -> Result<(), Stop> {
    let style = Style::detect(false);
    for line in text.lines() {
        style.print_wrapped(line)?;
        pause(PAUSE_AFTER_LINE);
    }
    Ok(())
}

/// Prints two texts side by side, with their last lines on the same row.
pub fn print_side_by_side(left: &str, right: &str) -> Result<(), Stop> {
    let mut left_lines = wrap_to_column(left);
    let mut right_lines = wrap_to_column(right);
    // Build the rows from the bottom up. The shorter text gets empty lines at its top.
    let mut rows = Vec::new();
    while !left_lines.is_empty() || !right_lines.is_empty() {
        let left_line = left_lines.pop().unwrap_or_default();
        let right_line = right_lines.pop().unwrap_or_default();
        let row = format!("{left_line:COLUMN_WIDTH$} | {right_line}");
        rows.push(row.trim_end().to_string());
    }
    rows.reverse();
    print_slowly(&rows.join("\n"))
}

/// Breaks a text into lines that fit in one column. Empty lines are left out.
fn wrap_to_column(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.extend(wrap(line, COLUMN_WIDTH, "  "));
    }
    lines
}

/// Waits, but only if the output is a terminal.
fn pause(time: Duration) {
    if io::stdout().is_terminal() {
        thread::sleep(time);
    }
}
