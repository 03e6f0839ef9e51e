//! The panel beside the picture that shows one player's heading, speed, lap and times.

use super::colours::{DIM_TEXT, NORMAL_TEXT};
use super::messages::lap_time;
use crate::race::picture::ShipImages;
use crate::race::rules::{LAPS, Point, Seat, Ship, TICKS_PER_SECOND};
use crate::race::terminal::Grid;

/// The size of one panel, in character cells.
pub const WIDTH: i32 = 15;
pub const HEIGHT: i32 = 10;

/// Who flies a ship, or with which keys.
#[derive(Clone, Copy, PartialEq)]
pub enum Pilot {
    Wasd,
    Arrows,
    /// The player at this machine, in a networked race. Both sets of keys steer their ship.
    LocalPlayer,
    /// The player at the other machine.
    Remote,
    Autopilot,
    Replay,
    /// The server has not given out the seats yet.
    Unknown,
}

impl Pilot {
    /// The lines at the bottom of the panel.
    fn description(self) -> &'static [&'static str] {
        match self {
            Pilot::Wasd => &["A/D turn", "W/S speed"],
            Pilot::Arrows => &["Lt/Rt turn", "Up/Dn speed"],
            Pilot::LocalPlayer => &["You: WASD", "or arrows"],
            Pilot::Remote => &["The other", "player"],
            Pilot::Autopilot => &["Autopilot"],
            Pilot::Replay => &["Replay"],
            Pilot::Unknown => &[],
        }
    }
}

/// Draws one player's panel, with its top left corner at `corner`.
pub fn draw(
    grid: &mut Grid,
    corner: Point,
    seat: Seat,
    images: &ShipImages,
    ship: &Ship,
    pilot: Pilot,
) {
    let mut at = corner;
    let title = format!("P{} {}", seat.number(), images.name);
    grid.write(at, &title, images.colour);
    for line in status_lines(ship) {
        at.y += 1;
        grid.write(at, &line, NORMAL_TEXT);
    }
    for line in pilot.description() {
        at.y += 1;
        grid.write(at, line, DIM_TEXT);
    }
}

/// A ship's numbers, one on each line.
fn status_lines(ship: &Ship) -> Vec<String> {
    let lap_seconds = f64::from(ship.lap_ticks) / f64::from(TICKS_PER_SECOND);
    vec![
        format!("Heading {:>5}", ship.heading.name()),
        format!("Speed {:>7}", ship.speed),
        format!("Lap {:>7}/{LAPS}", (ship.laps + 1).min(LAPS)),
        // Only one decimal place, because nobody can read a digit that changes on every frame.
        format!("Time {lap_seconds:>8.1}"),
        format!("Last {:>8}", lap_time(ship.last_lap)),
        format!("Best {:>8}", lap_time(ship.best_lap)),
    ]
}
