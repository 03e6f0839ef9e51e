//! Shows the framebuffer with characters, for terminals that cannot show images.
//!
//! In a window of 80 by 24, one character cell has to show about 12 by 24 pixels. Averaging them
//! would blur everything. So we split each cell into four quarters, pick one colour for each quarter
//! (`sampling.rs`), and find the block character that looks most like them (`quadrants.rs`).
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

use super::grid::{Cell, Grid, Size, colour_distance};
use super::quadrants;
use super::sampling::{ascii_character, background_colour, effect_colour, ship_colour};
use super::screen_info::DisplayMode;
use crate::race::picture::{BLACK, Colour, Scene, SpriteKind};
use crate::race::rules::{Heading, Point, Rect, UNIT};

// Ways to split a cell into parts.
const WHOLE: Size = Size::new(1, 1);
const QUARTERS: Size = Size::new(2, 2);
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
    display: DisplayMode,
    /// The pixels of the framebuffer that are shown.
    focus: Rect,
    /// The cells that show them.
    pub area: Rect,
    /// The screen as it was last drawn, without the dotted lines.
    picture: Grid,
}

impl CellView {
    /// Fits a scene into the middle of `available`, which is the top left part of the screen.
    pub fn new(display: DisplayMode, scene: &Scene, screen: Size, available: Size) -> CellView {
        let focus = scene.focus;
        // A cell is about twice as tall as it is wide, so a square needs twice as many columns as rows.
        let columns_at_full_height = available.rows * 2 * focus.width() / focus.height();
        let columns = available.columns.min(columns_at_full_height).max(1);
        let rounded_rows = (columns * focus.height() + focus.width()) / (2 * focus.width());
        let rows = rounded_rows.clamp(1, available.rows.max(1));
        let area = available.centre(Size::new(columns, rows));

        let mut view = CellView {
            display,
            focus,
            area,
            picture: Grid::new(screen),
        };
        view.draw_cells(scene, area);
        view
    }

