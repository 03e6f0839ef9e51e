//! The picture in one frame, as a grid of tiles, and the view that keeps those tiles up to date.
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

use crate::race::picture::{Framebuffer, Scene};
use crate::race::rules::Rect;
use crate::race::terminal::bitmap::{Bitmap, Scaler};
use crate::race::terminal::grid::Size;
use crate::race::terminal::screen_info::CellSize;

/// A tile is this many pixels wide and high, rounded up to whole cells.
const TILE_SIDE: i32 = 64;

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

/// One scene, fitted to one size of screen.
pub struct PixelView {
    scaler: Scaler,
    picture: PixelFrame,
}

impl PixelView {
    /// Shows the whole framebuffer, scaled down if it does not fit.
    pub fn new(scene: &Scene, available: Size, cell: CellSize) -> PixelView {
        let scaler = Scaler::fitting(
            Framebuffer::ALL,
            available.columns * cell.width,
            available.rows * cell.height,
        );
        let padded = cell.round_out(scaler.target);
        let size = Size::new(padded.width() / cell.width, padded.height() / cell.height);
        let mut background = Bitmap::black(padded);
        background.paste(&scaler.copy(&scene.background, Framebuffer::ALL));
        let current = scaler.copy(&scene.framebuffer, Framebuffer::ALL);
        let picture = PixelFrame {
            area: available.centre(size),
            cell,
            background: Arc::new(background),
            tiles: cut_into_tiles(&current, cell),
        };
        PixelView { scaler, picture }
    }

    /// The scene as it is now. Call this after every repaint, or that repaint's changes are missed.
    pub fn draw(&mut self, scene: &Scene) -> PixelFrame {
        let mut changed = Vec::new();
        for &rect in &scene.changed {
            changed.push(self.scaler.to_target(rect));
        }
        for tile in &mut self.picture.tiles {
            // Changes often overlap. With one rectangle around them, no pixel is scaled twice.
            let parts = changed
                .iter()
                .filter_map(|rect| rect.intersection(tile.rect));
            if let Some(part) = parts.reduce(Rect::union) {
                // If an earlier frame still has this tile, `make_mut` gives us a new copy to change.
                Arc::make_mut(tile).paste(&self.scaler.render(&scene.framebuffer, part));
            }
        }
        self.picture.clone()
    }
}

/// Cuts a picture into tiles of whole cells. Those at the right and the bottom may be smaller.
fn cut_into_tiles(picture: &Bitmap, cell: CellSize) -> Vec<Arc<Bitmap>> {
    let padded = cell.round_out(picture.rect);
    let full_tile = cell.round_out(Rect::new(0, 0, TILE_SIDE, TILE_SIDE));
    let mut tiles = Vec::new();
    for top in (0..padded.bottom).step_by(full_tile.height() as usize) {
        for left in (0..padded.right).step_by(full_tile.width() as usize) {
            let width = full_tile.width().min(padded.right - left);
            let height = full_tile.height().min(padded.bottom - top);
            let mut tile = Bitmap::black(Rect::new(left, top, width, height));
            tile.paste(picture);
            tiles.push(Arc::new(tile));
        }
    }
    tiles
}
