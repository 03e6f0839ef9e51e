//! Part 1: one ship, spinning at a given rate.

use std::time::Instant;

use super::stage::{self, DIM};
use crate::common::stop::Stop;
use crate::race::picture::{Scene, ShipImages};
use crate::race::rules::{Heading, Point};
use crate::race::terminal::{Size, Terminal, View};

const CENTRE: Point = Point::new(425, 325);

/// Spins until the user quits. The image comes from the clock, so a dropped frame does not slow it.
pub fn run(mut terminal: Terminal, ship: &ShipImages, rpm: f64) -> Result<(), Stop> {
    let mut scene = Scene::close_up(CENTRE);
    let mut view = View::new(Size::new(0, 1));
    let start = Instant::now();
    loop {
        terminal.tick()?;
        let size = terminal.screen.size;
        if !stage::fits(size) {
            terminal.show(stage::too_small(size), &scene.frame);
            continue;
        }
        let heading = heading_after(start.elapsed().as_secs_f64(), rpm);
        scene.draw([(ship, CENTRE, heading)]);
        let mut frame = view.draw(&scene, terminal.screen);
        let caption = format!(
            "{} at {rpm} rpm   {:3}   P picture   Q quit",
            ship.name,
            heading.name()
        );
        frame.grid.write(
            Point::new((size.columns - caption.len() as i32) / 2, size.rows - 1),
            &caption,
            DIM,
        );
        terminal.show(frame, &scene.frame);
    }
}

/// The heading after some seconds of spinning.
fn heading_after(seconds: f64, rpm: f64) -> Heading {
    Heading::NORTH.turned((seconds * rpm / 60.0 * Heading::COUNT as f64) as i64)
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
