//! Part 2: two players on one keyboard. `run` is the game loop.

use super::controls::Controls;
use super::menu::{Direction, MenuAction, MenuNames};
use super::messages;
use super::panel::Pilot;
use super::race_screen::{self, RaceScreen};
use crate::common::stop::Stop;
use crate::race::picture::{ShipImages, ShipSelection};
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Course, Race, Seat, autopilot};
use crate::race::terminal::{Key, Terminal};

/// Runs races until the players quit. The loop goes round sixty times a second.
pub fn run(
    mut terminal: Terminal,
    setup: Setup,
    muted: bool,
    recorder: &mut Recorder,
) -> Result<(), Stop> {
    let mut game = LocalGame::new(setup, muted, recorder);
    loop {
        let keys = terminal.wait_for_tick()?;
        game.handle_input(keys)?;
        game.update(&terminal);
        game.draw(&mut terminal);
    }
}

/// The choices for the next race.
pub struct Setup {
    pub ships: ShipSelection,
    /// An index into `ARENAS`.
    pub arena: usize,
    /// The seats that the autopilot flies.
    pub autopilots: Vec<Seat>,
}

impl Setup {
    /// Gives a seat the next or previous ship, skipping the one that the other seat has.
    fn change_ship(&mut self, seat: Seat, direction: Direction) {
        let ShipSelection { available, chosen } = &mut self.ships;
        chosen[seat] = direction.step(chosen[seat], available.len());
        if chosen[seat] == chosen[seat.other()] {
            chosen[seat] = direction.step(chosen[seat], available.len());
        }
    }

    /// Who flies a seat's ship.
    fn pilot(&self, seat: Seat) -> Pilot {
        if self.autopilots.contains(&seat) {
            return Pilot::Autopilot;
        }
        match seat {
            Seat::One => Pilot::Wasd,
            Seat::Two => Pilot::Arrows,
        }
    }

    /// Makes the course and the screen for a new race, and starts recording it.
    fn prepare_race(&self, recorder: &mut Recorder) -> (Course, RaceScreen) {
        let arena = &ARENAS[self.arena];
        let ships = self.ships.chosen_images();
        recorder.start_race(arena, &ships);
        let course = Course::new(arena, ships.each_ref().map(ShipImages::collision_mask));
        let pilots = Seat::BOTH.map(|seat| self.pilot(seat));
        (course, RaceScreen::new(arena, ships, pilots))
    }
}

/// Everything that the game loop works on.
struct LocalGame<'a> {
    setup: Setup,
    race: Race,
    course: Course,
    controls: Controls,
    screen: RaceScreen,
    recorder: &'a mut Recorder,
}

impl<'a> LocalGame<'a> {
    /// A game at the start of its first race.
    fn new(setup: Setup, muted: bool, recorder: &'a mut Recorder) -> LocalGame<'a> {
        let (course, screen) = setup.prepare_race(recorder);
        LocalGame {
            setup,
            race: Race::new(),
            course,
            controls: Controls::new(&Seat::BOTH, muted),
            screen,
            recorder,
        }
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(&mut self, keys: Vec<Key>) -> Result<(), Stop> {
        let is_racing = self.race.outcome.is_none();
        for action in self.controls.handle_keys(keys, is_racing)? {
            match action {
                MenuAction::NewRace => self.restart(),
                // A change restarts the race too, so that it shows at once behind the menu.
                MenuAction::ChangeShip(seat, direction) => {
                    self.setup.change_ship(seat, direction);
                    self.restart();
                }
                MenuAction::ChangeArena(direction) => {
                    self.setup.arena = direction.step(self.setup.arena, ARENAS.len());
                    self.restart();
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Plays one tick. The race is paused while the menu is open or the window is too small.
    fn update(&mut self, terminal: &Terminal) {
        if self.controls.menu.is_some() || !race_screen::fits(terminal.screen.size) {
            self.controls.clear_presses();
            return;
        }
        let mut presses = [None; 2];
        for seat in Seat::BOTH {
            presses[seat] = if self.setup.autopilots.contains(&seat) {
                autopilot::press(&self.race, &self.course, seat)
            } else {
                self.controls.take_press(seat)
            };
        }
        self.race.step(&self.course, presses);
        self.recorder.record_tick(presses, &self.race);
    }

    /// Shows the race, and plays its sounds.
    fn draw(&mut self, terminal: &mut Terminal) {
        self.controls.speaker.play_changes(&self.race);
        let ships = &self.setup.ships;
        let names = MenuNames {
            ships: ships
                .chosen
                .map(|index| ships.available[index].name.as_str()),
            arena: self.course.arena.name,
        };
        let captions = self.controls.captions(messages::notice(&self.race), &names);
        self.screen.draw(&self.race, &captions, terminal);
    }

    /// Replaces the race with a new one.
    fn restart(&mut self) {
        self.race = Race::new();
        (self.course, self.screen) = self.setup.prepare_race(self.recorder);
        if let Some(menu) = &mut self.controls.menu {
            menu.remove_resume();
        }
    }
}
