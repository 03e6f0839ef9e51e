//! Finds out whether the terminal can show images, and how many pixels a character cell has.
//!
//! We ask by printing escape sequences, and the answers arrive as if they were typed. A terminal
//! ignores a question that it does not know, so we cannot wait for every answer. Instead we finish
//! with a question that all terminals answer. When that answer comes, there are no more to wait for.
//!
//! ```text
//! we send       the terminal answers
//! ESC[16t       ESC[6;20;10t           a cell is 20 pixels high and 10 wide
//! ESC[14t       (nothing)
//! ESC[c         ESC[?62;4c             the last answer. The 4 means that it can show sixel
//! ```
//!
//! xterm may tell us only the size of its largest sixel image, which is its window's size but at
//! most 1000 pixels. For a larger window we measure instead: we draw invisible test images, and ask
//! how many cells the cursor has moved.
//!
//! iTerm2 gives its window's size with the frame included, and in "points", which are two pixels
//! wide on most Macs. Only its largest sixel image has the true size. So we also ask for the
//! terminal's name. Unlike an environment variable, that works over ssh.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::grid::Size;
use super::pixels::{kitty, sixel_image};
use super::screen_info::{CellSize, DisplayMode, ScreenInfo};

/// These ask for the terminal's name ("XTVERSION"), and then for the size of a cell, of the window,
/// and of the largest sixel image.
pub const SIZE_QUESTIONS: &str = "\x1b[>q\x1b[16t\x1b[14t\x1b[?2;1;0S";
/// Asks for the "primary device attributes", a list of features.
const LAST_QUESTION: &str = "\x1b[c";
const SIXEL_FEATURE: i32 = 4;
/// How long to keep waiting for answers before the terminal is restored.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

/// How the answer with a terminal's name starts: in general, in iTerm2 and in Konsole.
const NAME_ANSWER: &str = ">|";
const ITERM2_ANSWER: &str = ">|iTerm2 ";
const KONSOLE_ANSWER: &str = ">|Konsole";
/// iTerm2's largest sixel image covers at most this many columns and rows.
const ITERM2_MAX_CELLS: i32 = 255;

/// xterm never reports a sixel width or height above this.
const XTERM_LIMIT: i32 = 1000;
/// The sizes of the test images. With only one, cells of 32 and 33 pixels would give the same answer.
const TEST_IMAGE_SIZES: [i32; 5] = [960, 945, 930, 915, 900];
/// A side of a test image that needs no measuring stays small, so that the image fits in the window.
const UNMEASURED_SIDE: i32 = 6;
/// We do not believe a cell width or height outside this range.
const CELL_SIDES: RangeInclusive<i32> = 2..=200;

/// A width and a height in pixels.
#[derive(Clone, Copy)]
struct PixelSize {
    width: i32,
    height: i32,
}

/// The questions for one screen, and the answers so far.
#[derive(Default)]
pub struct CapabilityProbe {
    /// The screen's size, and its count of resizes, when the probe began.
    size: Size,
    resizes: u32,
    unsent_questions: String,
    /// `Some` while we wait for the answers to questions that have been sent.
    answer_deadline: Option<Instant>,
    is_iterm2: bool,
    is_konsole: bool,
    has_kitty: bool,
    has_sixel: bool,
    cell: Option<CellSize>,
    window: Option<PixelSize>,
    largest_sixel: Option<PixelSize>,
    has_used_test_images: bool,
    /// How many columns, and how many rows, each test image covered.
    test_columns: Vec<i32>,
    test_rows: Vec<i32>,
}

impl CapabilityProbe {
    /// A probe with no questions yet.
    pub fn new(screen: ScreenInfo) -> CapabilityProbe {
        CapabilityProbe {
            size: screen.size,
            resizes: screen.resizes,
            ..CapabilityProbe::default()
        }
    }

    /// Adds some questions, and after them the one that all terminals answer.
    pub fn ask(&mut self, questions: &str) {
        self.unsent_questions += questions;
        self.unsent_questions += LAST_QUESTION;
    }

