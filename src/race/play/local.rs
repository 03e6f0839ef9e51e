//! Part 2: two players on one keyboard.

use super::cockpit::{Cockpit, announcement};
use super::menu::{Item, Menu, step};
use super::stage::{self, Stage};
use crate::common::stop::Stop;
use crate::race::picture::ShipImages;
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Course, Race, autopilot};
use crate::race::terminal::Terminal;

const KEYS: [&[&str]; 2] = [&["A/D turn", "W/S speed"], &["Lt/Rt turn", "Up/Dn speed"]];
pub const AUTOPILOT: &[&str] = &["Autopilot"];

/// What the next race will be.
pub struct Setup {
    /// The ships to choose from.
    pub hangar: Vec<ShipImages>,
    /// By seat, a place in `hangar`.
    pub ships: [usize; 2],
    pub arena: usize,
    pub autopilots: [bool; 2],
}

impl Setup {
    /// Steps to another ship, passing over the other player's.
    fn change_ship(&mut self, seat: usize, by: isize) {
        self.ships[seat] = step(self.ships[seat], by, self.hangar.len());
        if self.ships[0] == self.ships[1] {
            self.change_ship(seat, by);
        }
    }

    /// A race at its start, with its rules and its picture.
    fn begin(&self, recorder: &mut Recorder) -> (Race, Course, Stage) {
        let (arena, ships) = (
            &ARENAS[self.arena],
            self.ships.map(|index| self.hangar[index].clone()),
        );
        recorder.begin(arena, &ships);
        (
            Race::new(),
            Course::new(arena, ships.each_ref().map(ShipImages::hull)),
            Stage::new(arena, ships),
        )
    }
}

/// Races until the players quit. The menu, or a window that is too small, pauses the race.
pub fn run(
    terminal: Terminal,
    mut setup: Setup,
    muted: bool,
    recorder: &mut Recorder,
) -> Result<(), Stop> {
    let mut cockpit = Cockpit::new(terminal, vec![0, 1], muted);
    let (mut race, mut course, mut stage) = setup.begin(recorder);
    let pilots = [0, 1].map(|seat| {
        if setup.autopilots[seat] {
            AUTOPILOT
        } else {
            KEYS[seat]
        }
    });
    loop {
        let keys = cockpit.terminal.tick()?;
        for (item, by) in cockpit.take_keys(keys, race.outcome.is_none())? {
            match item {
                Item::Ship(seat) => setup.change_ship(seat, by),
                Item::Arena => setup.arena = step(setup.arena, by, ARENAS.len()),
                _ => {}
            }
            // A new choice shows at once behind the menu, as a new race.
            (race, course, stage) = setup.begin(recorder);
            cockpit.menu.iter_mut().for_each(Menu::forget_resume);
        }
        if cockpit.menu.is_none() && stage::fits(cockpit.terminal.screen.size) {
            let pressed = cockpit.presses.each_mut().map(|queue| queue.pop_front());
            let press = |seat: usize| {
                if setup.autopilots[seat] {
                    autopilot::press(&race, &course, seat)
                } else {
                    pressed[seat]
                }
            };
            let presses = [press(0), press(1)];
            race.step(&course, presses);
            recorder.note(presses, &race);
        } else {
            cockpit.presses = Default::default();
        }
        cockpit.listen_to(&race);
        cockpit.show(
            &mut stage,
            &race,
            pilots,
            announcement(&race),
            |item| match item {
                Item::Ship(seat) => &setup.hangar[setup.ships[seat]].name,
                _ => ARENAS[setup.arena].name,
            },
        );
    }
}
