//! Part 3: one player here and one on another machine. `play_frame` has the same three steps as the
//! one in `local.rs`. The difference is in `update`, where a `Peer` plays the tick.

use super::controls::{Controls, Phase};
use super::menu::{MenuAction, MenuNames};
use super::messages;
use super::pilot::Pilot;
use super::race_screen::{RaceScreen, ScreenText};
use crate::common::stop::Stop;
use crate::race::net::{Choice, Link, Message, NetError, Peer, RaceEvent, RaceSetup};
use crate::race::picture::{SHIP_NAMES, ShipImages};
use crate::race::rules::{ARENAS, Press, Race};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, Terminal};

/// Who ended a networked game in the normal way.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Left,
    RivalLeft,
}

/// Everything that the game loop works on.
pub struct NetworkedGame<'a> {
    link: Link<'a>,
    pub peer: Peer,
    pub controls: Controls<'a>,
    /// By seat, who flies each ship.
    pilots: [Pilot; 2],
    pub screen: RaceScreen,
    /// The arena and ships that `screen` was made for.
    setup: RaceSetup,
    /// `Some` once either player has left.
    pub ending: Option<Ending>,
}

/// Lets other code add to the game, as a match does. Each default is the assignment's game.
pub trait NetworkedExtension {
    /// The keys that the game should act on.
    fn filter_keys(&mut self, _game: &NetworkedGame, keys: Vec<Key>) -> Vec<Key> {
        keys
    }

    /// Asks for a new race.
    fn request_race(&mut self, peer: &mut Peer) {
        peer.request_race();
    }

    /// Changes the ship or the arena that we want for the next race.
    fn change_choice(&mut self, peer: &mut Peer, choice: Choice) {
        peer.next_race.our_choice = choice;
    }

    /// Handles one message from the rival.
    fn receive(&mut self, peer: &mut Peer, message: Message) -> Result<(), NetError> {
        peer.receive(message)
    }

    /// Our press for the next tick.
    fn steer(&mut self, _peer: &Peer, from_keyboard: Option<Press>) -> Option<Press> {
        from_keyboard
    }

    /// Learns of an event that the game has just handled.
    fn after_event(&mut self, _game: &NetworkedGame, _event: &RaceEvent) {}

    /// Changes the text that is about to be shown.
    fn add_text(&self, _game: &NetworkedGame, _text: &mut ScreenText, _terminal: &Terminal) {}
}

/// Receives the rival's messages, plays our next tick, and sends it. Returns what happened.
pub fn exchange_ticks(
    link: &mut Link,
    peer: &mut Peer,
    from_keyboard: Option<Press>,
    extension: &mut dyn NetworkedExtension,
) -> Result<Vec<RaceEvent>, NetError> {
    for message in link.poll()? {
        extension.receive(peer, message)?;
    }
    let press = extension.steer(peer, from_keyboard);
    peer.play_tick(press);
    link.send(&peer.take_messages());
    Ok(peer.take_events())
}