    /// The text that should be sent to the terminal now, if any.
    pub fn unsent_questions(&self) -> Option<&str> {
        if self.unsent_questions.is_empty() {
            None
        } else {
            Some(&self.unsent_questions)
        }
    }

    /// Records that the questions have been sent.
    pub fn mark_sent(&mut self) {
        self.unsent_questions.clear();
        self.answer_deadline = Some(Instant::now() + ANSWER_TIMEOUT);
    }

    /// When to stop waiting for answers, or `None` if we expect none.
    pub fn answer_deadline(&self) -> Option<Instant> {
        self.answer_deadline
    }

    /// Whether every question has been sent, and the last answer has come.
    pub fn is_finished(&self) -> bool {
        self.unsent_questions.is_empty() && self.answer_deadline.is_none()
    }

    /// Whether the screen has been resized since this probe began.
    pub fn is_out_of_date(&self, screen: ScreenInfo) -> bool {
        self.resizes != screen.resizes
    }

    /// Takes an answer from the decoder. After the last one, returns the size of a cell if it is known.
    pub fn receive(&mut self, answer: &str) -> Option<CellSize> {
        if answer.starts_with(NAME_ANSWER) {
            // A version number may end in any letter, so it must not reach the `match` below.
            self.is_iterm2 = answer.starts_with(ITERM2_ANSWER);
            self.is_konsole = answer.starts_with(KONSOLE_ANSWER);
            return None;
        }
        if answer == kitty::SUPPORTED {
            self.has_kitty = true;
        }
        // The last letter and the first numbers say which question this answers.
        match (answer.chars().last()?, &numbers_in(answer)[..]) {
            ('t', &[6, height, width]) => self.cell = Some(CellSize { width, height }),
            ('t', &[4, height, width]) => self.window = Some(PixelSize { width, height }),
            ('S', &[2, 0, width, height]) => self.largest_sixel = Some(PixelSize { width, height }),
            ('R', &[row, column]) => self.receive_cursor_position(row, column),
            ('c', attributes) => return self.receive_last_answer(attributes),
            _ => {}
        }
        None
    }

    /// Takes the answer to `LAST_QUESTION`. Returns the size of a cell, unless more must be asked first.
    fn receive_last_answer(&mut self, attributes: &[i32]) -> Option<CellSize> {
        // The first number is the terminal's model, and the rest are its features.
        let features = attributes.get(1..).unwrap_or_default();
        self.has_sixel = features.contains(&SIXEL_FEATURE);
        self.answer_deadline = None;
        let Some(questions) = self.test_image_questions() else {
            return self.cell_size();
        };
        self.unsent_questions = questions;
        self.has_used_test_images = true;
        None
    }

    /// Whether the terminal has said that it can show a display.
    pub fn supports(&self, display: DisplayMode) -> bool {
        match display {
            DisplayMode::Kitty => self.has_kitty,
            DisplayMode::Sixel => self.has_sixel,
            DisplayMode::Cells | DisplayMode::Ascii => true,
        }
    }

    /// The best way to show real pixels on this terminal, if there is one that works.
    pub fn best_pixel_display(&self) -> Option<DisplayMode> {
        // Without the size of a cell, we could not put an image in the right place.
        self.cell_size()?;
        match (self.has_kitty, self.has_sixel) {
            // Konsole draws a sixel image too tall, and kitty's images can crash it.
            _ if self.is_konsole => None,
            (true, true) if self.is_iterm2 => Some(DisplayMode::Kitty),
            (_, true) if self.has_fractional_cells() => None,
            // VS Code and WezTerm offer both, but cannot put one of kitty's images exactly over another.
            (_, true) => Some(DisplayMode::Sixel),
            (true, false) => Some(DisplayMode::Kitty),
            (false, false) => None,
        }
    }

    /// Whether a cell is not a whole number of pixels, as in VS Code at 125%. The terminal then rounds
    /// its answer, and a sixel picture would have black lines between its parts.
    fn has_fractional_cells(&self) -> bool {
        let (Some(cell), Some(window)) = (self.cell, self.window) else {
            return false;
        };
        let Size { columns, rows } = self.size;
        cell.width * columns != window.width || cell.height * rows != window.height
    }

