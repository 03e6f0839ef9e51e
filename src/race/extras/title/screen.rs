//! Lays out the title screen: its picture, a menu or a message, and the footer.

use crate::race::extras::art::TitlePicture;
use crate::race::extras::matches::local::LocalSetup;
use crate::race::play::race_screen::{self, FOOTER_MARGIN};
use crate::race::play::text_box::TextBox;
use crate::race::rules::{ARENAS, LAP_CENTRE, Point};
use crate::race::terminal::{Terminal, View};

/// Where the lines of a menu or a message go.
#[derive(Clone, Copy)]
pub enum Place {
    BesideShips,
    Middle,
}

/// Draws the title screen.
pub struct TitleScreen {
    picture: TitlePicture,
    view: View,
}

impl TitleScreen {
    /// A screen that shows the chosen ships and arena.
    pub fn new(setup: &LocalSetup) -> TitleScreen {
        TitleScreen {
            picture: TitlePicture::new(&setup.ships.chosen_images(), &ARENAS[setup.arena]),
            view: View::new(FOOTER_MARGIN),
        }
    }

    /// Changes the ships and the arena that are shown.
    pub fn change(&mut self, setup: &LocalSetup) {
        let ships = setup.ships.chosen_images();
        self.picture.change(&ships, &ARENAS[setup.arena]);
    }

    /// Shows some lines over the picture.
    pub fn draw(&mut self, lines: &[String], place: Place, footer: &str, terminal: &mut Terminal) {
        let centre = match place {
            Place::BesideShips => TitlePicture::MENU_CENTRE,
            Place::Middle => LAP_CENTRE,
        };
        self.picture.draw(lines, centre);
        let (scene, screen) = (&self.picture.scene, terminal.screen);
        if !race_screen::fits(screen.size) {
            let message = race_screen::too_small_message(screen.size);
            terminal.show(message, &scene.framebuffer);
            return;
        }
        let mut frame = self.view.draw(scene, screen);
        let (area, focus) = (frame.area, scene.focus);
        if !screen.display.has_pixels() {
            // The character cell that shows the pixel `centre`.
            let cell = Point::new(
                area.left + (centre.x - focus.left) * area.width() / focus.width(),
                area.top + (centre.y - focus.top) * area.height() / focus.height(),
            );
            let title = " SPACE RACE ";
            TextBox { title, lines }.draw(&mut frame.grid, cell, screen.display);
        }
        race_screen::write_footer(&mut frame, screen.size.rows - 1, footer);
        terminal.show(frame, &scene.framebuffer);
    }
}
