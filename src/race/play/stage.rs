//! A race on the screen: the picture, the panel beside it, the keys below, and a box over it.

use super::panel;
use crate::race::picture::{Colour, Scene, ShipImages};
use crate::race::rules::{Arena, Point, Race, Rect};
use crate::race::terminal::{Display, Grid, Size, View};

const SMALLEST: Size = Size::new(64, 20);
const SPARE: Size = Size::new(panel::WIDTH, 1);
pub const TEXT: Colour = [215; 3];
pub const DIM: Colour = [138; 3];

/// An arena and two ships, ready to show.
pub struct Stage {
    scene: Scene,
    ships: [ShipImages; 2],
    /// Made again when the terminal changes size.
    view: Option<View>,
}

/// The words around the picture.
pub struct Captions<'a> {
    /// By seat, who flies the ship, or with which keys.
    pub pilots: [&'a [&'a str]; 2],
    /// The lines of the box, if there is one.
    pub notice: Vec<String>,
    pub footer: &'a str,
}

impl Stage {
    /// Paints an arena for two ships.
    pub fn new(arena: &Arena, ships: [ShipImages; 2]) -> Stage {
        Stage {
            scene: Scene::arena(arena),
            ships,
            view: None,
        }
    }

    /// The whole screen for one state of the race.
    pub fn draw(&mut self, race: &Race, captions: &Captions, display: Display, size: Size) -> Grid {
        if !fits(size) {
            return too_small(size);
        }
        let placings = self.ships.iter().zip(race.ships);
        self.scene
            .draw(placings.map(|(images, ship)| (images, ship.centre(), ship.heading)));
        self.view.take_if(|view| view.screen() != size);
        let view = self
            .view
            .get_or_insert_with(|| View::new(display, &self.scene, size, SPARE));
        let mut grid = view.draw(&self.scene);
        for seat in 0..2 {
            let corner = Point::new(
                view.area.right + 1,
                view.area.top + seat as i32 * panel::HEIGHT,
            );
            panel::draw(
                &mut grid,
                corner,
                seat,
                &self.ships[seat],
                &race.ships[seat],
                captions.pilots[seat],
            );
        }
        grid.write(
            Point::new(
                view.area.left,
                view.area
                    .bottom
                    .max(view.area.top + 2 * panel::HEIGHT)
                    .min(size.rows - 1),
            ),
            captions.footer,
            DIM,
        );
        draw_box(&mut grid, view.area, &captions.notice);
        grid
    }
}

/// Whether a screen is large enough to play on.
pub fn fits(size: Size) -> bool {
    size.columns >= SMALLEST.columns && size.rows >= SMALLEST.rows
}

/// A screen that asks for more room.
pub fn too_small(size: Size) -> Grid {
    let mut grid = Grid::new(size);
    let needed = format!("It needs {}x{}.", SMALLEST.columns, SMALLEST.rows);
    for (line, row) in ["Window too small.", &needed, "Q quits."]
        .into_iter()
        .zip(0..)
    {
        grid.write(Point::new(0, row), line, TEXT);
    }
    grid
}

/// Draws lines in a box in the middle of the picture, where there is a wall in every arena.
fn draw_box(grid: &mut Grid, area: Rect, lines: &[String]) {
    let Some(width) = lines.iter().map(String::len).max() else {
        return;
    };
    let blank = [String::new()];
    let left = area.left + (area.width() - width as i32 - 4) / 2;
    let top = area.top + (area.height() - lines.len() as i32 - 1) / 2;
    for (line, row) in blank.iter().chain(lines).chain(&blank).zip(top..) {
        grid.write(
            Point::new(left.max(0), row),
            &format!("  {line:^width$}  "),
            [255; 3],
        );
    }
}
