//! Part 2: one race between two pilots on one machine. `play_frame` is the body of the game loop.

use super::controls::{Controls, Phase};
use super::menu::{Direction, MenuAction, MenuNames};
use super::messages;
use super::pilot::Pilot;
use super::race_screen::{self, RaceScreen, ScreenText};
use crate::common::stop::Stop;
use crate::race::picture::{ShipImages, ShipSelection};
use crate::race::rules::{ARENAS, Course, Presses, Race, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, Terminal};

/// Everything that the game loop works on.
pub struct LocalGame<'a> {
    pub ships: ShipSelection,
    /// An index into `ARENAS`.
    pub arena: usize,
    pilots: [Pilot; 2],
    pub race: Race,
    pub course: Course,
    pub controls: Controls<'a>,
    screen: RaceScreen,
    /// Whether the ships must stay on the grid until someone restarts.
    is_held: bool,
    /// Whether the players have chosen to leave this game.
    pub has_left: bool,
}

/// Lets other code add to the game, as a match does. Each default is the assignment's game.
pub trait LocalExtension {
    /// The keys that the game should act on.
    fn filter_keys(&mut self, _game: &LocalGame, keys: Vec<Key>) -> Vec<Key> {
        keys
    }

    /// Who starts in front, in the race that will replace this one. `None` holds it on the grid.
    fn next_race(&mut self, _game: &LocalGame, _is_restart: bool) -> Option<Seat> {
        Some(Seat::Two)
    }

    /// The presses for the next tick.
    fn steer(&mut self, _game: &LocalGame, from_keyboard: Presses) -> Presses {
        from_keyboard
    }

    /// Learns of a tick that has just been played.
    fn after_tick(&mut self, _game: &LocalGame, _presses: Presses) {}

    /// Changes the text that is about to be shown.
    fn add_text(&self, _game: &LocalGame, _text: &mut ScreenText, _terminal: &Terminal) {}
}

impl<'a> LocalGame<'a> {
    /// A game at the start of its first race.
    pub fn new(
        ships: ShipSelection,
        arena: usize,
        pilots: [Pilot; 2],
        speaker: &'a mut Speaker,
    ) -> LocalGame<'a> {
        let mut keyboard_seats = Seat::BOTH.to_vec();
        keyboard_seats.retain(|&seat| pilots[seat].uses_keyboard());
        let (course, screen) = prepare(&ships, arena, pilots);
        LocalGame {
            ships,
            arena,
            pilots,
            race: Race::on_grid(course.arena, Seat::Two),
            course,
            controls: Controls::new(&Seat::BOTH, &keyboard_seats, speaker),
            screen,
            is_held: false,
            has_left: false,
        }
    }

    /// The game loop. It goes round sixty times a second, until the players leave.
    pub fn run(
        mut self,
        terminal: &mut Terminal,
        extension: &mut dyn LocalExtension,
    ) -> Result<(), Stop> {
        while !self.has_left {
            self.play_frame(terminal, extension)?;
        }
        Ok(())
    }

    /// Reads input, updates the race, and draws it.
    pub fn play_frame(
        &mut self,
        terminal: &mut Terminal,
        extension: &mut dyn LocalExtension,
    ) -> Result<(), Stop> {
        let keys = terminal.wait_for_tick()?;
        self.handle_input(keys, extension)?;
        self.update(terminal, extension);
        self.draw(terminal, extension);
        Ok(())
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(
        &mut self,
        keys: Vec<Key>,
        extension: &mut dyn LocalExtension,
    ) -> Result<(), Stop> {
        let keys = extension.filter_keys(self, keys);
        for action in self.controls.handle_keys(keys, self.phase())? {
            match action {
                MenuAction::ChangeShip(seat, direction) => {
                    change_ship(&mut self.ships, seat, direction)
                }
                MenuAction::ChangeArena(direction) => {
                    self.arena = direction.step(self.arena, ARENAS.len())
                }
                MenuAction::NewRace => {}
                // `Controls` has carried out all the others, except `Leave`.
                _ => {
                    self.has_left = true;
                    return Ok(());
                }
            }
            // A change starts a new race too, so that it shows at once behind the menu.
            let front = extension.next_race(self, matches!(action, MenuAction::NewRace));
            self.start_race(front);
        }
        Ok(())
    }

    /// Plays one tick. The race is paused while the menu is open or the window is too small.
    fn update(&mut self, terminal: &Terminal, extension: &mut dyn LocalExtension) {
        let is_paused = self.controls.menu.is_some() || !race_screen::fits(terminal.screen.size);
        if is_paused || self.phase() == Phase::Stopped {
            self.controls.presses.clear();
            return;
        }
        let from_keyboard = Seat::BOTH.map(|seat| self.controls.presses.take(seat));
        let presses = extension.steer(self, from_keyboard);
        self.race.step(&self.course, presses);
        extension.after_tick(self, presses);
    }

    /// Shows the race, and plays its sounds.
    fn draw(&mut self, terminal: &mut Terminal, extension: &dyn LocalExtension) {
        self.controls.speaker.play_changes(&self.race);
        let names = MenuNames {
            ships: self.ships.names(),
            arena: self.course.arena.name,
        };
        let notice = messages::notice(&self.race, terminal.bindings());
        let mut text = self
            .controls
            .screen_text(notice, &names, terminal.bindings());
        extension.add_text(self, &mut text, terminal);
        self.screen.draw(&self.race, &text, terminal);
    }

    /// The part of the race that we are in.
    pub fn phase(&self) -> Phase {
        if self.is_held {
            Phase::Stopped
        } else {
            Phase::of(&self.race)
        }
    }

    /// Replaces the race with a new one, in which `front` has the better starting place.
    fn start_race(&mut self, front: Option<Seat>) {
        (self.course, self.screen) = prepare(&self.ships, self.arena, self.pilots);
        self.race = Race::on_grid(self.course.arena, front.unwrap_or(Seat::Two));
        self.is_held = front.is_none();
        if let Some(menu) = &mut self.controls.menu {
            menu.remove_resume();
        }
    }
}

/// Makes the course and the screen for the chosen ships in an arena.
fn prepare(ships: &ShipSelection, arena: usize, pilots: [Pilot; 2]) -> (Course, RaceScreen) {
    let (arena, images) = (&ARENAS[arena], ships.chosen_images());
    let course = Course::new(arena, images.each_ref().map(ShipImages::collision_mask));
    (course, RaceScreen::new(arena, images, pilots))
}

/// Gives a seat the next or previous ship, skipping the one that the other seat has.
pub fn change_ship(ships: &mut ShipSelection, seat: Seat, direction: Direction) {
    let ShipSelection { available, chosen } = ships;
    chosen[seat] = direction.step(chosen[seat], available.len());
    if chosen[seat] == chosen[seat.other()] {
        chosen[seat] = direction.step(chosen[seat], available.len());
    }
}
