//! Part 3: one player here and one on another machine. `play_frame` has the same three steps as the
//! loop in `local.rs`. The difference is in `update`, where a `Client` plays the tick.

use super::controls::{Controls, Phase};
use super::menu::{MenuAction, MenuNames};
use super::messages;
use super::panel::Pilot;
use super::race_screen::{Captions, RaceScreen};
use crate::common::stop::Stop;
use crate::race::net::{Choice, Client, Link, RaceEvent, RaceSetup, Steering};
use crate::race::picture::{DEFAULT_SHIPS, SHIP_NAMES, ShipImages};
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Race, Seat};
use crate::race::terminal::{Key, Terminal};

/// How this player wants to play.
pub struct Options {
    /// An index into `SHIP_NAMES`. With `None`, the ship depends on the seat.
    pub ship: Option<usize>,
    /// An index into `ARENAS`.
    pub arena: usize,
    pub autopilot: bool,
    pub difficulty: crate::race::rules::autopilot::Difficulty,
    pub muted: bool,
    /// How the panel describes the other player.
    pub rival: Pilot,
}

/// Runs races until either player leaves.
pub fn run(
    terminal: &mut Terminal,
    link: Link,
    options: &Options,
    recorder: &mut Recorder,
) -> Result<(), Stop> {
    let mut game = NetworkedGame::join(terminal, link, options, recorder)?;
    loop {
        game.play_frame()?;
    }
}

/// Everything that the game loop works on.
pub struct NetworkedGame<'a> {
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
    pub fn join(
        terminal: &'a mut Terminal,
        mut link: Link<'a>,
        options: &Options,
        recorder: &'a mut Recorder,
    ) -> Result<NetworkedGame<'a>, Stop> {
        let seat = wait_for_seat(terminal, &mut link, options)?;
        let choice = Choice {
            ship: options.ship.unwrap_or(DEFAULT_SHIPS[seat]),
            arena: options.arena,
        };
        let mut client = Client::new(link, seat, choice);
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
        let screen = screen_for(setup, pilots);
        Ok(NetworkedGame {
            terminal,
            client,
            controls,
            pilots,
            screen,
            setup,
            recorder,
        })
    }

    /// The last state of the current race, once it has certainly ended.
    pub fn result(&self) -> Option<Race> {
        self.client.peer().result()
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(&mut self, keys: Vec<Key>) -> Result<(), Stop> {
        let peer = self.client.peer();
        let phase = peer.rollback().map_or(Phase::Stopped, |r| {
            Phase::of(&r.confirmed(), Some(peer.seat()))
        });
        for action in self.controls.handle_keys(keys, phase)? {
            let choice = self.client.choice_mut();
            match action {
                MenuAction::NewRace => self.client.request_race(),
                MenuAction::ChangeShip(_, direction) => {
                    choice.ship = direction.step(choice.ship, SHIP_NAMES.len())
                }
                MenuAction::ChangeArena(direction) => {
                    choice.arena = direction.step(choice.arena, ARENAS.len())
                }
                MenuAction::Leave => return Err(Stop::Quietly),
                _ => {}
            }
        }
        Ok(())
    }

    /// Plays one tick. An open menu does not pause the race, because the rival is still playing.
    fn update(&mut self) -> Result<(), Stop> {
        let seat = self.client.peer().seat();
        let steering = if matches!(self.pilots[seat], Pilot::Autopilot(_)) {
            Steering::Autopilot
        } else {
            // The tick may have to wait for the rival, so the press stays queued until it is used.
            Steering::Keyboard(self.controls.presses.peek(seat))
        };
        for event in self.client.update(steering)? {
            match event {
                RaceEvent::Started(setup) => {
                    self.controls.menu = None;
                    self.change_setup(setup);
                    self.recorder
                        .start_race(&ARENAS[setup.arena], &self.screen.ships, Seat::Two);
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
        // Before the first race, the picture follows the choices in the menu.
        self.change_setup(self.client.peer().setup());
        let peer = self.client.peer();
        let mut confirmed = Race::new();
        let mut predicted = Race::new();
        if let Some(rollback) = peer.rollback() {
            confirmed = rollback.confirmed();
            predicted = rollback.predicted();
        }
        let notice = if peer.is_waiting_for_rival() {
            vec!["Waiting for the other player...".to_string()]
        } else if predicted.outcome.is_some() {
            // Do not announce an ending that is only predicted.
            messages::notice(&confirmed, None, None, self.terminal)
        } else {
            messages::notice(&predicted, None, None, self.terminal)
        };
        self.controls.speaker.play_changes(&confirmed);
        let captions =
            self.controls
                .captions(notice, &self.menu_names(), None, self.terminal.bindings());
        self.screen.draw(&predicted, &captions, self.terminal);
    }

    /// The names for the menu. It shows only our own seat's ship.
    fn menu_names(&self) -> MenuNames<'static> {
        let peer = self.client.peer();
        let is_before_first_race = peer.rollback().is_none();
        let arena = if is_before_first_race && peer.seat() == Seat::Two {
            "P1's choice"
        } else {
            ARENAS[peer.choice.arena].name
        };
        MenuNames {
            ships: [SHIP_NAMES[peer.choice.ship]; 2],
            arena,
        }
    }

    /// Makes a new screen, if the arena or the ships have changed.
    fn change_setup(&mut self, setup: RaceSetup) {
        if setup != self.setup {
            self.setup = setup;
            self.screen = screen_for(setup, self.pilots);
        }
    }
}

/// Shows the arena until another player connects, and returns our seat.
fn wait_for_seat(
    terminal: &mut Terminal,
    link: &mut Link,
    options: &Options,
) -> Result<Seat, Stop> {
    let mut ships = DEFAULT_SHIPS;
    if let Some(ship) = options.ship {
        ships[Seat::One] = ship;
    }
    let setup = RaceSetup {
        arena: options.arena,
        ships,
    };
    let mut screen = screen_for(setup, [Pilot::Unknown; 2]);
    let captions = Captions {
        notice: vec!["Waiting for another player to connect...".to_string()],
        footer: "Q quit".to_string(),
        score: None,
    };
    loop {
        if terminal.wait_for_tick()?.contains(&Key::Quit) {
            return Err(Stop::Quietly);
        }
        if let Some(seat) = link.poll_seat()? {
            return Ok(seat);
        }
        screen.draw(&Race::new(), &captions, terminal);
    }
}

/// Makes the screen for an arena and two ships.
fn screen_for(setup: RaceSetup, pilots: [Pilot; 2]) -> RaceScreen {
    let ships = setup.ships.map(ShipImages::built_in);
    RaceScreen::new(&ARENAS[setup.arena], ships, pilots)
}
