//! Shows the framebuffer as real pixels. This file prepares the picture, and `sixel.rs` or `kitty.rs`
//! encodes it for the terminal.

pub mod kitty;
pub mod sixel;

use std::sync::Arc;

use super::grid::Size;
use super::screen_info::CellSize;
use crate::race::picture::{Bitmap, Framebuffer, Scaler, Scene};
use crate::race::rules::{Point, Rect};

/// The picture in one frame. Any frame may be dropped, so each holds a complete picture. That is
/// cheap, because all frames share one background.
#[derive(Clone)]
pub struct PixelFrame {
    /// The cells that it covers. Pixel positions are measured from their top left corner.
    pub area: Rect,
    pub cell: CellSize,
    /// The scene with no ships, padded with black to fill whole cells.
    pub background: Arc<Bitmap>,
    /// Each ship's rectangle, copied from the framebuffer.
    pub ships: Vec<Bitmap>,
    /// Pixels that must not be drawn, because there is text there.
    pub text_area: Option<Rect>,
}

impl PixelFrame {
    /// Converts a rectangle of the screen's cells to pixels of this picture.
    pub fn pixels_under(&self, cells: Rect) -> Rect {
        let CellSize { width, height } = self.cell;
        Rect::new(
            (cells.left - self.area.left) * width,
            (cells.top - self.area.top) * height,
            cells.width() * width,
            cells.height() * height,
        )
    }

    /// Whether only the ships can differ between this picture and another.
    fn has_same_background(&self, old: &PixelFrame) -> bool {
        Arc::ptr_eq(&self.background, &old.background) && self.text_area == old.text_area
    }

    /// The escape sequence that moves the cursor to the cell that holds a rectangle's top left corner.
    fn cursor_to(&self, rect: Rect) -> String {
        let cell = Point::new(
            self.area.left + rect.left / self.cell.width,
            self.area.top + rect.top / self.cell.height,
        );
        format!("\x1b[{};{}H", cell.y + 1, cell.x + 1)
    }
}

/// One scene, fitted to one size of screen.
pub struct PixelView {
    scaler: Scaler,
    without_ships: PixelFrame,
}

impl PixelView {
    /// Shows the whole framebuffer if it fits. If not, it shows only the focus, scaled down if necessary.
    pub fn new(scene: &Scene, available: Size, cell: CellSize) -> PixelView {
        let width = available.columns * cell.width;
        let height = available.rows * cell.height;
        let has_room_for_all = width >= Framebuffer::WIDTH && height >= Framebuffer::HEIGHT;
        let source = if has_room_for_all {
            Framebuffer::ALL
        } else {
            scene.focus
        };
        let scaler = Scaler::fitting(source, width, height);

        let padded = cell.round_out(scaler.target);
        let mut background = Bitmap::black(padded);
        background.paste(&scaler.copy(&scene.background, Framebuffer::ALL));
        let size = Size::new(padded.width() / cell.width, padded.height() / cell.height);
        let without_ships = PixelFrame {
            area: available.centre(size),
            cell,
            background: Arc::new(background),
            ships: Vec::new(),
            text_area: None,
        };
        PixelView {
            scaler,
            without_ships,
        }
    }

    /// The scene as it is now.
    pub fn draw(&self, scene: &Scene) -> PixelFrame {
        let mut picture = self.without_ships.clone();
        for ship in &scene.ships {
            picture
                .ships
                .push(self.scaler.copy(&scene.framebuffer, ship.rect));
        }
        picture
    }
}
