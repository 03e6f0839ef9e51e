//! Shows the framebuffer with characters, for terminals that cannot show images.
//!
//! In a window of 80 by 24, one character cell has to show about 12 by 24 pixels. Averaging them
//! would blur everything. `backdrop.rs` has the background. For a sprite, we split each cell into four
//! quarters, pick one colour for each (`sampling.rs`), and find the block character that looks most like
//! them (`quadrants.rs`).
//!
//! ```text
//! the quarters       the cell
//! red    black
//! red    red         '▙' in red on black
//! ```
//!
//! A ship is still only four cells long, too small to show its heading. So we also draw a dotted
//! line ahead of it, in braille characters, which have 2 by 4 dots in a cell.

use std::ops::Range;

use super::backdrop::{self, Layout, WHOLE};
use super::grid::{Cell, ColourDepth, Grid, Margin, Size, colour_distance};
use super::quadrants;
use super::sampling::{ascii_character, effect_colour, ship_colour, spark};
use crate::race::picture::{BLACK, Colour, Scene, Sprite, SpriteKind};
use crate::race::rules::{Heading, Point, Rect, UNIT};

/// How braille splits a cell.
const DOTS: Size = Size::new(2, 4);

/// The braille characters. The first has no dots, and each dot adds one bit to its code.
const BRAILLE: Range<char> = '\u{2800}'..'\u{2900}';
/// The bit for each dot, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The ASCII characters that look most like a dot in each of those rows.
const ASCII_DOTS: [char; 4] = ['\'', '-', '-', '.'];

// The heading line, in pixels from the ship's centre. ASCII is less exact, so its line is longer.
const LINE_START: i32 = 34;
const LINE_END: i32 = 70;
const ASCII_LINE_END: i32 = 100;
const DOT_SPACING: usize = 6;

/// One scene, fitted to one size of screen.
pub struct CellView {
    is_ascii: bool,
    pub layout: Layout,
    /// The screen with no sprites.
    backdrop: Grid,
    /// The screen as it was last drawn, without the dotted lines.
    picture: Grid,
}

impl CellView {
    /// Fits a scene into the middle of the screen, and leaves `margin` free around it.
    pub fn new(depth: ColourDepth, scene: &Scene, screen: Size, margin: Margin) -> CellView {
        let focus = scene.focus;
        let border = if scene.track.is_some() { 2 } else { 0 };
        let available = Size::new(
            screen.columns - border,
            screen.rows - border - margin.above - margin.below,
        );
        // A cell is a little over twice as tall as it is wide, so a square needs 11 columns for 5 rows.
        let columns_at_full_height = available.rows * 11 * focus.width() / (5 * focus.height());
        let columns = available.columns.min(columns_at_full_height).max(1);
        let rows = (columns * 5 * focus.height() / (11 * focus.width()) + 1)
            .clamp(1, available.rows.max(1));
        let centred = available.centre(Size::new(columns, rows));
        let left = centred.left + border / 2;
        let top = centred.top + border / 2 + margin.above;
        let area = Rect::new(left, top, columns, rows);

        let layout = Layout { focus, area };
        let backdrop = backdrop::draw(scene, layout, screen, depth);
        let mut view = CellView {
            is_ascii: depth == ColourDepth::None,
            layout,
            picture: backdrop.clone(),
            backdrop,
        };
        for sprite in &scene.sprites {
            view.draw_cells_over(scene, sprite.rect);
        }
        view
    }

    /// The scene as it is now. Only the cells over the scene's last changes are computed again.
    pub fn draw(&mut self, scene: &Scene) -> Grid {
        for &rect in &scene.changed {
            self.draw_cells_over(scene, rect);
        }
        let mut grid = self.picture.clone();
        for sprite in &scene.sprites {
            if let SpriteKind::Ship { heading, colour } = sprite.kind {
                self.draw_heading_line(&mut grid, sprite.centre(), heading, colour);
            }
        }
        grid
    }

