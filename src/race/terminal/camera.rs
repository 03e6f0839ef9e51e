//! The P key: saves the framebuffer as a PPM file, and says so on the bottom row.

use std::path::Path;

use super::grid::Grid;
use crate::common::text::visible;
use crate::common::user_files;
use crate::race::picture::Framebuffer;
use crate::race::rules::{Point, TICKS_PER_SECOND};

const MESSAGE_FRAMES: u32 = 2 * TICKS_PER_SECOND;
/// A picture is 1.6 MB, so a held key takes only two a second.
const RELOAD_FRAMES: u32 = TICKS_PER_SECOND / 2;

/// Whether a picture is wanted, and how the last one went.
#[derive(Default)]
pub struct Camera {
    pub is_pressed: bool,
    message: String,
    frames_left: u32,
}

impl Camera {
    /// Looks at a frame that is about to be shown, and saves it if that was asked for.
    pub fn see(&mut self, framebuffer: &Framebuffer, grid: &mut Grid) {
        if std::mem::take(&mut self.is_pressed)
            && self.frames_left + RELOAD_FRAMES <= MESSAGE_FRAMES
        {
            let file = user_files::unused_name(Path::new("race.ppm"));
            self.message = match framebuffer.save(&file) {
                Ok(()) => format!("Saved {}", file.display()),
                Err(error) => format!("Cannot save {}: {error}", file.display()),
            };
            self.frames_left = MESSAGE_FRAMES;
        }
        if self.frames_left > 0 {
            self.frames_left -= 1;
            let Grid { size, .. } = *grid;
            let line = format!("{:^1$}", visible(&self.message), size.columns as usize);
            grid.write(Point::new(0, size.rows - 1), &line, [255; 3]);
        }
    }
}
