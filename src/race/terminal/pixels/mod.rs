//! Shows the framebuffer as real pixels. This file makes the picture; `sixel.rs` and `kitty.rs` each
//! send it to a terminal.

pub mod kitty;
pub mod sixel;

use std::sync::Arc;

use super::grid::Size;
use super::survey::CellSize;
use crate::race::picture::{Bitmap, Framebuffer, Lens, Scene};
use crate::race::rules::{Point, Rect};

/// One frame's picture. It is whole, since frames may be dropped, but shares the part that stays still.
#[derive(Clone)]
pub struct Picture {
    /// The cells that it takes up. Its pixels count from their top left corner.
    pub area: Rect,
    pub cell: CellSize,
    /// The scene with no ships, filled out to whole cells.
    pub backdrop: Arc<Bitmap>,
    /// Each ship's rectangle, cut from the framebuffer.
    pub ships: Vec<Bitmap>,
    /// Pixels to keep clear, because text stands there.
    pub hole: Option<Rect>,
}

impl Picture {
    /// The pixels of some of the screen's cells.
    pub fn pixels_under(&self, cells: Rect) -> Rect {
        let CellSize { width, height } = self.cell;
        Rect::new(
            (cells.left - self.area.left) * width,
            (cells.top - self.area.top) * height,
            cells.width() * width,
            cells.height() * height,
        )
    }

    /// Whether this differs from another picture by no more than its ships.
    fn continues(&self, old: &Picture) -> bool {
        Arc::ptr_eq(&self.backdrop, &old.backdrop) && self.hole == old.hole
    }

    /// The sequence that moves the cursor to the cell that a rectangle starts in.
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
    lens: Lens,
    empty: Picture,
}

impl PixelView {
    /// Shows the whole framebuffer if there is room. If not, it crops to the focus before it shrinks.
    pub fn new(scene: &Scene, room: Size, cell: CellSize) -> PixelView {
        let (width, height) = (room.columns * cell.width, room.rows * cell.height);
        let is_roomy = Rect::new(0, 0, width, height).contains(Framebuffer::ALL);
        let lens = Lens::fitting(
            if is_roomy {
                Framebuffer::ALL
            } else {
                scene.focus
            },
            width,
            height,
        );
        let padded = cell.widen(lens.picture);
        let (columns, rows) = (padded.width() / cell.width, padded.height() / cell.height);
        let mut backdrop = Bitmap::black(padded);
        backdrop.paste(&lens.cut(&scene.background, Framebuffer::ALL));
        let empty = Picture {
            area: Rect::new(
                (room.columns - columns) / 2,
                (room.rows - rows) / 2,
                columns,
                rows,
            ),
            cell,
            backdrop: Arc::new(backdrop),
            ships: Vec::new(),
            hole: None,
        };
        PixelView { lens, empty }
    }

    /// The scene as it is now.
    pub fn draw(&self, scene: &Scene) -> Picture {
        Picture {
            ships: scene
                .ships
                .iter()
                .map(|ship| self.lens.cut(&scene.frame, ship.rect))
                .collect(),
            ..self.empty.clone()
        }
    }
}
