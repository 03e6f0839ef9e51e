//! Part 2: two players on one keyboard. `play_frame` is the body of the game loop.

use super::controls::{Controls, Phase};
use super::menu::{MenuAction, MenuNames};
use super::messages;
use super::race_screen::{self, RaceScreen};
use super::setup::LocalSetup;
use crate::common::stop::Stop;
use crate::race::picture::ShipImages;
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Course, Race, Score, Seat, autopilot};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, Terminal};

/// Runs races until the players leave. The loop goes round sixty times a second.
pub fn run(
    terminal: &mut Terminal,
    setup: LocalSetup,
    speaker: &mut Speaker,
    recorder: &mut Recorder,
) -> Result<(), Stop> {
    let mut game = LocalGame::new(setup, speaker, recorder);
    while !game.has_left {
        game.play_frame(terminal)?;
    }
    Ok(())
}

/// Everything that the game loop works on.
pub struct LocalGame<'a> {
    /// Whether the players have chosen to leave this game.
    pub has_left: bool,
    /// Whether the player is only practising until a networked rival connects. That keeps no score.
    pub is_practice: bool,
    setup: LocalSetup,
    controls: Controls<'a>,
    race: Race,
    course: Course,
    score: Score,
    /// Who gave up the race before this one, if anyone did.
    conceded_by: Option<Seat>,
    screen: RaceScreen,
    recorder: &'a mut Recorder,
}

impl<'a> LocalGame<'a> {
    /// Reads input, updates the race, and draws it.
    pub fn play_frame(&mut self, terminal: &mut Terminal) -> Result<(), Stop> {
        let keys = terminal.wait_for_tick()?;
        self.handle_input(keys)?;
        self.update(terminal);
        self.draw(terminal);
        Ok(())
    }

    /// A game at the start of its first race.
    pub fn new(
        setup: LocalSetup,
        speaker: &'a mut Speaker,
        recorder: &'a mut Recorder,
    ) -> LocalGame<'a> {
        let score = Score::default();
        let (race, course, screen) = prepare_race(&setup, score.front_seat(), recorder);
        LocalGame {
            controls: Controls::new(&Seat::BOTH, &setup.human_seats(), speaker),
            setup,
            has_left: false,
            is_practice: false,
            race,
            course,
            score,
            conceded_by: None,
            screen,
            recorder,
        }
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(&mut self, keys: Vec<Key>) -> Result<(), Stop> {
        for action in self.controls.handle_keys(keys, self.phase())? {
            match action {
                MenuAction::NewRace => self.start_next_race(),
                // A change starts a new match, so that it shows at once behind the menu.
                MenuAction::ChangeShip(seat, direction) => {
                    self.setup.change_ship(seat, direction);
                    self.start_new_match();
                }
                MenuAction::ChangeArena(direction) => {
                    self.setup.arena = direction.step(self.setup.arena, ARENAS.len());
                    self.start_new_match();
                }
                MenuAction::Leave => self.has_left = true,
                // `Controls` has already carried out the others.
                _ => {}
            }
        }
        Ok(())
    }

    /// Plays one tick. The race is paused while the menu is open or the window is too small.
    fn update(&mut self, terminal: &Terminal) {
        let is_paused = self.controls.menu.is_some() || !race_screen::fits(terminal.screen.size);
        if is_paused || self.phase() == Phase::Stopped {
            self.controls.presses.clear();
            return;
        }
        let mut presses = [None; 2];
        for seat in Seat::BOTH {
            presses[seat] = if self.setup.autopilots.contains(&seat) {
                autopilot::press(&self.race, &self.course, seat, self.setup.difficulty)
            } else {
                self.controls.presses.take(seat)
            };
        }
        self.race.step(&self.course, presses);
        self.recorder.record_tick(presses, &self.race);
        if self.race.outcome.is_some() && !self.is_practice {
            self.score.record(&self.race);
        }
    }

    /// Shows the race, and plays its sounds.
    fn draw(&mut self, terminal: &mut Terminal) {
        self.controls.speaker.play_changes(&self.race);
        let names = MenuNames {
            ships: self.setup.ship_names(),
            arena: self.course.arena.name,
        };
        let score = if self.is_practice {
            None
        } else {
            Some(self.score)
        };
        let mut notice = messages::notice(&self.race, score, self.conceded_by, terminal);
        let has_human = !self.setup.human_seats().is_empty();
        if has_human && self.phase() == Phase::Countdown && !terminal.reports_releases() {
            notice.push(messages::TAP_KEYS.to_string());
        }
        if self.is_practice {
            notice.push("Practice: waiting for a rival".to_string());
        }
        let text = self
            .controls
            .screen_text(notice, &names, score, terminal.bindings());
        self.screen.draw(&self.race, &text, terminal);
    }

    /// The part of the race that we are in.
    fn phase(&self) -> Phase {
        // If a restart has lost the match, the new race does not start.
        if self.score.winner().is_some() {
            return Phase::Stopped;
        }
        Phase::of(&self.race, self.would_concede())
    }

    /// Who would lose the race if it were restarted now, if anyone.
    fn would_concede(&self) -> Option<Seat> {
        if self.is_practice {
            return None;
        }
        match self.setup.human_seats()[..] {
            [] => None,
            [seat] => Some(seat),
            // We cannot tell which of two players pressed the key, so the one who is behind loses.
            _ => Some(self.race.leader().other()),
        }
    }

    /// Starts the next race of the match, or a new match if this one is over.
    fn start_next_race(&mut self) {
        if self.score.winner().is_some() {
            return self.start_new_match();
        }
        self.conceded_by = None;
        if let Phase::Racing { would_concede } = self.phase() {
            self.score.concede(would_concede);
            self.conceded_by = Some(would_concede);
        }
        self.start_race();
    }

    /// Starts again at 0-0.
    fn start_new_match(&mut self) {
        self.score = Score::default();
        self.conceded_by = None;
        self.start_race();
    }

    /// Replaces the race with a new one.
    fn start_race(&mut self) {
        (self.race, self.course, self.screen) =
            prepare_race(&self.setup, self.score.front_seat(), self.recorder);
        if let Some(menu) = &mut self.controls.menu {
            menu.remove_resume();
        }
    }
}

/// Makes a race, its course and its screen, and starts recording it. `front` starts in front.
fn prepare_race(
    setup: &LocalSetup,
    front: Seat,
    recorder: &mut Recorder,
) -> (Race, Course, RaceScreen) {
    let arena = &ARENAS[setup.arena];
    let ships = setup.ships.chosen_images();
    recorder.start_race(arena, &ships, front);
    let course = Course::new(arena, ships.each_ref().map(ShipImages::collision_mask));
    let screen = RaceScreen::new(arena, ships, Seat::BOTH.map(|seat| setup.pilot(seat)));
    (Race::on_grid(arena, front), course, screen)
}