    /// Computes the cells that show a rectangle of pixels.
    fn draw_cells_over(&mut self, scene: &Scene, pixels: Rect) {
        let layout = self.layout;
        let first = layout.part_at(Point::new(pixels.left, pixels.top), WHOLE);
        let last = layout.part_at(Point::new(pixels.right, pixels.bottom), WHOLE);
        // Rounding can put a pixel in the next cell, so take one more on the right and below.
        let cells = Rect::new(first.x, first.y, last.x - first.x + 2, last.y - first.y + 2);
        let Some(cells) = cells.intersection(layout.area) else {
            return;
        };
        for at in cells.points() {
            if let Some(&mut behind) = self.backdrop.cell(at) {
                let new_cell = self.with_sprites(scene, at, behind);
                if let Some(cell) = self.picture.cell(at) {
                    *cell = new_cell;
                }
            }
        }
    }

    /// A cell of the backdrop, with any sprites that are in front of it.
    fn with_sprites(&self, scene: &Scene, at: Point, behind: Cell) -> Cell {
        let pixels = self.layout.pixels_of(at, WHOLE);
        let is_here =
            |sprite: &Sprite| sprite.kind != SpriteKind::Detail && sprite.rect.overlaps(pixels);
        if !scene.sprites.iter().any(is_here) {
            return behind;
        }
        if self.is_ascii {
            let glyph = ascii_character(scene, pixels).unwrap_or(behind.glyph);
            return Cell { glyph, ..behind };
        }
        let quarters = self.layout.quarters_of(at);
        let mut colours = quarters.map(|quarter| ship_colour(scene, quarter));
        // A cell has only two colours, so an effect in a ship's cell could hide the ship.
        if colours == [None; 4] {
            colours = quarters.map(|quarter| effect_colour(scene, quarter));
        }
        if colours != [None; 4] {
            quadrants::best_cell(colours.map(|colour| colour.unwrap_or(behind.background)))
        } else if let Some((glyph, foreground)) = spark(scene, pixels) {
            Cell::new(glyph, foreground, behind.background)
        } else {
            behind
        }
    }

    /// Draws a line of dots ahead of a ship.
    fn draw_heading_line(&self, grid: &mut Grid, centre: Point, heading: Heading, colour: Colour) {
        let is_ascii = self.is_ascii;
        let end = if is_ascii { ASCII_LINE_END } else { LINE_END };
        let direction = heading.direction();
        for distance in (LINE_START..=end).step_by(DOT_SPACING) {
            let x = centre.x + direction.x * distance / UNIT;
            let y = centre.y + direction.y * distance / UNIT;
            let dot = self.layout.part_at(Point::new(x, y), DOTS);
            let at = Point::new(dot.x.div_euclid(DOTS.columns), dot.y.div_euclid(DOTS.rows));
            let is_in_picture = self.layout.area.contains_point(at);
            let Some(cell) = grid.cell(at).filter(|_| is_in_picture) else {
                continue;
            };
            let column = (dot.x % DOTS.columns) as usize;
            let row = (dot.y % DOTS.rows) as usize;
            if !is_ascii {
                add_braille_dot(cell, BRAILLE_BITS[row][column], colour);
            } else if matches!(cell.glyph, ' ' | ':' | '<' | '>' | '^' | 'v') {
                // A dot may cover space or a wall, but not a ship or the start line.
                cell.glyph = ASCII_DOTS[row];
            }
        }
    }
}

/// Adds a dot to a cell, unless the cell already needs its foreground colour for a block.
fn add_braille_dot(cell: &mut Cell, bit: u32, colour: Colour) {
    // A dot may cover a star or an arrow.
    if matches!(cell.glyph, ' ' | '·' | '<' | '>' | '^' | 'v') {
        cell.glyph = BRAILLE.start;
    }
    if BRAILLE.contains(&cell.glyph) {
        cell.glyph = char::from_u32(u32::from(cell.glyph) | bit).unwrap_or(cell.glyph);
        let mid_grey = [128; 3];
        let is_bright = colour_distance(cell.background, BLACK) > colour_distance(mid_grey, BLACK);
        cell.foreground = if is_bright { BLACK } else { colour };
    }
}
