//! Decides what each key does: it steers a ship, works the menu, or turns the sound on or off.
//! The local race and the networked race both use this.

use super::confirmation::Confirmation;
use super::menu::{Menu, MenuAction, MenuNames};
use super::messages;
use super::press_queues::PressQueues;
use super::race_screen::Captions;
use crate::common::stop::Stop;
use crate::race::rules::{Race, Score, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, KeyBindings};

/// What is happening, as far as the keys are concerned.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Countdown,
    /// The ships are moving. If the race is restarted now, this seat loses it.
    Racing {
        would_concede: Seat,
    },
    /// The ships are moving, but there is nothing to lose, as when two autopilots fly.
    Watching,
    /// There is no race, or it has ended.
    Stopped,
}

impl Phase {
    /// The phase of a race that `would_concede` loses if it is restarted.
    pub fn of(race: &Race, would_concede: Option<Seat>) -> Phase {
        if race.outcome.is_some() {
            Phase::Stopped
        } else if race.countdown() > 0 {
            Phase::Countdown
        } else if let Some(would_concede) = would_concede {
            Phase::Racing { would_concede }
        } else {
            Phase::Watching
        }
    }
}

/// The keyboard, the menu and the sound, for the players at this machine.
pub struct Controls {
    /// `Some` while the menu is open.
    pub menu: Option<Menu>,
    pub speaker: Speaker,
    pub presses: PressQueues,
    /// The seats whose ships can be chosen in the menu.
    seats: Vec<Seat>,
    confirmation: Confirmation,
}

impl Controls {
    /// Controls whose menu has the ships of `seats`, and whose keys steer those of `steered`.
    pub fn new(seats: &[Seat], steered: &[Seat], muted: bool) -> Controls {
        Controls {
            menu: None,
            speaker: Speaker::start(muted),
            presses: PressQueues::new(steered),
            seats: seats.to_vec(),
            confirmation: Confirmation::default(),
        }
    }

    /// Handles one tick's keys. Returns the actions that the game must carry out itself: starting a
    /// race, changing a ship or the arena, or leaving. Quitting gives `Err(Stop::Quietly)`.
    pub fn handle_keys(&mut self, keys: Vec<Key>, phase: Phase) -> Result<Vec<MenuAction>, Stop> {
        let mut actions = Vec::new();
        let mut steering_keys = Vec::new();
        self.confirmation
            .tick(matches!(phase, Phase::Racing { .. }));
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
        self.menu = Some(Menu::new(&self.seats, phase != Phase::Stopped));
    }

    /// The text to show with the race. A question, or else an open menu, takes the place of `notice`.
    pub fn captions(
        &self,
        notice: Vec<String>,
        names: &MenuNames,
        score: Option<Score>,
        keys: &KeyBindings,
    ) -> Captions {
        let is_muted = self.speaker.is_muted();
        let (notice, footer) = match &self.menu {
            Some(menu) => (menu.lines(names, is_muted), messages::menu_footer(keys)),
            None => (notice, messages::race_footer(keys, is_muted)),
        };
        Captions {
            notice: self.confirmation.lines(keys).unwrap_or(notice),
            footer,
            score,
        }
    }

    /// Handles one key, and returns the action that it asks for, if any.
    fn handle_key(&mut self, key: Key, phase: Phase) -> Option<MenuAction> {
        let action = match key {
            Key::Mute => return Some(MenuAction::ToggleSound),
            Key::Yes => return self.confirmation.accept(),
            Key::Escape if self.confirmation.cancel() => return None,
            Key::Escape if self.menu.is_some() => return Some(MenuAction::Resume),
            Key::Escape => MenuAction::Leave,
            Key::Quit => MenuAction::Quit,
            Key::Restart => MenuAction::NewRace,
            _ => {
                if let Some(menu) = &mut self.menu {
                    return menu.handle_key(key);
                }
                if key == Key::Enter && !self.confirmation.cancel() {
                    self.open_menu(phase);
                }
                return None;
            }
        };
        // These three keys end a race, and a player can hit one by mistake.
        if let Phase::Racing { would_concede } = phase {
            self.confirmation.ask(action, would_concede);
            return None;
        }
        Some(action)
    }
}
