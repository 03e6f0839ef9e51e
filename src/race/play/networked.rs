//! Part 3: one player here and one on another machine. `play_frame` has the same three steps as the
//! one in `local.rs`. The difference is in `update`, where a `Client` plays the tick.

use super::controls::{Controls, Phase};
use super::menu::{MenuAction, MenuNames};
use super::panel::Pilot;
use super::race_screen::RaceScreen;
use super::setup::Setup;
use super::{lobby, messages};
use crate::common::stop::Stop;
use crate::race::net::{self, Choice, Client, Link, NetError, RaceEvent, RaceSetup, Steering};
use crate::race::picture::{DEFAULT_SHIPS, SHIP_NAMES, ShipImages, ShipSelection, make_distinct};
use crate::race::replay::Recorder;
use crate::race::rules::autopilot::Difficulty;
use crate::race::rules::{ARENAS, Race, Seat};
use crate::race::terminal::{Key, Terminal};

/// How this player wants to play.
pub struct Options {
    /// An index into `SHIP_NAMES`. With `None`, the ship depends on the seat.
    pub ship: Option<usize>,
    /// An index into `ARENAS`.
    pub arena: usize,
    pub autopilot: bool,
    pub difficulty: Difficulty,
    pub muted: bool,
    /// How the panel describes the other player.
    pub rival: Pilot,
    /// More lines to show until a second player connects.
    pub waiting_lines: Vec<String>,
}

/// Who ended a networked game in the normal way.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Left,
    RivalLeft,
}

/// Connects to a server, and runs races until either player leaves.
pub fn connect_and_run(
    terminal: &mut Terminal,
    host: &str,
    port: u16,
    options: &Options,
    recorder: &mut Recorder,
) -> Result<Ending, Stop> {
    net::with_link(host, port, |link| run(terminal, link, options, recorder))
}

/// Runs races until either player leaves.
pub fn run(
    terminal: &mut Terminal,
    link: Link,
    options: &Options,
    recorder: &mut Recorder,
) -> Result<Ending, Stop> {
    let Some(mut game) = NetworkedGame::join(terminal, link, options, recorder)? else {
        return Ok(Ending::Left);
    };
    loop {
        game.play_frame()?;
        if let Some(ending) = game.ending {
            return Ok(ending);
        }
    }
}

/// Everything that the game loop works on.
pub struct NetworkedGame<'a> {
    /// `Some` once either player has left.
    pub ending: Option<Ending>,
    terminal: &'a mut Terminal,
    client: Client<'a>,
    controls: Controls,
    /// By seat, who flies each ship.
    pilots: [Pilot; 2],
    screen: RaceScreen,
    /// The arena and ships that `screen` was made for.
    setup: RaceSetup,
    recorder: &'a mut Recorder,
}

impl<'a> NetworkedGame<'a> {
    /// Reads input, updates the race, and draws it. This runs sixty times a second.
    pub fn play_frame(&mut self) -> Result<(), Stop> {
        let keys = self.terminal.wait_for_tick()?;
        self.handle_input(keys)?;
        self.update()?;
        self.draw();
        Ok(())
    }

