//! A screenful of coloured characters, and the escape sequences that turn one into the next.

use std::fmt::Write;

use crate::race::picture::Colour;
use crate::race::rules::Point;

/// The six levels of each channel in the 256-colour palette.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// A number of character cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub columns: i32,
    pub rows: i32,
}

impl Size {
    /// Makes a size.
    pub const fn new(columns: i32, rows: i32) -> Size {
        Size { columns, rows }
    }
}

/// The colours that a terminal understands.
#[derive(Clone, Copy)]
pub enum Inks {
    TrueColour,
    Indexed,
    None,
}

/// One character and its colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub glyph: char,
    pub ink: Colour,
    pub paper: Colour,
}

impl Cell {
    /// Nothing, on black.
    pub const BLANK: Cell = Cell {
        glyph: ' ',
        ink: [0; 3],
        paper: [0; 3],
    };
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
        let inside = (0..self.size.columns).contains(&at.x) && (0..self.size.rows).contains(&at.y);
        inside.then(|| &mut self.cells[(at.y * self.size.columns + at.x) as usize])
    }

    /// Writes text on black, as much of it as fits.
    pub fn write(&mut self, at: Point, text: &str, ink: Colour) {
        for (glyph, x) in text.chars().zip(at.x..) {
            if let Some(cell) = self.cell(Point::new(x, at.y)) {
                *cell = Cell {
                    glyph,
                    ink,
                    ..Cell::BLANK
                };
            }
        }
    }

    /// What to send to a terminal that shows `old`, so that it shows this: nothing, if they are the same.
    pub fn patch(&self, old: Option<&Grid>, inks: Inks) -> String {
        let old = old.filter(|old| old.size == self.size);
        let width = self.size.columns as usize;
        let mut text = String::new();
        let (mut ink, mut paper) = (None, None);
        for (row, cells) in self.cells.chunks(width).enumerate() {
            let old_cells = old.map(|old| &old.cells[row * width..][..width]);
            if old_cells == Some(cells) {
                continue;
            }
            let mut cursor = None;
            for (column, cell) in cells.iter().enumerate() {
                // Some fonts draw a block a little too wide, so the cell after a change is wiped too.
                let is_same = |old: &[Cell]| {
                    old[column] == *cell
                        && old[column.saturating_sub(1)] == cells[column.saturating_sub(1)]
                };
                if old_cells.is_some_and(is_same) {
                    continue;
                }
                if cursor.replace(column + 1) != Some(column) {
                    let _ = write!(text, "\x1b[{};{}H", row + 1, column + 1);
                }
                if cell.glyph != ' ' && ink.replace(cell.ink) != Some(cell.ink) {
                    inks.select(&mut text, 38, cell.ink);
                }
                if paper.replace(cell.paper) != Some(cell.paper) {
                    inks.select(&mut text, 48, cell.paper);
                }
                text.push(cell.glyph);
            }
        }
        text
    }
}

impl Inks {
    /// Adds the sequence that selects a colour; `layer` is 38 for ink and 48 for paper.
    fn select(self, text: &mut String, layer: u8, colour: Colour) {
        let [red, green, blue] = colour;
        let _ = match self {
            Inks::TrueColour => write!(text, "\x1b[{layer};2;{red};{green};{blue}m"),
            Inks::Indexed => write!(text, "\x1b[{layer};5;{}m", nearest_index(colour)),
            Inks::None => Ok(()),
        };
    }
}

/// How unlike two colours are.
pub fn difference(a: Colour, b: Colour) -> u32 {
    (0..3)
        .map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2))
        .sum()
}

/// The nearest of the 256 colours: in the cube of 216 from number 16, or the 24 greys from 232.
fn nearest_index(colour: Colour) -> usize {
    let level = |value: u8| {
        (0..LEVELS.len())
            .min_by_key(|&l| LEVELS[l].abs_diff(value))
            .unwrap_or(0)
    };
    let [red, green, blue] = colour.map(level);
    let in_cube = [red, green, blue].map(|level| LEVELS[level]);
    let average = colour.into_iter().map(usize::from).sum::<usize>() / 3;
    let grey = (average.saturating_sub(3) / 10).min(23);
    if difference([8 + 10 * grey as u8; 3], colour) < difference(in_cube, colour) {
        232 + grey
    } else {
        16 + 36 * red + 6 * green + blue
    }
}
