//! Part 1: one ship, spinning at a given rate.

use std::time::Instant;

use super::race_screen::{self, FOOTER_MARGIN};
use crate::common::stop::Stop;
use crate::race::picture::ShipImages;
use crate::race::picture::decoration::SpinPicture;
use crate::race::rules::Heading;
use crate::race::terminal::{Key, Terminal, View};

/// Spins a ship at `rpm` turns a minute, until the user quits.
pub fn run(mut terminal: Terminal, ship: &ShipImages, rpm: f64) -> Result<(), Stop> {
    let mut screen = SpinScreen::new(ship);
    let start = Instant::now();
    loop {
        let keys = terminal.wait_for_tick()?;
        if keys.contains(&Key::Quit) || keys.contains(&Key::Escape) {
            return Ok(());
        }
        // The heading comes from the clock, so the rate stays right even if frames are dropped.
        let heading = heading_after(start.elapsed().as_secs_f64(), rpm);
        let footer = format!(
            "{} at {rpm} rpm   {:3}   P picture   Q quit",
            ship.name,
            heading.name()
        );
        screen.draw(heading, &footer, &mut terminal);
    }
}

/// Draws one ship by itself.
pub struct SpinScreen {
    picture: SpinPicture,
    view: View,
}

impl SpinScreen {
    /// A screen for this ship.
    pub fn new(ship: &ShipImages) -> SpinScreen {
        SpinScreen {
            picture: SpinPicture::new(ship.clone()),
            view: View::new(FOOTER_MARGIN),
        }
    }

    /// Shows the ship's image for a heading, with a line of text under it.
    pub fn draw(&mut self, heading: Heading, footer: &str, terminal: &mut Terminal) {
        self.picture.draw(heading);
        let (scene, screen) = (&self.picture.scene, terminal.screen);
        if !race_screen::fits(screen.size) {
            terminal.show(
                race_screen::too_small_message(screen.size),
                &scene.framebuffer,
            );
            return;
        }
        let mut frame = self.view.draw(scene, screen);
        race_screen::write_footer(&mut frame, screen.size.rows - 1, footer);
        terminal.show(frame, &scene.framebuffer);
    }
}

/// The heading after some seconds of spinning.
fn heading_after(seconds: f64, rpm: f64) -> Heading {
    let turns = seconds * rpm / 60.0;
    Heading::NORTH.turned((turns * Heading::COUNT as f64) as i64)
}

#[cfg(test)]
mod tests {
    use super::heading_after;

    #[test]
    fn the_rate_is_in_turns_a_minute_either_way() {
        for (seconds, rpm, heading) in [
            (0.125, 30.0, "NNE"),
            (0.5, 30.0, "E"),
            (60.0, 7.0, "N"),
            (0.25, -60.0, "W"),
        ] {
            assert_eq!(heading_after(seconds, rpm).name(), heading);
        }
    }
}
