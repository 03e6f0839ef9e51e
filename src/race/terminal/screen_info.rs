//! What we know about the terminal's screen: its size, its cells, and how it shows pictures.

use std::str::FromStr;

use super::grid::Size;
use crate::race::rules::Rect;

/// Everything that a view needs to know about the terminal.
#[derive(Clone, Copy, PartialEq)]
pub struct ScreenInfo {
    pub display: DisplayMode,
    pub size: Size,
    pub cell: CellSize,
    /// How many resizes there have been. Each may damage the picture, even if the size ends up the same.
    pub resizes: u32,
}

/// The ways to show the framebuffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DisplayMode {
    /// Real pixels, in kitty's graphics protocol.
    Kitty,
    /// Real pixels, in the older sixel format.
    Sixel,
    /// Coloured block characters.
    Cells,
    /// Plain characters, with no colour.
    Ascii,
}

impl DisplayMode {
    /// Whether it shows real pixels.
    pub fn has_pixels(self) -> bool {
        matches!(self, DisplayMode::Kitty | DisplayMode::Sixel)
    }
}

impl FromStr for DisplayMode {
    type Err = ();

    fn from_str(name: &str) -> Result<DisplayMode, ()> {
        match name {
            "kitty" => Ok(DisplayMode::Kitty),
            "sixel" => Ok(DisplayMode::Sixel),
            "cells" => Ok(DisplayMode::Cells),
            "ascii" => Ok(DisplayMode::Ascii),
            _ => Err(()),
        }
    }
}

/// The size of one character cell, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize {
    pub width: i32,
    pub height: i32,
}

impl CellSize {
    /// The size to assume if the terminal does not tell us.
    pub const GUESS: CellSize = CellSize {
        width: 8,
        height: 16,
    };

    /// Grows a rectangle of pixels until it covers whole cells.
    pub fn round_out(self, rect: Rect) -> Rect {
        let round_up = |pixels: i32, cell: i32| (pixels + cell - 1) / cell * cell;
        Rect {
            left: rect.left - rect.left % self.width,
            top: rect.top - rect.top % self.height,
            right: round_up(rect.right, self.width),
            bottom: round_up(rect.bottom, self.height),
        }
    }
}