impl<'a> NetworkedGame<'a> {
    /// A game for a player who has been given a seat. It opens the menu, unless they are ready already.
    pub fn new(
        link: Link<'a>,
        peer: Peer,
        pilots: [Pilot; 2],
        speaker: &'a mut Speaker,
    ) -> NetworkedGame<'a> {
        let mut controls = Controls::new(&[peer.seat], &[peer.seat], speaker);
        if !peer.is_waiting_for_rival() {
            controls.open_menu(Phase::Stopped);
        }
        let setup = peer.setup();
        NetworkedGame {
            link,
            peer,
            controls,
            pilots,
            screen: screen_for(setup, pilots),
            setup,
            ending: None,
        }
    }

    /// The game loop. It goes round sixty times a second, until either player leaves.
    pub fn run(
        &mut self,
        terminal: &mut Terminal,
        extension: &mut dyn NetworkedExtension,
    ) -> Result<Ending, Stop> {
        loop {
            self.play_frame(terminal, extension)?;
            if let Some(ending) = self.ending {
                return Ok(ending);
            }
        }
    }

    /// Reads input, updates the race, and draws it.
    pub fn play_frame(
        &mut self,
        terminal: &mut Terminal,
        extension: &mut dyn NetworkedExtension,
    ) -> Result<(), Stop> {
        let keys = terminal.wait_for_tick()?;
        self.handle_input(keys, extension)?;
        self.update(extension)?;
        self.draw(terminal, extension);
        Ok(())
    }

    /// Queues the steering keys, and carries out what was chosen in the menu.
    fn handle_input(
        &mut self,
        keys: Vec<Key>,
        extension: &mut dyn NetworkedExtension,
    ) -> Result<(), Stop> {
        let keys = extension.filter_keys(self, keys);
        for action in self.controls.handle_keys(keys, self.phase())? {
            let mut choice = self.peer.next_race.our_choice;
            match action {
                MenuAction::NewRace => extension.request_race(&mut self.peer),
                MenuAction::ChangeShip(_, direction) => {
                    choice.ship = direction.step(choice.ship, SHIP_NAMES.len());
                    extension.change_choice(&mut self.peer, choice);
                }
                MenuAction::ChangeArena(direction) => {
                    choice.arena = direction.step(choice.arena, ARENAS.len());
                    extension.change_choice(&mut self.peer, choice);
                }
                // `Controls` has carried out all the others, except `Leave`.
                _ => self.ending = Some(Ending::Left),
            }
        }
        Ok(())
    }

    /// Plays one tick. An open menu does not pause the race, because the rival is still playing.
    fn update(&mut self, extension: &mut dyn NetworkedExtension) -> Result<(), Stop> {
        // The tick may have to wait for the rival, so the press stays queued until it is used.
        let press = self.controls.presses.peek(self.peer.seat);
        let events = match exchange_ticks(&mut self.link, &mut self.peer, press, extension) {
            Err(NetError::RivalLeft) => {
                self.ending = Some(Ending::RivalLeft);
                return Ok(());
            }
            result => result?,
        };
        for event in events {
            self.handle_event(&event);
            extension.after_event(self, &event);
        }
        Ok(())
    }

    /// Keeps the screen and the key presses in step with the race.
    fn handle_event(&mut self, event: &RaceEvent) {
        match event {
            RaceEvent::Started(setup) => {
                self.controls.menu = None;
                self.change_setup(*setup);
            }
            RaceEvent::TickPlayed => {
                self.controls.presses.take(self.peer.seat);
            }
            // The menu would hide the result.
            RaceEvent::TickConfirmed(tick) if tick.state.outcome.is_some() => {
                self.controls.menu = None
            }
            RaceEvent::TickConfirmed(_) => {}
        }
    }

    /// Shows the race. Sounds come from the confirmed state, because a predicted crash may never happen.
    fn draw(&mut self, terminal: &mut Terminal, extension: &dyn NetworkedExtension) {
        // Before the first race, the picture follows the players' choices.
        self.change_setup(self.peer.setup());
        if let Some(rollback) = self.peer.rollback() {
            self.controls.speaker.play_changes(&rollback.confirmed());
        }
        let race = self.shown_race();
        let choice = self.peer.next_race.our_choice;
        let names = MenuNames {
            // The menu shows only our own seat's ship.
            ships: [SHIP_NAMES[choice.ship]; 2],
            arena: ARENAS[choice.arena].name,
        };
        let notice = self.notice(&race, terminal);
        let mut text = self
            .controls
            .screen_text(notice, &names, terminal.bindings());
        extension.add_text(self, &mut text, terminal);
        self.screen.draw(&race, &text, terminal);
    }

    /// The race that the player sees: the predicted state, but with only a confirmed outcome.
    pub fn shown_race(&self) -> Race {
        match self.peer.rollback() {
            Some(rollback) => Race {
                outcome: rollback.confirmed().outcome,
                ..rollback.predicted()
            },
            None => Race::on_grid(&ARENAS[self.setup.arena], self.setup.front),
        }
    }

    /// The lines to show over a race when the menu is closed.
    fn notice(&self, race: &Race, terminal: &Terminal) -> Vec<String> {
        if self.peer.is_waiting_for_rival() {
            vec![messages::WAITING_FOR_RIVAL.to_string()]
        } else if self.peer.rollback().is_some() {
            messages::notice(race, terminal.bindings())
        } else {
            Vec::new()
        }
    }

    /// The part of the race that we are in.
    pub fn phase(&self) -> Phase {
        match self.peer.rollback() {
            Some(_) => Phase::of(&self.shown_race()),
            None => Phase::Stopped,
        }
    }

    /// Makes a new screen, if the arena or the ships have changed.
    fn change_setup(&mut self, setup: RaceSetup) {
        if !setup.has_same_arena_and_ships(self.setup) {
            self.screen = screen_for(setup, self.pilots);
        }
        self.setup = setup;
    }
}

/// Makes the screen for an arena and two ships.
fn screen_for(setup: RaceSetup, pilots: [Pilot; 2]) -> RaceScreen {
    let ships = setup.ships.map(ShipImages::built_in);
    RaceScreen::new(&ARENAS[setup.arena], ships, pilots)
}