    /// The size of a cell, from the most direct answer that we can believe.
    fn cell_size(&self) -> Option<CellSize> {
        let candidates = if self.is_iterm2 {
            vec![self.cell_size_in_iterm2()]
        } else {
            let from_window = self.window.map(|window| self.divide_into_cells(window));
            vec![self.cell, from_window, self.cell_size_from_sixel()]
        };
        candidates
            .into_iter()
            .flatten()
            .find(|cell| CELL_SIDES.contains(&cell.width) && CELL_SIDES.contains(&cell.height))
    }

    /// The size of a cell, if the whole window has this many pixels.
    fn divide_into_cells(&self, window: PixelSize) -> CellSize {
        CellSize {
            width: window.width / self.size.columns,
            height: window.height / self.size.rows,
        }
    }

    /// The size of a cell in iTerm2, whose largest sixel image is an exact number of cells.
    fn cell_size_in_iterm2(&self) -> Option<CellSize> {
        let largest = self.largest_sixel?;
        Some(CellSize {
            width: largest.width / self.size.columns.min(ITERM2_MAX_CELLS),
            height: largest.height / self.size.rows.min(ITERM2_MAX_CELLS),
        })
    }

    /// The size of a cell, from the largest sixel image. Where xterm limits that, the test images decide.
    fn cell_size_from_sixel(&self) -> Option<CellSize> {
        let largest = self.largest_sixel?;
        let mut cell = self.divide_into_cells(largest);
        if largest.width >= XTERM_LIMIT {
            cell.width = cell_side_that_gives(&self.test_columns)?;
        }
        if largest.height >= XTERM_LIMIT {
            cell.height = cell_side_that_gives(&self.test_rows)?;
        }
        Some(cell)
    }

    /// A second round of questions, if only the test images can tell us the size of a cell.
    fn test_image_questions(&self) -> Option<String> {
        let largest = self.largest_sixel?;
        let is_wide = largest.width >= XTERM_LIMIT;
        let is_tall = largest.height >= XTERM_LIMIT;
        let is_limited = is_wide || is_tall;
        let has_better_answer = self.cell.is_some() || self.window.is_some() || self.is_iterm2;
        if !self.has_sixel || !is_limited || has_better_answer || self.has_used_test_images {
            return None;
        }
        // Mode 8452 makes the cursor stop to the right of an image.
        let mut questions = "\x1b[?8452h".to_string();
        for size in TEST_IMAGE_SIZES {
            let width = if is_wide { size } else { UNMEASURED_SIDE };
            let height = if is_tall { size } else { UNMEASURED_SIDE };
            // Go to the top left corner, draw, and ask where the cursor is.
            questions += &format!("\x1b[H{}\x1b[6n", sixel_image::invisible(width, height));
        }
        questions += "\x1b[?8452l";
        questions += LAST_QUESTION;
        Some(questions)
    }

    /// Takes the cursor's position after a test image. Rows and columns are counted from 1.
    fn receive_cursor_position(&mut self, row: i32, column: i32) {
        if self.has_used_test_images && self.test_rows.len() < TEST_IMAGE_SIZES.len() {
            // The cursor is on the image's last row, and one column past its right side.
            self.test_columns.push(column - 1);
            self.test_rows.push(row);
        }
    }
}

/// The numbers in an answer. For example, `6;20;10t` has 6, 20 and 10.
fn numbers_in(answer: &str) -> Vec<i32> {
    let groups = answer.split(|c: char| !c.is_ascii_digit());
    let numbers = groups.filter_map(|digits| digits.parse::<u16>().ok());
    numbers.map(i32::from).collect()
}

/// The width or height of a cell for which the test images would cover these numbers of cells.
fn cell_side_that_gives(cells_covered: &[i32]) -> Option<i32> {
    CELL_SIDES.into_iter().find(|side| {
        let expected = TEST_IMAGE_SIZES.map(|pixels| (pixels + side - 1) / side);
        cells_covered == expected
    })
}
