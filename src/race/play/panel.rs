//! The panel beside the picture that shows one player's score, heading, speed, lap and times.

use super::colours::{DIM_TEXT, NORMAL_TEXT};
use super::messages::lap_time;
use crate::race::picture::{Points, ShipImages};
use crate::race::rules::{COUNTDOWN_TICKS, LAPS, Point, Press, Race, Seat, TICKS_PER_SECOND};
use crate::race::terminal::{Grid, KeyBindings, KeySet};

/// The size of one panel, in character cells.
pub const WIDTH: i32 = 15;
pub const HEIGHT: i32 = 10;

/// Who flies a ship, or with which keys.
#[derive(Clone, Copy, PartialEq)]
pub enum Pilot {
    /// One of two players who share a keyboard.
    Keys(KeySet),
    /// The only player at this machine. Both sets of keys steer their ship.
    LocalPlayer,
    /// The player at the other machine.
    Remote,
    /// The computer, at the level with this name.
    Autopilot(&'static str),
    Replay,
    /// Nothing is said about the pilot, as when the server has not given out the seats yet.
    Unknown,
}

impl Pilot {
    /// Whether this is a person at this machine.
    pub fn uses_keyboard(self) -> bool {
        matches!(self, Pilot::Keys(_) | Pilot::LocalPlayer)
    }

    /// A few words for the bottom of the panel, in one or two lines.
    pub fn description(self, keys: &KeyBindings) -> Vec<String> {
        match self {
            Pilot::Keys(set) => {
                let label = |press| keys.steering_label(set, press);
                vec![
                    format!("{}/{} turn,", label(Press::Left), label(Press::Right)),
                    format!("{}/{} speed", label(Press::Faster), label(Press::Slower)),
                ]
            }
            Pilot::LocalPlayer => vec![
                format!("You: {}", keys.set_label(KeySet::First)),
                format!("or {}", keys.set_label(KeySet::Second)),
            ],
            Pilot::Remote => vec!["The other".into(), "player".into()],
            Pilot::Autopilot(level) => vec!["Autopilot".into(), level.into()],
            Pilot::Replay => vec!["Replay".into()],
            Pilot::Unknown => Vec::new(),
        }
    }
}

/// What one player's panel shows.
pub struct Panel<'a> {
    pub seat: Seat,
    pub images: &'a ShipImages,
    pub race: &'a Race,
    pub points: Option<Points>,
    pub pilot: Pilot,
}

impl Panel<'_> {
    /// Draws the panel, with its top left corner at `corner`.
    pub fn draw(&self, grid: &mut Grid, corner: Point, keys: &KeyBindings) {
        let mut at = corner;
        let title = format!("P{} {}", self.seat.number(), self.images.name);
        grid.write(at, &title, self.images.colour);
        for line in self.status_lines() {
            at.y += 1;
            grid.write(at, &line, NORMAL_TEXT);
        }
        for line in self.pilot.description(keys) {
            at.y += 1;
            grid.write(at, &line, DIM_TEXT);
        }
    }

    /// The player's numbers, one on each line.
    fn status_lines(&self) -> Vec<String> {
        let ship = &self.race.ships[self.seat];
        // Show the current lap's time, or the whole race's time once the ship has finished.
        let ticks = if ship.laps == LAPS {
            self.race.tick - COUNTDOWN_TICKS
        } else {
            ship.lap_ticks
        };
        let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
        let mut lines = vec![
            format!("Heading {:>5}", ship.heading.name()),
            format!("Speed {:>7}", ship.speed),
            format!("Lap {:>7}/{LAPS}", (ship.laps + 1).min(LAPS)),
            // Only one decimal place, because nobody can read a digit that changes on every frame.
            format!("Time {seconds:>8.1}"),
            format!("Last {:>8}", lap_time(ship.last_lap)),
            format!("Best {:>8}", lap_time(ship.best_lap)),
        ];
        if let Some(Points { won, needed }) = self.points {
            lines.insert(0, format!("Won {:>7}/{needed}", won[self.seat]));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_that_has_finished_shows_the_time_of_the_whole_race() {
        let mut race = Race::new();
        race.tick = COUNTDOWN_TICKS + 30 * TICKS_PER_SECOND;
        race.ships[Seat::One].laps = LAPS;
        race.ships[Seat::Two].lap_ticks = 9 * TICKS_PER_SECOND;
        for (seat, time) in [(Seat::One, "Time     30.0"), (Seat::Two, "Time      9.0")] {
            let panel = Panel {
                seat,
                images: &ShipImages::built_in(0),
                race: &race,
                points: None,
                pilot: Pilot::Replay,
            };
            assert!(panel.status_lines().contains(&time.to_string()));
        }
    }
}
