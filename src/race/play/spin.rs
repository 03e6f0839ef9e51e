//! Part 1: one ship, spinning at a given rate.

use std::time::Instant;

use crate::common::stop::Stop;
use crate::race::picture::ShipImages;
use crate::race::rules::Heading;
use crate::race::terminal::{Key, Terminal};

/// Spins a ship at `rpm` turns a minute, until the user quits. `draw` shows the ship's image for a
/// heading, with a line of text under it.
pub fn run(
    mut terminal: Terminal,
    ship: &ShipImages,
    rpm: f64,
    mut draw: impl FnMut(Heading, &str, &mut Terminal),
) -> Result<(), Stop> {
    let start = Instant::now();
    loop {
        let keys = terminal.wait_for_tick()?;
        if keys.contains(&Key::Quit) || keys.contains(&Key::Escape) {
            return Ok(());
        }
        // The heading comes from the clock, so the rate stays right even if frames are dropped.
        let heading = heading_after(start.elapsed().as_secs_f64(), rpm);
        let (name, direction) = (&ship.name, heading.name());
        let footer = format!("{name} at {rpm} rpm   {direction:3}   P picture   Q quit");
        draw(heading, &footer, &mut terminal);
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
