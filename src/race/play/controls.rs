//! Decides what each key does: it steers a ship, works the menu, or turns the sound on or off.
//! The local race and the networked race both use this.

use super::menu::{Menu, MenuAction, MenuNames};
use super::messages;
use super::press_queues::PressQueues;
use super::race_screen::ScreenText;
use crate::common::stop::Stop;
use crate::race::rules::{Race, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, KeyBindings};

/// The part of a race that we are in. It decides what some keys do.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Countdown,
    Racing,
    /// There is no race, or it has ended.
    Stopped,
}

impl Phase {
    /// The phase of a race.
    pub fn of(race: &Race) -> Phase {
        if race.outcome.is_some() {
            Phase::Stopped
        } else if race.countdown() > 0 {
            Phase::Countdown
        } else {
            Phase::Racing
        }
    }
}

/// The keyboard, the menu and the sound, for the players at this machine.
pub struct Controls<'a> {
    /// `Some` while the menu is open.
    pub menu: Option<Menu>,
    pub speaker: &'a mut Speaker,
    pub presses: PressQueues,
    /// The seats whose ships can be chosen in the menu.
    menu_seats: Vec<Seat>,
}

impl<'a> Controls<'a> {
    /// Controls whose menu offers the ships of `menu_seats`, and whose keys steer `steered_seats`.
    pub fn new(
        menu_seats: &[Seat],
        steered_seats: &[Seat],
        speaker: &'a mut Speaker,
    ) -> Controls<'a> {
        Controls {
            menu: None,
            speaker,
            presses: PressQueues::new(steered_seats),
            menu_seats: menu_seats.to_vec(),
        }
    }

    /// Handles one tick's keys. Returns the actions that the game must carry out itself: starting a
    /// race, changing a ship or the arena, or leaving. Quitting gives `Err(Stop::Quietly)`.
    pub fn handle_keys(&mut self, keys: Vec<Key>, phase: Phase) -> Result<Vec<MenuAction>, Stop> {
        let mut actions = Vec::new();
        let mut steering_keys = Vec::new();
        for key in keys {
            if self.menu.is_none() {
                steering_keys.push(key);
            }
            let Some(action) = self.handle_key(key, phase) else {
                continue;
            };
            match action {
                MenuAction::Quit => return Err(Stop::Quietly),
                MenuAction::ToggleSound => self.speaker.toggle_mute(),
                MenuAction::Resume => self.menu = None,
                MenuAction::NewRace => {
                    self.menu = None;
                    self.presses.clear();
                    steering_keys.clear();
                    actions.push(action);
                }
                MenuAction::ChangeShip(..) | MenuAction::ChangeArena(_) | MenuAction::Leave => {
                    actions.push(action)
                }
            }
        }
        self.presses
            .update(&steering_keys, phase == Phase::Countdown);
        Ok(actions)
    }

    /// Opens the menu. It offers "Resume" only during a race.
    pub fn open_menu(&mut self, phase: Phase) {
        self.menu = Some(Menu::new(&self.menu_seats, phase != Phase::Stopped));
    }

    /// The text to show with the race. An open menu takes the place of `notice`.
    pub fn screen_text(
        &self,
        notice: Vec<String>,
        names: &MenuNames,
        keys: &KeyBindings,
    ) -> ScreenText {
        let is_muted = self.speaker.is_muted();
        let (notice, footer) = match &self.menu {
            Some(menu) => (menu.lines(names, is_muted), messages::menu_footer(keys)),
            None => (notice, messages::race_footer(keys, is_muted)),
        };
        ScreenText {
            notice,
            footer,
            ..ScreenText::default()
        }
    }

    /// Handles one key, and returns the action that it asks for, if any.
    fn handle_key(&mut self, key: Key, phase: Phase) -> Option<MenuAction> {
        match key {
            Key::Mute => Some(MenuAction::ToggleSound),
            Key::Escape if self.menu.is_some() => Some(MenuAction::Resume),
            Key::Escape => Some(MenuAction::Leave),
            Key::Quit => Some(MenuAction::Quit),
            Key::Restart => Some(MenuAction::NewRace),
            Key::Enter if self.menu.is_none() => {
                self.open_menu(phase);
                None
            }
            _ => self.menu.as_mut()?.handle_key(key),
        }
    }
}
