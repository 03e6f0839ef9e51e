//! Lays out a race on the screen.
//!
//! ```text
//! +--------------------------+  P1's panel
//! |  the picture             |
//! |        [ notice ]        |  P2's panel
//! +--------------------------+
//! the footer
//! ```

use super::colours::{DIM_TEXT, NORMAL_TEXT};
use super::panel::{self, Panel, Pilot};
use crate::race::picture::{Scene, ShipImages, WHITE};
use crate::race::rules::{Arena, Point, Race, Rect, Score, Seat};
use crate::race::terminal::{Frame, Grid, Size, Terminal, View};

const MIN_SIZE: Size = Size::new(64, 20);
/// The columns for the panels, and the row for the footer.
const MARGIN: Size = Size::new(panel::WIDTH, 1);

/// Draws races in one arena with one pair of ships.
pub struct RaceScreen {
    pub ships: [ShipImages; 2],
    pilots: [Pilot; 2],
    scene: Scene,
    view: View,
}

/// The text that can change from one frame to the next.
pub struct Captions {
    /// The lines in a box over the picture. With no lines, there is no box.
    pub notice: Vec<String>,
    /// The line under the picture, which lists the keys.
    pub footer: String,
    /// The score for the panels, if this race is part of a match.
    pub score: Option<Score>,
}

impl RaceScreen {
    /// Paints the arena, ready for these ships and pilots, which are given by seat.
    pub fn new(arena: &Arena, ships: [ShipImages; 2], pilots: [Pilot; 2]) -> RaceScreen {
        RaceScreen {
            ships,
            pilots,
            scene: Scene::arena(arena),
            view: View::new(MARGIN),
        }
    }

    /// Draws one state of the race into the framebuffer, and shows it with its text.
    pub fn draw(&mut self, race: &Race, captions: &Captions, terminal: &mut Terminal) {
        let size = terminal.screen.size;
        self.scene.draw_race(&self.ships, race);
        if !fits(size) {
            terminal.show(too_small_message(size), &self.scene.framebuffer);
            return;
        }
        let mut frame = self.view.draw(&self.scene, terminal.screen);
        let area = frame.area;

        // The panels start level with the picture, or higher if they would not fit there. There is
        // an empty row between them, if the screen has one to spare.
        let gap = if size.rows > 2 * panel::HEIGHT + 1 {
            1
        } else {
            0
        };
        let top = area.top.min(size.rows - 1 - 2 * panel::HEIGHT - gap).max(0);
        let mut corner = Point::new(area.right + 1, top);
        for seat in Seat::BOTH {
            let panel = Panel {
                seat,
                images: &self.ships[seat],
                race,
                score: captions.score,
                pilot: self.pilots[seat],
            };
            panel.draw(&mut frame.grid, corner, terminal.bindings());
            corner.y += panel::HEIGHT + gap;
        }
        // The footer goes below both the picture and the panels, but stays on the screen.
        let footer_row = area.bottom.max(corner.y - gap).min(size.rows - 1);
        frame.grid.write(
            Point::new(area.left, footer_row),
            &captions.footer,
            DIM_TEXT,
        );
        draw_notice(&mut frame, &captions.notice);
        terminal.show(frame, &self.scene.framebuffer);
    }
}

/// Whether a screen is large enough to play on.
pub fn fits(size: Size) -> bool {
    size.columns >= MIN_SIZE.columns && size.rows >= MIN_SIZE.rows
}

/// A frame that asks for a larger window.
pub fn too_small_message(size: Size) -> Frame {
    let mut grid = Grid::new(size);
    let needed = format!("It needs {}x{}.", MIN_SIZE.columns, MIN_SIZE.rows);
    grid.write(Point::new(0, 0), "Window too small.", NORMAL_TEXT);
    grid.write(Point::new(0, 1), &needed, NORMAL_TEXT);
    grid.write(Point::new(0, 2), "Ctrl-C quits.", NORMAL_TEXT);
    Frame::text_only(grid)
}

/// Draws lines in a box in the middle of the picture. Every arena has a wall there.
fn draw_notice(frame: &mut Frame, lines: &[String]) {
    let Some(width) = lines.iter().map(|line| line.chars().count()).max() else {
        return;
    };
    // The box has two blank columns on each side, and a blank row above and below.
    let mut rows = vec![""];
    rows.extend(lines.iter().map(String::as_str));
    rows.push("");
    let size = Size::new(width as i32 + 4, rows.len() as i32);
    let area = frame.area;
    let left = (area.left + (area.width() - size.columns) / 2).max(0);
    let top = area.top + (area.height() - size.rows + 1) / 2;
    for (line, y) in rows.iter().zip(top..) {
        frame
            .grid
            .write(Point::new(left, y), &format!("  {line:^width$}  "), WHITE);
    }
    frame.reserve_for_text(Rect::new(left, top, size.columns, size.rows));
}
