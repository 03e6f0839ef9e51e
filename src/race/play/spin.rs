//! Part 1: one ship, spinning at a given rate.

use std::time::Instant;

use super::race_screen;
use crate::common::stop::Stop;
use crate::race::picture::ShipImages;
use crate::race::picture::decoration::SpinPicture;
use crate::race::rules::Heading;
use crate::race::terminal::{Key, Size, Terminal, View};

/// Spins a ship at `rpm` turns a minute, until the user quits.
pub fn run(mut terminal: Terminal, ship: &ShipImages, rpm: f64) -> Result<(), Stop> {
    let mut picture = SpinPicture::new(ship.clone());
    let mut view = View::new(Size::new(0, 1));
    let start = Instant::now();
    loop {
        let keys = terminal.wait_for_tick()?;
        if keys.contains(&Key::Quit) || keys.contains(&Key::Escape) {
            return Ok(());
        }
        let size = terminal.screen.size;
        if !race_screen::fits(size) {
            let message = race_screen::too_small_message(size);
            terminal.show(message, &picture.scene.framebuffer);
            continue;
        }
        // The heading comes from the clock, so the rate stays right even if frames are dropped.
        let heading = heading_after(start.elapsed().as_secs_f64(), rpm);
        picture.draw(heading);
        let mut frame = view.draw(&picture.scene, terminal.screen);
        let caption = format!(
            "{} at {rpm} rpm   {:3}   P picture   Q quit",
            ship.name,
            heading.name()
        );
        race_screen::write_footer(&mut frame, size.rows - 1, &caption);
        terminal.show(frame, &picture.scene.framebuffer);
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
