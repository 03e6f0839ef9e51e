//! Shows the framebuffer in character cells. At 80 by 24 a ship is only four cells long, so a dotted
//! ray ahead of it shows its heading.

use super::grid::{Cell, Grid, Size, difference};
use super::quadrants;
use super::sampling::{ground_colour, letter, ship_colour};
use super::view::Display;
use crate::race::picture::{Placed, Scene};
use crate::race::rules::{Point, Rect, SPRITE_SIZE, UNIT};

/// The dots of a braille character, by row and column.
const BRAILLE_DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BRAILLE: std::ops::Range<char> = '\u{2800}'..'\u{2900}';

/// One scene, fitted to one size of screen.
pub struct CellView {
    display: Display,
    focus: Rect,
    /// The cells that the picture takes up.
    pub area: Rect,
    /// The screen with no ships, worked out once.
    backdrop: Grid,
}

impl CellView {
    /// Fits a scene into the middle of `room`, which is the top left part of a screen.
    pub fn new(display: Display, scene: &Scene, screen: Size, room: Size) -> CellView {
        let focus = scene.focus;
        // A cell is about twice as tall as it is wide.
        let columns = room
            .columns
            .min(room.rows * 2 * focus.width() / focus.height())
            .max(1);
        let rows = ((columns * focus.height() + focus.width()) / (2 * focus.width()))
            .clamp(1, room.rows.max(1));
        let area = Rect::new(
            (room.columns - columns) / 2,
            (room.rows - rows) / 2,
            columns,
            rows,
        );
        let mut view = CellView {
            display,
            focus,
            area,
            backdrop: Grid::new(screen),
        };
        let mut backdrop = Grid::new(screen);
        view.sample(&mut backdrop, scene, area, &[]);
        view.backdrop = backdrop;
        view
    }

    /// The scene as it is now. Only the cells under the ships are worked out afresh.
    pub fn draw(&self, scene: &Scene) -> Grid {
        let mut grid = self.backdrop.clone();
        for ship in &scene.ships {
            let from = self.part_at(Point::new(ship.rect.left, ship.rect.top), 1, 1);
            let to = self.part_at(Point::new(ship.rect.right, ship.rect.bottom), 1, 1);
            let cells = Rect::new(from.x, from.y, to.x - from.x + 1, to.y - from.y + 1);
            self.sample(&mut grid, scene, cells, &scene.ships);
        }
        // A ship seen close up needs no help to show its heading.
        for ship in scene
            .ships
            .iter()
            .filter(|_| self.focus.width() > 4 * SPRITE_SIZE)
        {
            self.draw_ray(&mut grid, ship);
        }
        grid
    }

    /// Works out some cells from the framebuffer.
    fn sample(&self, grid: &mut Grid, scene: &Scene, cells: Rect, ships: &[Placed]) {
        for at in cells.points().filter(|&at| self.shows(at)) {
            let Some(cell) = grid.cell(at) else { continue };
            let quarter = |x, y| self.pixels_of(Point::new(2 * at.x + x, 2 * at.y + y), 2);
            *cell = match self.display {
                Display::Cells => quadrants::fit([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
                    let pixels = quarter(x, y);
                    ship_colour(scene, pixels, ships)
                        .unwrap_or_else(|| ground_colour(scene, pixels, self.pixels_of(at, 1)))
                })),
                _ => Cell {
                    glyph: letter(scene, self.pixels_of(at, 1), ships),
                    ..Cell::BLANK
                },
            };
        }
    }

    /// Draws dots ahead of a ship, in cells that are one flat colour.
    fn draw_ray(&self, grid: &mut Grid, ship: &Placed) {
        let direction = ship.heading.direction();
        let length = if self.display == Display::Ascii {
            100
        } else {
            70
        };
        for distance in (34..=length).step_by(6) {
            let (x, y) = (direction.x * distance / UNIT, direction.y * distance / UNIT);
            let dot = self.part_at(Point::new(ship.centre.x + x, ship.centre.y + y), 2, 4);
            let at = Point::new(dot.x.div_euclid(2), dot.y.div_euclid(4));
            let Some(cell) = grid.cell(at).filter(|_| self.shows(at)) else {
                continue;
            };
            let (column, row) = (dot.x as usize % 2, dot.y as usize % 4);
            cell.glyph = match (self.display, cell.glyph) {
                (Display::Ascii, ' ' | ':' | '#') => ['\'', '-', '-', '.'][row],
                (Display::Cells, old) if old == ' ' || BRAILLE.contains(&old) => {
                    cell.ink = if difference(cell.paper, [0; 3]) > 128 * 128 * 3 {
                        [0; 3]
                    } else {
                        ship.colour
                    };
                    char::from_u32(u32::from(old.max(BRAILLE.start)) | BRAILLE_DOTS[row][column])
                        .unwrap_or(old)
                }
                (_, old) => old,
            };
        }
    }

    /// Whether a cell is part of the picture.
    fn shows(&self, cell: Point) -> bool {
        self.area.overlaps(Rect::new(cell.x, cell.y, 1, 1))
    }

    /// Where a pixel is on a screen whose cells are each cut into `across` by `down` parts.
    fn part_at(&self, pixel: Point, across: i32, down: i32) -> Point {
        let (area, focus) = (self.area, self.focus);
        Point::new(
            area.left * across
                + ((pixel.x - focus.left) * area.width() * across).div_euclid(focus.width()),
            area.top * down
                + ((pixel.y - focus.top) * area.height() * down).div_euclid(focus.height()),
        )
    }

    /// The pixels, at least one, under a part of a screen whose cells are cut `cuts` ways each way.
    fn pixels_of(&self, part: Point, cuts: i32) -> Rect {
        let (area, focus) = (self.area, self.focus);
        let x = |part: i32| {
            focus.left + (part - area.left * cuts) * focus.width() / (area.width() * cuts)
        };
        let y = |part: i32| {
            focus.top + (part - area.top * cuts) * focus.height() / (area.height() * cuts)
        };
        Rect::new(
            x(part.x),
            y(part.y),
            (x(part.x + 1) - x(part.x)).max(1),
            (y(part.y + 1) - y(part.y)).max(1),
        )
    }
}
