//! Asks the terminal whether it can show images, and how large its cells are. Every terminal answers
//! the last question, so that answer marks the end, and the rest may be ignored.

use std::ops::RangeInclusive;

use super::grid::Size;
use super::pixels::{kitty, sixel};
use super::view::Display;
use crate::race::rules::Rect;

/// The size of a cell, of the window, and of the largest sixel image.
const SIZE_QUESTIONS: &str = "\x1b[16t\x1b[14t\x1b[?2;1;0S";
/// "Primary device attributes". A 4 in the answer means sixel.
const LAST_QUESTION: &str = "\x1b[c";
/// xterm may answer only about sixel, and never gives more than this, however large its window.
const XTERM_LIMIT: i32 = 1000;
/// We then draw invisible images of these sizes, and see how far each moves the cursor. One alone
/// could not tell a cell of 32 pixels from one of 33.
const RULERS: [i32; 5] = [960, 945, 930, 915, 900];
const CELL_SIDES: RangeInclusive<i32> = 2..=200;

/// The pixels in a character cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize {
    pub width: i32,
    pub height: i32,
}

impl CellSize {
    /// For a terminal that does not say.
    pub const GUESS: CellSize = CellSize {
        width: 8,
        height: 16,
    };

    /// Grows a rectangle of pixels to whole cells.
    pub fn widen(self, rect: Rect) -> Rect {
        let up = |pixels: i32, cell: i32| (pixels + cell - 1) / cell * cell;
        Rect {
            left: rect.left - rect.left % self.width,
            top: rect.top - rect.top % self.height,
            right: up(rect.right, self.width),
            bottom: up(rect.bottom, self.height),
        }
    }
}

/// One round of questions, and the answers so far. Pairs are across and down.
#[derive(Default)]
pub struct Survey {
    has_kitty: bool,
    has_sixel: bool,
    cell: Option<[i32; 2]>,
    window: Option<[i32; 2]>,
    sixel_area: Option<[i32; 2]>,
    /// The cells that each ruler covered.
    covered: Vec<[i32; 2]>,
    has_used_ruler: bool,
}

/// What follows from an answer.
#[derive(Debug, PartialEq)]
pub enum Next {
    Wait,
    Ask(String),
    Done,
}

impl Survey {
    /// The questions to begin with.
    pub fn questions(about_kitty: bool) -> String {
        [
            if about_kitty { kitty::QUESTION } else { "" },
            SIZE_QUESTIONS,
            LAST_QUESTION,
        ]
        .concat()
    }

    /// Takes an answer, without its `ESC [` or `ESC _`.
    pub fn hear(&mut self, answer: &str) -> Next {
        self.has_kitty |= answer == kitty::YES;
        let numbers = answer
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<u16>().ok());
        match (
            answer.chars().last(),
            &numbers.map(i32::from).collect::<Vec<_>>()[..],
        ) {
            (Some('t'), &[6, down, across]) => self.cell = Some([across, down]),
            (Some('t'), &[4, down, across]) => self.window = Some([across, down]),
            (Some('S'), &[2, 0, across, down]) => self.sixel_area = Some([across, down]),
            // The cursor, counted from 1, stops just right of a ruler and on its last row.
            (Some('R'), &[row, column])
                if self.has_used_ruler && self.covered.len() < RULERS.len() =>
            {
                self.covered.push([column - 1, row])
            }
            (Some('c'), features) => {
                self.has_sixel = features.iter().skip(1).any(|&feature| feature == 4);
                return self.ruler().map_or(Next::Done, Next::Ask);
            }
            _ => {}
        }
        Next::Wait
    }

    /// Whether the terminal has said that it can show a display.
    pub fn confirms(&self, display: Display) -> bool {
        match display {
            Display::Kitty => self.has_kitty,
            Display::Sixel => self.has_sixel,
            Display::Cells | Display::Ascii => true,
        }
    }

    /// The best way to show pixels here, if there is one.
    pub fn display(&self, size: Size) -> Option<Display> {
        self.cell_size(size)?;
        [Display::Kitty, Display::Sixel]
            .into_iter()
            .find(|&display| self.confirms(display))
    }

    /// The size of a cell, from the first answer that makes sense.
    pub fn cell_size(&self, size: Size) -> Option<CellSize> {
        let per_cell = |[across, down]: [i32; 2]| [across / size.columns, down / size.rows];
        let by_ruler = |axis: usize| {
            let covered = || self.covered.iter().map(|cells| cells[axis]);
            let fits = |side: &i32| covered().eq(RULERS.map(|length| (length + side - 1) / side));
            CELL_SIDES.into_iter().find(fits).unwrap_or(0)
        };
        let by_sixel = self.sixel_area.map(|area| {
            [0, 1].map(|axis| {
                if area[axis] < XTERM_LIMIT {
                    per_cell(area)[axis]
                } else {
                    by_ruler(axis)
                }
            })
        });
        let candidates = [self.cell, self.window.map(per_cell), by_sixel]
            .into_iter()
            .flatten();
        candidates
            .map(|[width, height]| CellSize { width, height })
            .find(|cell| CELL_SIDES.contains(&cell.width) && CELL_SIDES.contains(&cell.height))
    }

    /// A second round of questions, if only the ruler can tell the size of a cell.
    fn ruler(&mut self) -> Option<String> {
        let is_needed =
            self.has_sixel && self.cell.or(self.window).is_none() && !self.has_used_ruler;
        let area = self
            .sixel_area
            .filter(|area| is_needed && area.iter().any(|&side| side >= XTERM_LIMIT))?;
        self.has_used_ruler = true;
        // Mode 8452 leaves the cursor to the right of an image, and `6n` asks where it is.
        let measure = |length| {
            let [width, height] = area.map(|side| if side >= XTERM_LIMIT { length } else { 6 });
            format!("\x1b[H{}\x1b[6n", sixel::invisible(width, height))
        };
        Some(format!(
            "\x1b[?8452h{}\x1b[?8452l{LAST_QUESTION}",
            RULERS.map(measure).concat()
        ))
    }
}
