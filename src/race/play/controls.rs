//! Decides what each key does: it steers a ship, works the menu, or turns the sound on or off.
//! The local race and the networked race both use this.

use std::collections::VecDeque;

use super::menu::{Menu, MenuAction, MenuNames};
use super::race_screen::Captions;
use crate::common::stop::Stop;
use crate::race::rules::{Press, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, KeySet};

/// A ship uses one press in each tick, and the rest wait. This many is enough to reach top speed and turn.
const MAX_QUEUED_PRESSES: usize = 32;

/// The keyboard, the menu and the sound, for the players at this machine.
pub struct Controls {
    /// `Some` while the menu is open.
    pub menu: Option<Menu>,
    pub speaker: Speaker,
    /// The seats of the players at this machine.
    seats: Vec<Seat>,
    /// By seat, the presses that have not been used yet, oldest first.
    presses: [VecDeque<Press>; 2],
}

impl Controls {
    /// Controls for the players in these seats.
    pub fn new(seats: &[Seat], muted: bool) -> Controls {
        Controls {
            menu: None,
            speaker: Speaker::start(muted),
            seats: seats.to_vec(),
            presses: Default::default(),
        }
    }

    /// Handles one tick's keys. Returns the actions that the game must carry out itself: starting a
    /// race, or changing a ship or the arena.
    pub fn handle_keys(
        &mut self,
        keys: Vec<Key>,
        is_racing: bool,
    ) -> Result<Vec<MenuAction>, Stop> {
        let mut actions = Vec::new();
        for key in keys {
            let Some(action) = self.handle_key(key, is_racing) else {
                continue;
            };
            match action {
                MenuAction::Exit => return Err(Stop::Quietly),
                MenuAction::ToggleSound => self.speaker.toggle_mute(),
                MenuAction::Resume => self.menu = None,
                MenuAction::NewRace => {
                    self.menu = None;
                    self.clear_presses();
                    actions.push(action);
                }
                MenuAction::ChangeShip(..) | MenuAction::ChangeArena(_) => actions.push(action),
            }
        }
        Ok(actions)
    }

    /// Opens the menu. It offers "Resume" only during a race.
    pub fn open_menu(&mut self, is_racing: bool) {
        self.menu = Some(Menu::new(&self.seats, is_racing));
    }

    /// A seat's oldest unused press, which stays in the queue.
    pub fn peek_press(&self, seat: Seat) -> Option<Press> {
        self.presses[seat].front().copied()
    }

    /// Removes and returns a seat's oldest unused press.
    pub fn take_press(&mut self, seat: Seat) -> Option<Press> {
        self.presses[seat].pop_front()
    }

    /// Forgets all unused presses.
    pub fn clear_presses(&mut self) {
        self.presses = Default::default();
    }

    /// The text to show with the race. An open menu takes the place of `notice`.
    pub fn captions(&self, notice: Vec<String>, names: &MenuNames) -> Captions {
        if let Some(menu) = &self.menu {
            return Captions {
                notice: menu.lines(names, self.speaker.is_muted()),
                footer: "Up/Down choose   Left/Right change   Enter select   Q quit",
            };
        }
        let footer = if self.speaker.is_muted() {
            "Enter menu   R restart   M unmute   P picture   Q quit"
        } else {
            "Enter menu   R restart   M mute   P picture   Q quit"
        };
        Captions { notice, footer }
    }

    /// Handles one key, and returns the action that it asks for, if any.
    fn handle_key(&mut self, key: Key, is_racing: bool) -> Option<MenuAction> {
        // R and M are shortcuts for two items of the menu.
        match key {
            Key::Restart => return Some(MenuAction::NewRace),
            Key::Mute => return Some(MenuAction::ToggleSound),
            _ => {}
        }
        if let Some(menu) = &mut self.menu {
            return menu.handle_key(key);
        }
        match key {
            Key::Steer(key_set, press) => self.queue_press(key_set, press),
            Key::Enter => self.open_menu(is_racing),
            _ => {}
        }
        None
    }

    /// Queues a press for the ship that this set of keys steers.
    fn queue_press(&mut self, key_set: KeySet, press: Press) {
        let seat = match key_set {
            // A player who has the keyboard alone may use either set.
            _ if self.seats.len() == 1 => self.seats[0],
            KeySet::Wasd => Seat::One,
            KeySet::Arrows => Seat::Two,
        };
        if self.presses[seat].len() < MAX_QUEUED_PRESSES {
            self.presses[seat].push_back(press);
        }
    }
}
