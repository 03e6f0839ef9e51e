//! One frame, and the bytes that turn the last one into it.

use super::grid::{Grid, Inks};
use super::pixels::{Picture, kitty, sixel};
use super::view::Display;
use crate::race::rules::Rect;

/// Terminals that know these show a frame all at once; others ignore them.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
/// This removes images too.
pub const CLEAR: &str = "\x1b[0m\x1b[2J";
/// Covering a window can destroy a patched sixel picture, so a whole one goes about once a second.
const WHOLE_EVERY: u32 = 60;

/// All that is on the screen.
pub struct Frame {
    pub grid: Grid,
    /// The cells that show the framebuffer.
    pub area: Rect,
    pub picture: Option<Picture>,
}

impl Frame {
    /// A frame of text alone.
    pub fn text(grid: Grid) -> Frame {
        Frame {
            grid,
            area: Rect::new(0, 0, 0, 0),
            picture: None,
        }
    }

    /// Keeps the picture off some cells, so that their text shows.
    pub fn uncover(&mut self, cells: Rect) {
        if let Some(picture) = &mut self.picture {
            picture.hole = picture
                .pixels_under(cells)
                .shared_with(picture.backdrop.rect);
        }
    }
}

/// Remembers what the terminal shows, so as to send only what changes.
pub struct Encoder {
    display: Display,
    inks: Inks,
    shown: Option<Frame>,
    frames: u32,
}

impl Encoder {
    /// Knows nothing of what is on the screen.
    pub fn new(display: Display, inks: Inks) -> Encoder {
        Encoder {
            display,
            inks,
            shown: None,
            frames: 0,
        }
    }

    /// What to send to show the next frame: nothing, if it is the same.
    pub fn encode(&mut self, frame: Frame) -> String {
        let is_comparable =
            |old: &Frame| old.grid.size == frame.grid.size && old.area == frame.area;
        let old = self.shown.take().filter(is_comparable);
        let mut text = String::new();
        if old.is_none() && self.display.has_pixels() {
            text += CLEAR;
        }
        // Text wipes out any sixels under it, so it goes first.
        text += &frame
            .grid
            .patch(old.as_ref().map(|old| &old.grid), self.inks);
        let old = old.and_then(|old| old.picture);
        self.frames = (self.frames + 1) % WHOLE_EVERY;
        match (&frame.picture, self.display) {
            (Some(new), Display::Kitty) => text += &kitty::patch(new, old.as_ref()),
            (Some(new), _) => text += &sixel::patch(new, old.as_ref().filter(|_| self.frames > 0)),
            (None, _) => {}
        }
        self.shown = Some(frame);
        if text.is_empty() {
            text
        } else {
            [BEGIN_FRAME, &text, END_FRAME].concat()
        }
    }
}