    /// Waits for a second player, and then opens the menu. An autopilot is ready at once.
    /// Returns `None` if our player leaves first.
    pub fn join(
        terminal: &'a mut Terminal,
        mut link: Link<'a>,
        options: &Options,
        recorder: &'a mut Recorder,
    ) -> Result<Option<NetworkedGame<'a>>, Stop> {
        let (practice, lines) = (practice_setup(options), &options.waiting_lines);
        let waited = lobby::wait_for_seat(terminal, &mut link, &practice, lines, options.muted)?;
        let Some(seating) = waited else {
            return Ok(None);
        };
        let seat = seating.seat;
        let choice = Choice {
            ship: options.ship.unwrap_or(DEFAULT_SHIPS[seat]),
            arena: options.arena,
        };
        let mut client = Client::new(link, seating, choice);
        let mut controls = Controls::new(&[seat], &[seat], options.muted);
        let mut pilots = [options.rival; 2];
        if options.autopilot {
            pilots[seat] = Pilot::Autopilot(options.difficulty);
            client.request_race();
        } else {
            pilots[seat] = Pilot::LocalPlayer;
            controls.open_menu(Phase::Stopped);
        }
        let setup = client.peer().setup();
        Ok(Some(NetworkedGame {
            ending: None,
            terminal,
            client,
            controls,
            pilots,
            screen: screen_for(setup, pilots),
            setup,
            recorder,
        }))
    }

    /// The last state of the current race, once it has certainly ended.
    pub fn result(&self) -> Option<Race> {
        self.client.peer().result()
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(&mut self, keys: Vec<Key>) -> Result<(), Stop> {
        for action in self.controls.handle_keys(keys, self.phase())? {
            let mut choice = self.client.peer().choice();
            match action {
                MenuAction::NewRace => self.client.request_race(),
                MenuAction::ChangeShip(_, direction) => {
                    choice.ship = direction.step(choice.ship, SHIP_NAMES.len());
                    self.client.change_choice(choice);
                }
                MenuAction::ChangeArena(direction) => {
                    choice.arena = direction.step(choice.arena, self.client.peer().arena_count());
                    self.client.change_choice(choice);
                }
                MenuAction::Leave => self.ending = Some(Ending::Left),
                _ => {}
            }
        }
        Ok(())
    }

    /// Plays one tick. An open menu does not pause the race, because the rival is still playing.
    fn update(&mut self) -> Result<(), Stop> {
        let seat = self.client.peer().seat();
        let steering = match self.pilots[seat] {
            Pilot::Autopilot(difficulty) => Steering::Autopilot(difficulty),
            // The tick may have to wait for the rival, so the press stays queued until it is used.
            _ => Steering::Keyboard(self.controls.presses.peek(seat)),
        };
        let events = match self.client.update(steering) {
            Err(NetError::RivalLeft) => {
                self.ending = Some(Ending::RivalLeft);
                return Ok(());
            }
            other => other?,
        };
        for event in events {
            match event {
                RaceEvent::Started(setup) => {
                    self.controls.menu = None;
                    self.change_setup(setup);
                    let arena = &ARENAS[setup.arena];
                    self.recorder
                        .start_race(arena, &self.screen.painter.ships, setup.front);
                }
                RaceEvent::TickPlayed => {
                    self.controls.presses.take(seat);
                }
                RaceEvent::TickConfirmed(tick) => {
                    self.recorder.record_tick(tick.presses, &tick.state);
                    if tick.state.outcome.is_some() {
                        // The menu would hide the result.
                        self.controls.menu = None;
                    }
                }
            }
        }
        Ok(())
    }

    /// Draws the predicted race. Sounds and the result come from the confirmed race, because a
    /// predicted crash may never happen.
    fn draw(&mut self) {
        // Before the first race, the picture follows the players' choices.
        self.change_setup(self.client.peer().setup());
        let peer = self.client.peer();
        let mut shown = Race::on_grid(&ARENAS[self.setup.arena], self.setup.front);
        if let Some(rollback) = peer.rollback() {
            shown = rollback.predicted();
            shown.outcome = rollback.confirmed().outcome;
            self.controls.speaker.play_changes(&rollback.confirmed());
        }
        let choice = peer.choice();
        let names = MenuNames {
            ships: [SHIP_NAMES[choice.ship]; 2],
            arena: ARENAS[choice.arena].name,
        };
        let keys = self.terminal.bindings();
        let mut captions = self
            .controls
            .captions(self.notice(&shown), &names, peer.score(), keys);
        if self.controls.menu.is_some() && self.phase() == Phase::Stopped {
            captions.notice = [lobby::lines(peer), vec![String::new()], captions.notice].concat();
        }
        self.screen.draw(&shown, &captions, self.terminal);
    }

    /// The lines to show over a race when the menu is closed.
    fn notice(&self, race: &Race) -> Vec<String> {
        let peer = self.client.peer();
        let mut lines = Vec::new();
        if peer.rollback().is_none() || peer.is_waiting_for_rival() {
            if peer.rollback().is_none() {
                lines = lobby::lines(peer);
            }
            if peer.is_waiting_for_rival() {
                lines.push("Waiting for the other player...".to_string());
            }
            return lines;
        }
        let record = peer.match_record();
        lines = messages::notice(race, peer.score(), record.conceded_by, self.terminal);
        if race.countdown() > 0 {
            lines.extend(record.conceded_match.and_then(messages::match_result));
        }
        if self.pilots[peer.seat()] == Pilot::LocalPlayer {
            lines.extend(messages::tapping_hint(race, self.terminal));
        }
        if race.outcome.is_some() && peer.has_extras() && peer.has_changed_setup() {
            lines.extend(lobby::lines(peer));
        }
        lines
    }

    /// What is happening in the race, as far as our keys are concerned.
    fn phase(&self) -> Phase {
        let peer = self.client.peer();
        let Some(rollback) = peer.rollback() else {
            return Phase::Stopped;
        };
        let mut race = rollback.predicted();
        race.outcome = rollback.confirmed().outcome;
        match self.pilots[peer.seat()] {
            Pilot::LocalPlayer => Phase::of(&race, Some(peer.seat())),
            _ => Phase::of(&race, None),
        }
    }

    /// Makes a new screen, if the arena or the ships have changed.
    fn change_setup(&mut self, setup: RaceSetup) {
        if (setup.arena, setup.ships) != (self.setup.arena, self.setup.ships) {
            self.screen = screen_for(setup, self.pilots);
        }
        self.setup = setup;
    }
}

/// The race that a player sees, and can practise in, until a second player connects.
fn practice_setup(options: &Options) -> Setup {
    let mut chosen = DEFAULT_SHIPS;
    chosen[Seat::One] = options.ship.unwrap_or(chosen[Seat::One]);
    Setup {
        ships: ShipSelection {
            available: (0..SHIP_NAMES.len()).map(ShipImages::built_in).collect(),
            chosen: make_distinct(chosen),
        },
        arena: options.arena,
        autopilots: vec![Seat::Two],
        difficulty: options.difficulty,
    }
}

/// Makes the screen for an arena and two ships.
fn screen_for(setup: RaceSetup, pilots: [Pilot; 2]) -> RaceScreen {
    let ships = setup.ships.map(ShipImages::built_in);
    RaceScreen::new(&ARENAS[setup.arena], ships, pilots)
}
