//! A notice in a box of characters, for displays that cannot show the small text in the picture.

use super::colours::{BORDER_COLOUR, HIGHLIGHT, PANEL_COLOUR};
use crate::race::picture::WHITE;
use crate::race::rules::Point;
use crate::race::terminal::{DisplayMode, Grid};

/// The characters for a box's top, middle and bottom rows: left, inside and right.
const LINES: [[char; 3]; 3] = [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']];
const ASCII_LINES: [[char; 3]; 3] = [['+', '-', '+'], ['|', ' ', '|'], ['+', '-', '+']];

/// Some lines of text, with a border around them.
pub struct TextBox<'a> {
    /// Shown in the top border. It may be empty.
    pub title: &'a str,
    /// With no lines, there is no box. A line that starts with `>` is the selected item of a menu.
    pub lines: &'a [String],
}

impl TextBox<'_> {
    /// Draws the box around `centre`, or as near to there as it fits above the bottom row.
    pub fn draw(&self, grid: &mut Grid, centre: Point, display: DisplayMode) {
        let Some(width) = self.lines.iter().map(|line| line.chars().count()).max() else {
            return;
        };
        let [top, middle, bottom] = if display == DisplayMode::Ascii {
            ASCII_LINES
        } else {
            LINES
        };
        let mut rows = vec![(top, self.title)];
        rows.extend(self.lines.iter().map(|line| (middle, line.as_str())));
        rows.push((bottom, ""));

        // There is a space and the border on each side of the text.
        let (columns, row_count) = (width as i32 + 4, rows.len() as i32);
        let left = (centre.x - columns / 2).max(0);
        let first_row = (centre.y - row_count / 2).min(grid.size.rows - 1 - row_count);
        for (([first, inside, last], text), y) in rows.into_iter().zip(first_row.max(0)..) {
            let text_colour = if text.starts_with("> ") {
                HIGHLIGHT
            } else {
                WHITE
            };
            let border = format!("{first}{}{last}", inside.to_string().repeat(width + 2));
            let text_left = left + 2 + (width as i32 - text.chars().count() as i32) / 2;
            grid.write_on(Point::new(left, y), &border, BORDER_COLOUR, PANEL_COLOUR);
            grid.write_on(Point::new(text_left, y), text, text_colour, PANEL_COLOUR);
        }
    }
}
