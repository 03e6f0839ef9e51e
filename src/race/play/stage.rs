//! A race on the screen: the picture, the panel beside it, the keys below, and a box over it.

use super::panel;
use crate::race::picture::{Colour, Scene, ShipImages};
use crate::race::rules::{Arena, Point, Race, Rect};
use crate::race::terminal::{Frame, Grid, Size, Terminal, View};

const SMALLEST: Size = Size::new(64, 20);
const SPARE: Size = Size::new(panel::WIDTH, 1);
pub const TEXT: Colour = [215; 3];
pub const DIM: Colour = [138; 3];

/// An arena and two ships, ready to show.
pub struct Stage {
    scene: Scene,
    pub ships: [ShipImages; 2],
    view: View,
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
            view: View::new(SPARE),
        }
    }

    /// Shows one state of the race.
    pub fn show(&mut self, race: &Race, captions: &Captions, terminal: &mut Terminal) {
        let size = terminal.screen.size;
        self.scene.draw_race(&self.ships, race);
        if !fits(size) {
            return terminal.show(too_small(size), &self.scene.frame);
        }
        let mut frame = self.view.draw(&self.scene, terminal.screen);
        let (area, grid) = (frame.area, &mut frame.grid);
        let panel_top = area.top.min(size.rows - 2 * panel::HEIGHT);
        for seat in 0..2 {
            let corner = Point::new(area.right + 1, panel_top + seat as i32 * panel::HEIGHT);
            panel::draw(
                grid,
                corner,
                seat,
                &self.ships[seat],
                &race.ships[seat],
                captions.pilots[seat],
            );
        }
        let footer_row = area
            .bottom
            .max(panel_top + 2 * panel::HEIGHT)
            .min(size.rows - 1);
        grid.write(Point::new(area.left, footer_row), captions.footer, DIM);
        draw_box(&mut frame, &captions.notice);
        terminal.show(frame, &self.scene.frame);
    }
}

/// Whether a screen is large enough to play on.
pub fn fits(size: Size) -> bool {
    size.columns >= SMALLEST.columns && size.rows >= SMALLEST.rows
}

/// A screen that asks for more room.
pub fn too_small(size: Size) -> Frame {
    let mut grid = Grid::new(size);
    let needed = format!("It needs {}x{}.", SMALLEST.columns, SMALLEST.rows);
    for (line, row) in ["Window too small.", &needed, "Q quits."]
        .into_iter()
        .zip(0..)
    {
        grid.write(Point::new(0, row), line, TEXT);
    }
    Frame::text(grid)
}

/// Draws lines in a box in the middle of the picture, where there is a wall in every arena.
fn draw_box(frame: &mut Frame, lines: &[String]) {
    let Some(width) = lines.iter().map(String::len).max() else {
        return;
    };
    let (area, blank) = (frame.area, [String::new()]);
    let (columns, rows) = (width as i32 + 4, lines.len() as i32 + 2);
    let left = (area.left + (area.width() - columns) / 2).max(0);
    let top = area.top + (area.height() - rows + 1) / 2;
    for (line, row) in blank.iter().chain(lines).chain(&blank).zip(top..) {
        frame.grid.write(
            Point::new(left, row),
            &format!("  {line:^width$}  "),
            [255; 3],
        );
    }
    frame.uncover(Rect::new(left, top, columns, rows));
}
