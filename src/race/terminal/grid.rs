//! A screen of coloured characters, and the escape sequences that change one such screen into another.
//!
//! An escape sequence is text that a terminal obeys and does not show. For example, `ESC[3;10H` moves
//! the cursor to row 3, column 10, and `ESC[38;2;255;0;0m` makes the next characters red.

use std::fmt::Write;

use crate::race::picture::{BLACK, Colour, WHITE};
use crate::race::rules::{Point, Rect};

// The 256-colour palette has a cube of 6 by 6 by 6 colours, and then 24 greys: 8, 18, 28 and so on.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_CUBE_INDEX: usize = 16;
const FIRST_GREY_INDEX: usize = 232;

// The numbers in an escape sequence that say which of a cell's two colours to set.
const SET_FOREGROUND: u8 = 38;
const SET_BACKGROUND: u8 = 48;

/// A width and a height, in character cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub columns: i32,
    pub rows: i32,
}

impl Size {
    /// Makes a size.
    pub const fn new(columns: i32, rows: i32) -> Size {
        Size { columns, rows }
    }

    /// A rectangle of size `inner` in the middle of this size.
    pub fn centre(self, inner: Size) -> Rect {
        let left = (self.columns - inner.columns) / 2;
        let top = (self.rows - inner.rows) / 2;
        Rect::new(left, top, inner.columns, inner.rows)
    }
}

/// The rows to leave free for text, above a picture and below it.
#[derive(Clone, Copy)]
pub struct Margin {
    pub above: i32,
    pub below: i32,
}

/// The colours that a terminal understands.
#[derive(Clone, Copy, PartialEq)]
pub enum ColourDepth {
    /// Any red, green and blue.
    TrueColour,
    /// A fixed palette of 256.
    Indexed,
    None,
}

/// One character and its colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub glyph: char,
    pub foreground: Colour,
    pub background: Colour,
}

impl Cell {
    /// A space on black.
    pub const BLANK: Cell = Cell::new(' ', BLACK, BLACK);

    /// Makes a cell.
    pub const fn new(glyph: char, foreground: Colour, background: Colour) -> Cell {
        Cell {
            glyph,
            foreground,
            background,
        }
    }
}

/// A whole screen.
#[derive(Clone, PartialEq)]
pub struct Grid {
    pub size: Size,
    cells: Vec<Cell>,
}

impl Grid {
    /// An empty screen.
    pub fn new(size: Size) -> Grid {
        let cells = vec![Cell::BLANK; (size.columns * size.rows) as usize];
        Grid { size, cells }
    }

    /// The cell at a column and row, if that is on the screen.
    pub fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        let Size { columns, rows } = self.size;
        if !Rect::new(0, 0, columns, rows).contains_point(at) {
            return None;
        }
        Some(&mut self.cells[(at.y * columns + at.x) as usize])
    }

    /// Writes text on black.
    pub fn write(&mut self, at: Point, text: &str, foreground: Colour) {
        self.write_on(at, text, foreground, BLACK);
    }

    /// Writes text on any background. Any part that is off the screen is left out.
    pub fn write_on(&mut self, at: Point, text: &str, foreground: Colour, background: Colour) {
        for (glyph, x) in text.chars().zip(at.x..) {
            if let Some(cell) = self.cell(Point::new(x, at.y)) {
                *cell = Cell::new(glyph, foreground, background);
            }
        }
    }

    /// Writes one character, and keeps the cell's background.
    pub fn write_over(&mut self, at: Point, glyph: char, foreground: Colour) {
        if let Some(cell) = self.cell(at) {
            (cell.glyph, cell.foreground) = (glyph, foreground);
        }
    }

    /// Replaces the bottom row with one line of white text, in the middle.
    pub fn write_bottom_row(&mut self, text: &str) {
        let line = format!("{text:^width$}", width = self.size.columns as usize);
        self.write(Point::new(0, self.size.rows - 1), &line, WHITE);
    }

    /// The text that changes a terminal that shows `old` so that it shows this grid.
    /// With no old grid, every cell is sent.
    pub fn encode_changes(&self, old: Option<&Grid>, colour_depth: ColourDepth) -> String {
        let old = old.filter(|old| old.size == self.size);
        let mut text = String::new();
        // The terminal keeps its colours and moves its cursor by itself. We keep track of both, and
        // send an escape sequence only when one is wrong.
        let mut foreground = None;
        let mut background = None;
        for row in 0..self.size.rows as usize {
            let cells = self.row(row);
            let old_cells = old.map(|old| old.row(row));
            if old_cells == Some(cells) {
                continue;
            }
            let mut cursor_column = None;
            for (column, cell) in cells.iter().enumerate() {
                if old_cells.is_some_and(|old_cells| !needs_redraw(old_cells, cells, column)) {
                    continue;
                }
                if cursor_column != Some(column) {
                    let _ = write!(text, "\x1b[{};{}H", row + 1, column + 1);
                }
                if cell.glyph != ' ' && foreground != Some(cell.foreground) {
                    colour_depth.set_colour(&mut text, SET_FOREGROUND, cell.foreground);
                    foreground = Some(cell.foreground);
                }
                if background != Some(cell.background) {
                    colour_depth.set_colour(&mut text, SET_BACKGROUND, cell.background);
                    background = Some(cell.background);
                }
                text.push(cell.glyph);
                cursor_column = Some(column + 1);
            }
        }
        text
    }

    /// The cells of one row.
    fn row(&self, row: usize) -> &[Cell] {
        let width = self.size.columns as usize;
        &self.cells[row * width..(row + 1) * width]
    }
}

/// Whether a cell of a row must be sent again.
fn needs_redraw(old: &[Cell], new: &[Cell], column: usize) -> bool {
    // Some fonts draw a block a little too wide, so a change also affects the cells beside it.
    let near = column.saturating_sub(1)..new.len().min(column + 2);
    old[near.clone()] != new[near]
}

impl ColourDepth {
    /// Adds the escape sequence that sets a colour. `command` is `SET_FOREGROUND` or `SET_BACKGROUND`.
    fn set_colour(self, text: &mut String, command: u8, colour: Colour) {
        let [red, green, blue] = colour;
        let _ = match self {
            ColourDepth::TrueColour => write!(text, "\x1b[{command};2;{red};{green};{blue}m"),
            ColourDepth::Indexed => write!(text, "\x1b[{command};5;{}m", nearest_index(colour)),
            ColourDepth::None => Ok(()),
        };
    }
}

/// How different two colours are: the sum of the squared differences of their channels.
pub fn colour_distance(a: Colour, b: Colour) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2))
        .sum()
}

/// The index of the nearest colour in the 256-colour palette.
fn nearest_index(colour: Colour) -> usize {
    let [red, green, blue] = colour.map(nearest_cube_level);
    let cube_colour = [CUBE_LEVELS[red], CUBE_LEVELS[green], CUBE_LEVELS[blue]];

    let brightness = colour.into_iter().map(usize::from).sum::<usize>() / 3;
    let grey = (brightness.saturating_sub(3) / 10).min(23);
    let grey_colour = [8 + 10 * grey as u8; 3];

    if colour_distance(grey_colour, colour) < colour_distance(cube_colour, colour) {
        FIRST_GREY_INDEX + grey
    } else {
        FIRST_CUBE_INDEX + 36 * red + 6 * green + blue
    }
}

/// The index in `CUBE_LEVELS` of the level that is nearest to a channel's value.
fn nearest_cube_level(value: u8) -> usize {
    (0..CUBE_LEVELS.len())
        .min_by_key(|&level| CUBE_LEVELS[level].abs_diff(value))
        .unwrap_or(0)
}
