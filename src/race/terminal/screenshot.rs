//! The P key: saves the framebuffer as a PPM file, and says so on the bottom row.

use std::path::Path;

use super::grid::Grid;
use crate::common::text::visible;
use crate::common::user_files;
use crate::race::picture::Framebuffer;
use crate::race::rules::TICKS_PER_SECOND;

/// How long the message stays on the screen.
const MESSAGE_FRAMES: u32 = 2 * TICKS_PER_SECOND;
/// Each file is 1.6 MB, so holding the key down saves only two a second.
const MIN_FRAMES_BETWEEN_SAVES: u32 = TICKS_PER_SECOND / 2;

/// Whether a screenshot is wanted, and the message about the last one.
#[derive(Default)]
pub struct Screenshots {
    /// Set this to ask for a screenshot of the next frame.
    pub is_requested: bool,
    message: String,
    message_frames_left: u32,
}

impl Screenshots {
    /// Call this for each frame. It saves a screenshot if one is wanted, and adds any message to `grid`.
    pub fn update(&mut self, framebuffer: &Framebuffer, grid: &mut Grid) {
        let frames_since_save = MESSAGE_FRAMES - self.message_frames_left;
        if self.is_requested && frames_since_save >= MIN_FRAMES_BETWEEN_SAVES {
            let file = user_files::unused_name(Path::new("race.ppm"));
            self.message = match framebuffer.save(&file) {
                Ok(()) => format!("Saved {}", file.display()),
                Err(error) => format!("Cannot save {}: {error}", file.display()),
            };
            self.message_frames_left = MESSAGE_FRAMES;
        }
        self.is_requested = false;
        if self.message_frames_left > 0 {
            self.message_frames_left -= 1;
            grid.write_bottom_row(&visible(&self.message));
        }
    }
}
