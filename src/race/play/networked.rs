//! Part 3: one player here and one on another machine. `play_frame` has the same three steps as the
//! one in `local.rs`. The difference is in `update`, where a `Client` plays the tick.

use super::controls::{Controls, Phase};
use super::menu::{MenuAction, MenuNames};
use super::panel::Pilot;
use super::race_screen::RaceScreen;
use super::setup::LocalSetup;
use super::{lobby, messages};
use crate::common::stop::Stop;
use crate::race::net::{Choice, Client, Link, NetError, RaceEvent, RaceSetup, Steering};
use crate::race::picture::{DEFAULT_SHIPS, SHIP_NAMES, ShipImages, ShipSelection, make_distinct};
use crate::race::replay::Recorder;
use crate::race::rules::autopilot::Difficulty;
use crate::race::rules::{ARENAS, Race, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, Terminal};

const WAITING_FOR_RIVAL: &str = "Waiting for the other player...";

/// How this player wants to play.
pub struct Options {
    /// An index into `SHIP_NAMES`. With `None`, the ship depends on the seat.
    pub ship: Option<usize>,
    /// An index into `ARENAS`.
    pub arena: usize,
    pub autopilot: bool,
    pub difficulty: Difficulty,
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

/// Runs races until either player leaves.
pub fn run(
    terminal: &mut Terminal,
    link: Link,
    options: &Options,
    speaker: &mut Speaker,
    recorder: &mut Recorder,
) -> Result<Ending, Stop> {
    let Some(mut game) = NetworkedGame::join(terminal, link, options, speaker, recorder)? else {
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
    controls: Controls<'a>,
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
        speaker: &'a mut Speaker,
        recorder: &'a mut Recorder,
    ) -> Result<Option<NetworkedGame<'a>>, Stop> {
        let practice = practice_setup(options);
        let lines = &options.waiting_lines;
        let seating = lobby::wait_for_seat(terminal, &mut link, &practice, lines, speaker)?;
        let Some(seating) = seating else {
            return Ok(None);
        };
        let seat = seating.seat;
        let choice = Choice {
            ship: options.ship.unwrap_or(DEFAULT_SHIPS[seat]),
            arena: options.arena,
        };
        let mut client = Client::new(link, seating, choice);
        let mut controls = Controls::new(&[seat], &[seat], speaker);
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
            let mut choice = self.client.peer().next_race().our_choice;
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
                // `Controls` has already carried out the others.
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
            result => result?,
        };
        for event in events {
            self.handle_event(event);
        }
        Ok(())
    }

    /// Keeps the screen, the key presses and the recording in step with the race.
    fn handle_event(&mut self, event: RaceEvent) {
        match event {
            RaceEvent::Started(setup) => {
                self.controls.menu = None;
                self.change_setup(setup);
                let arena = &ARENAS[setup.arena];
                self.recorder
                    .start_race(arena, &self.screen.painter.ships, setup.front);
            }
            RaceEvent::TickPlayed => {
                self.controls.presses.take(self.client.peer().seat());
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

    /// Shows the race. Sounds come from the confirmed state, because a predicted crash may never happen.
    fn draw(&mut self) {
        // Before the first race, the picture follows the players' choices.
        self.change_setup(self.client.peer().setup());
        let peer = self.client.peer();
        if let Some(rollback) = peer.rollback() {
            self.controls.speaker.play_changes(&rollback.confirmed());
        }
        let race = self.shown_race();
        let choice = peer.next_race().our_choice;
        let names = MenuNames {
            // The menu shows only our own seat's ship.
            ships: [SHIP_NAMES[choice.ship]; 2],
            arena: ARENAS[choice.arena].name,
        };
        let keys = self.terminal.bindings();
        let mut text = self
            .controls
            .screen_text(self.notice(&race), &names, peer.score(), keys);
        // Between races, the lobby's lines go above the menu.
        if self.controls.menu.is_some() && self.phase() == Phase::Stopped {
            text.notice = [lobby::lines(peer), vec![String::new()], text.notice].concat();
        }
        self.screen.draw(&race, &text, self.terminal);
    }

    /// The race that the player sees: the predicted state, but with only a confirmed outcome.
    fn shown_race(&self) -> Race {
        match self.client.peer().rollback() {
            Some(rollback) => Race {
                outcome: rollback.confirmed().outcome,
                ..rollback.predicted()
            },
            None => Race::on_grid(&ARENAS[self.setup.arena], self.setup.front),
        }
    }

    /// The lines to show over a race when the menu is closed.
    fn notice(&self, race: &Race) -> Vec<String> {
        let peer = self.client.peer();
        if peer.rollback().is_none() {
            let mut lines = lobby::lines(peer);
            if peer.is_waiting_for_rival() {
                lines.push(WAITING_FOR_RIVAL.to_string());
            }
            return lines;
        }
        if peer.is_waiting_for_rival() {
            return vec![WAITING_FOR_RIVAL.to_string()];
        }
        let record = peer.match_record();
        let mut lines = messages::notice(race, peer.score(), record.conceded_by, self.terminal);
        if race.countdown() > 0 {
            if let Some(result) = record.conceded_match.and_then(messages::match_result) {
                lines.push(result);
            }
            if self.has_human() && !self.terminal.reports_releases() {
                lines.push(messages::TAP_KEYS.to_string());
            }
        }
        // After a race, say so if a player has chosen another ship or arena for the next.
        let has_new_choice = !peer.next_setup().has_same_arena_and_ships(peer.setup());
        if race.outcome.is_some() && peer.has_extras() && has_new_choice {
            lines.extend(lobby::lines(peer));
        }
        lines
    }

    /// The part of the race that we are in.
    fn phase(&self) -> Phase {
        let peer = self.client.peer();
        if peer.rollback().is_none() {
            Phase::Stopped
        } else if self.has_human() {
            Phase::of(&self.shown_race(), Some(peer.seat()))
        } else {
            Phase::of(&self.shown_race(), None)
        }
    }

    /// Whether a person flies our ship, and not the autopilot.
    fn has_human(&self) -> bool {
        self.pilots[self.client.peer().seat()] == Pilot::LocalPlayer
    }

    /// Makes a new screen, if the arena or the ships have changed.
    fn change_setup(&mut self, setup: RaceSetup) {
        if !setup.has_same_arena_and_ships(self.setup) {
            self.screen = screen_for(setup, self.pilots);
        }
        self.setup = setup;
    }
}

/// The race that a player sees, and can practise in, until a second player connects.
fn practice_setup(options: &Options) -> LocalSetup {
    let mut chosen = DEFAULT_SHIPS;
    chosen[Seat::One] = options.ship.unwrap_or(chosen[Seat::One]);
    LocalSetup {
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
