//! One player's figures, in the spare columns beside the picture.

use super::stage::{DIM, TEXT};
use crate::race::picture::ShipImages;
use crate::race::rules::{LAPS, Point, Ship, TICKS_PER_SECOND};
use crate::race::terminal::Grid;

pub const WIDTH: i32 = 15;
pub const HEIGHT: i32 = 10;

/// Draws a player's name, heading, speed, lap and times, and then the lines about their keys.
pub fn draw(
    grid: &mut Grid,
    corner: Point,
    seat: usize,
    images: &ShipImages,
    ship: &Ship,
    pilot: &[&str],
) {
    let time = |ticks: Option<u32>| ticks.map_or("-".to_string(), seconds);
    let figures = [
        format!("Heading {:>5}", ship.heading.name()),
        format!("Speed {:>7}", ship.speed),
        format!("Lap {:>7}/{LAPS}", (ship.laps + 1).min(LAPS)),
        // In tenths, since a figure that changes on every frame cannot be read.
        format!(
            "Time {:>8.1}",
            f64::from(ship.lap_ticks) / f64::from(TICKS_PER_SECOND)
        ),
        format!("Last {:>8}", time(ship.last_lap)),
        format!("Best {:>8}", time(ship.best_lap)),
    ];
    grid.write(
        corner,
        &format!("P{} {}", seat + 1, images.name),
        images.colour,
    );
    let figures = figures.iter().map(|line| (line.as_str(), TEXT));
    for ((line, colour), row) in figures
        .chain(pilot.iter().map(|&line| (line, DIM)))
        .zip(corner.y + 1..)
    {
        grid.write(Point::new(corner.x, row), line, colour);
    }
}

/// Ticks as seconds, to two places.
pub fn seconds(ticks: u32) -> String {
    format!("{:.2}", f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}