    /// The scene as it is now. Only the cells over the scene's last changes are computed again.
    pub fn draw(&mut self, scene: &Scene) -> Grid {
        for rect in &scene.changed {
            let first = self.part_at(Point::new(rect.left, rect.top), WHOLE);
            let last = self.part_at(Point::new(rect.right, rect.bottom), WHOLE);
            let cells = Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1);
            // Rounding can put a pixel in the next cell, so take one more on the right and below.
            self.draw_cells(scene, cells.union(Rect::new(last.x, last.y, 2, 2)));
        }
        let mut grid = self.picture.clone();
        for sprite in &scene.sprites {
            if let SpriteKind::Ship { heading, colour } = sprite.kind {
                self.draw_heading_line(&mut grid, sprite.centre(), heading, colour);
            }
        }
        grid
    }

    /// Computes a rectangle of cells from the scene.
    fn draw_cells(&mut self, scene: &Scene, cells: Rect) {
        let Some(cells) = cells.intersection(self.area) else {
            return;
        };
        for at in cells.points() {
            let new_cell = if self.display == DisplayMode::Cells {
                quadrants::best_cell(self.quarter_colours(scene, at))
            } else {
                Cell {
                    glyph: ascii_character(scene, self.pixels_of(at, WHOLE)),
                    ..Cell::BLANK
                }
            };
            if let Some(cell) = self.picture.cell(at) {
                *cell = new_cell;
            }
        }
    }

    /// The colours of a cell's quarters: top left, top right, bottom left and bottom right.
    fn quarter_colours(&self, scene: &Scene, cell: Point) -> [Colour; 4] {
        let cell_pixels = self.pixels_of(cell, WHOLE);
        let quarters = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| {
            self.pixels_of(Point::new(2 * cell.x + column, 2 * cell.y + row), QUARTERS)
        });
        let mut colours = [None; 4];
        if scene
            .sprites
            .iter()
            .any(|sprite| sprite.rect.overlaps(cell_pixels))
        {
            colours = quarters.map(|pixels| ship_colour(scene, pixels));
            // A cell has only two colours, so an effect in a ship's cell could hide the ship.
            if colours == [None; 4] {
                colours = quarters.map(|pixels| effect_colour(scene, pixels));
            }
        }
        std::array::from_fn(|index| {
            colours[index].unwrap_or_else(|| background_colour(scene, quarters[index], cell_pixels))
        })
    }

    /// Draws a line of dots ahead of a ship.
    fn draw_heading_line(&self, grid: &mut Grid, centre: Point, heading: Heading, colour: Colour) {
        let is_ascii = self.display == DisplayMode::Ascii;
        let end = if is_ascii { ASCII_LINE_END } else { LINE_END };
        let direction = heading.direction();
        for distance in (LINE_START..=end).step_by(DOT_SPACING) {
            let x = centre.x + direction.x * distance / UNIT;
            let y = centre.y + direction.y * distance / UNIT;
            let dot = self.part_at(Point::new(x, y), DOTS);
            let at = Point::new(dot.x.div_euclid(DOTS.columns), dot.y.div_euclid(DOTS.rows));
            let Some(cell) = self.cell_in_picture(grid, at) else {
                continue;
            };
            let column = (dot.x % DOTS.columns) as usize;
            let row = (dot.y % DOTS.rows) as usize;
            if !is_ascii {
                add_braille_dot(cell, BRAILLE_BITS[row][column], colour);
            } else if matches!(cell.glyph, ' ' | ':' | '#') {
                // A dot may cover space or a wall, but not a ship or the start line.
                cell.glyph = ASCII_DOTS[row];
            }
        }
    }

    /// The cell at a position, if that position is inside the picture.
    fn cell_in_picture<'a>(&self, grid: &'a mut Grid, at: Point) -> Option<&'a mut Cell> {
        if self.area.contains_point(at) {
            grid.cell(at)
        } else {
            None
        }
    }

    /// The part of the screen that shows a pixel, when each cell is split into `parts`.
    /// For example, with `QUARTERS`, the result (7, 4) is the top right quarter of cell (3, 2).
    fn part_at(&self, pixel: Point, parts: Size) -> Point {
        let CellView { area, focus, .. } = *self;
        let x = ((pixel.x - focus.left) * area.width() * parts.columns).div_euclid(focus.width());
        let y = ((pixel.y - focus.top) * area.height() * parts.rows).div_euclid(focus.height());
        Point::new(area.left * parts.columns + x, area.top * parts.rows + y)
    }

    /// The reverse of `part_at`: the pixels that one part shows. There is always at least one.
    fn pixels_of(&self, part: Point, parts: Size) -> Rect {
        let top_left = self.first_pixel_of(part, parts);
        let next = self.first_pixel_of(Point::new(part.x + 1, part.y + 1), parts);
        Rect::new(
            top_left.x,
            top_left.y,
            (next.x - top_left.x).max(1),
            (next.y - top_left.y).max(1),
        )
    }

    /// The pixel at the top left corner of a part.
    fn first_pixel_of(&self, part: Point, parts: Size) -> Point {
        let CellView { area, focus, .. } = *self;
        let x =
            (part.x - area.left * parts.columns) * focus.width() / (area.width() * parts.columns);
        let y = (part.y - area.top * parts.rows) * focus.height() / (area.height() * parts.rows);
        Point::new(focus.left + x, focus.top + y)
    }
}

/// Adds a dot to a cell, unless the cell already needs its foreground colour for a block.
fn add_braille_dot(cell: &mut Cell, bit: u32, colour: Colour) {
    if cell.glyph == ' ' {
        cell.glyph = BRAILLE.start;
    }
    if BRAILLE.contains(&cell.glyph) {
        cell.glyph = char::from_u32(u32::from(cell.glyph) | bit).unwrap_or(cell.glyph);
        let mid_grey = [128; 3];
        let is_bright = colour_distance(cell.background, BLACK) > colour_distance(mid_grey, BLACK);
        cell.foreground = if is_bright { BLACK } else { colour };
    }
}
