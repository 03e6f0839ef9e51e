//! The picture in one frame, as a grid of tiles.
//!
//! Any frame may be dropped, so each must hold a complete picture. But copying half a million pixels
//! for each frame would be slow. So frames share the tiles that have not changed ("copy on write"):
//!
//! ```text
//! frame 1    A  B  C  D
//! frame 2    A  E  C  D     dropped
//! frame 3    A  E  F  D
//! ```
//!
//! To go from frame 1 to frame 3, an encoder compares four pointers, and then looks only at E and F.

use std::sync::Arc;

use crate::race::rules::Rect;
use crate::race::terminal::bitmap::Bitmap;
use crate::race::terminal::screen_info::CellSize;

/// The scaled framebuffer, padded with black to fill whole cells.
#[derive(Clone)]
pub struct PixelFrame {
    /// The cells that it covers. Pixel positions are measured from their top left corner.
    pub area: Rect,
    pub cell: CellSize,
    /// The scene's background, at the same scale.
    pub background: Arc<Bitmap>,
    /// Row by row. Each covers whole cells, and together they cover the picture.
    pub tiles: Vec<Arc<Bitmap>>,
}

impl PixelFrame {
    /// Whether another frame comes from the same view, and so has the same background and layout.
    pub fn is_from_same_view(&self, other: &PixelFrame) -> bool {
        Arc::ptr_eq(&self.background, &other.background)
    }

    /// The smallest rectangle around the pixels of one tile that differ from an older frame, if any do.
    /// The two frames must come from the same view.
    pub fn change_in_tile(&self, index: usize, old: &PixelFrame) -> Option<Rect> {
        if Arc::ptr_eq(&self.tiles[index], &old.tiles[index]) {
            return None;
        }
        self.tiles[index].difference(&old.tiles[index])
    }

    /// A copy of a rectangle of the picture, which may cross several tiles.
    pub fn copy(&self, rect: Rect) -> Bitmap {
        let mut bitmap = Bitmap::black(rect);
        for tile in &self.tiles {
            bitmap.paste(tile);
        }
        bitmap
    }

    /// The escape sequence that moves the cursor to the cell that holds a rectangle's top left corner.
    pub fn cursor_to(&self, rect: Rect) -> String {
        let column = self.area.left + rect.left / self.cell.width;
        let row = self.area.top + rect.top / self.cell.height;
        format!("\x1b[{};{}H", row + 1, column + 1)
    }
}
