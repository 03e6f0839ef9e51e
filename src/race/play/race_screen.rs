//! Lays out a race on the screen. With real pixels, all the text except the footer is in the picture.
//! A picture made of characters cannot show small text, so we add panels and a box for the notice.
//!
//! ```text
//! +--------------------------+  P1's panel
//! |  the picture             |
//! |        [ notice ]        |  P2's panel
//! +--------------------------+
//! the footer
//! ```

use super::colours::{DIM_TEXT, NORMAL_TEXT};
use super::messages;
use super::panel::{self, Panel, Pilot};
use super::text_box::TextBox;
use crate::race::picture::{Caption, Points, RacePainter, ShipImages};
use crate::race::rules::{Arena, Point, Race, Seat};
use crate::race::terminal::{Frame, Grid, KeyBindings, Size, Terminal, View};

const MIN_SIZE: Size = Size::new(64, 20);
/// The columns for the panels, and the row for the footer.
const MARGIN: Size = Size::new(panel::WIDTH, 1);
/// For a screen with no panels: only the row for the footer.
pub const FOOTER_MARGIN: Size = Size::new(0, 1);

/// Draws races in one arena with one pair of ships.
pub struct RaceScreen {
    pub painter: RacePainter,
    pilots: [Pilot; 2],
    view: View,
    /// How many ticks have passed since the race ended.
    ticks_since_end: u32,
}

/// The text that can change from one frame to the next.
pub struct ScreenText {
    /// The lines in a box over the picture. With no lines, there is no box.
    pub notice: Vec<String>,
    /// The line under the picture, which lists the keys.
    pub footer: String,
    pub points: Option<Points>,
}

impl RaceScreen {
    /// Paints the arena, ready for these ships and pilots, which are given by seat.
    pub fn new(arena: &'static Arena, ships: [ShipImages; 2], pilots: [Pilot; 2]) -> RaceScreen {
        RaceScreen {
            painter: RacePainter::new(arena, ships),
            pilots,
            view: View::new(MARGIN),
            ticks_since_end: 0,
        }
    }

    /// Draws one state of the race into the framebuffer, and shows it with its text.
    pub fn draw(&mut self, race: &Race, text: &ScreenText, terminal: &mut Terminal) {
        if race.outcome.is_none() {
            self.ticks_since_end = 0;
        }
        if !terminal.should_skip_frame() {
            self.paint(race, text, terminal.bindings());
            self.show(race, text, terminal);
        }
        if race.outcome.is_some() {
            self.ticks_since_end += 1;
        }
    }

    /// Shows the framebuffer, with the text that is not part of it.
    fn show(&mut self, race: &Race, text: &ScreenText, terminal: &mut Terminal) {
        let (scene, screen) = (&self.painter.scene, terminal.screen);
        if !fits(screen.size) {
            terminal.show(too_small_message(screen.size), &scene.framebuffer);
            return;
        }
        let mut frame = self.view.draw(scene, screen);
        let area = frame.area;
        let mut footer_row = area.bottom;
        if !screen.display.has_pixels() {
            let below_panels = self.draw_panels(&mut frame, race, text, terminal.bindings());
            footer_row = footer_row.max(below_panels).min(screen.size.rows - 1);
            // Every arena has a wall in the middle, so a short notice there hides no ship.
            let centre = Point::new((area.left + area.right) / 2, (area.top + area.bottom) / 2);
            let lines = &text.notice;
            TextBox { title: "", lines }.draw(&mut frame.grid, centre, screen.display);
        }
        write_footer(&mut frame, footer_row, &text.footer);
        terminal.show(frame, &scene.framebuffer);
    }

    /// Draws into the framebuffer.
    fn paint(&mut self, race: &Race, text: &ScreenText, keys: &KeyBindings) {
        let mut caption = Caption {
            notice: text.notice.clone(),
            points: text.points,
            pilots: self.pilots.map(|pilot| pilot.description(keys).join(" ")),
        };
        // The picture already shows these two lines in large letters.
        caption
            .notice
            .retain(|line| line != messages::GO && line != messages::LAST_LAP);
        self.painter.draw(race, self.ticks_since_end, &caption);
    }

    /// Draws both players' panels beside the picture, and returns the first row below them.
    fn draw_panels(
        &self,
        frame: &mut Frame,
        race: &Race,
        text: &ScreenText,
        keys: &KeyBindings,
    ) -> i32 {
        // The panels start level with the picture, or higher if they would not fit there. There is
        // an empty row between them, if the screen has one to spare.
        let rows = frame.grid.size.rows;
        let gap = if rows > 2 * panel::HEIGHT + 1 { 1 } else { 0 };
        let top = frame
            .area
            .top
            .min(rows - 1 - 2 * panel::HEIGHT - gap)
            .max(0);
        let mut corner = Point::new(frame.area.right + 1, top);
        for seat in Seat::BOTH {
            let panel = Panel {
                seat,
                images: &self.painter.ships[seat],
                race,
                points: text.points,
                pilot: self.pilots[seat],
            };
            panel.draw(&mut frame.grid, corner, keys);
            corner.y += panel::HEIGHT + gap;
        }
        corner.y - gap
    }
}

/// Writes the line that lists the keys, centred under the picture as far as the screen allows.
pub fn write_footer(frame: &mut Frame, row: i32, footer: &str) {
    let left = frame.area.left + (frame.area.width() - footer.chars().count() as i32) / 2;
    frame
        .grid
        .write(Point::new(left.max(0), row), footer, DIM_TEXT);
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
