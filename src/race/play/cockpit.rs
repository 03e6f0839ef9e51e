//! What a race at one keyboard and a race over the network share: keys, menu, sound and announcements.

use std::collections::VecDeque;

use super::menu::{Item, Menu};
use super::panel::seconds;
use super::stage::{Captions, Stage};
use crate::common::stop::Stop;
use crate::race::rules::{COUNTDOWN_TICKS, Outcome, Press, Race, TICKS_PER_SECOND};
use crate::race::sound::{Effect, Speaker};
use crate::race::terminal::{Key, Terminal};

/// A ship takes one press a tick, and this many can wait: enough to go from rest to top speed and turn.
const MAX_QUEUED: usize = 32;

/// The player's end of the game.
pub struct Cockpit {
    pub terminal: Terminal,
    pub menu: Option<Menu>,
    /// By set of keys, the presses that wait for a tick.
    pub presses: [VecDeque<Press>; 2],
    speaker: Speaker,
    /// The seats whose ships are chosen here. With one, both sets of keys fill the first queue.
    seats: Vec<usize>,
    /// The last state that was heard.
    heard: Race,
}

impl Cockpit {
    /// Takes over a terminal for the players in these seats.
    pub fn new(terminal: Terminal, seats: Vec<usize>, muted: bool) -> Cockpit {
        Cockpit {
            terminal,
            menu: None,
            presses: Default::default(),
            speaker: Speaker::start(muted),
            seats,
            heard: Race::new(),
        }
    }

    /// Opens the menu.
    pub fn open_menu(&mut self, can_resume: bool) {
        self.menu = Some(Menu::new(&self.seats, can_resume));
    }

    /// Deals with a tick's keys, and returns any requests for a race, a ship or an arena.
    pub fn take_keys(
        &mut self,
        keys: Vec<Key>,
        can_resume: bool,
    ) -> Result<Vec<(Item, isize)>, Stop> {
        let mut requests = Vec::new();
        for key in keys {
            let request = match (key, &mut self.menu) {
                (Key::Restart, _) => Some((Item::Race, 1)),
                (Key::Mute, _) => Some((Item::Sound, 1)),
                (_, Some(menu)) => menu.press(key),
                (Key::Steer(set, press), None) => {
                    let queue = &mut self.presses[set % self.seats.len()];
                    queue.extend((queue.len() < MAX_QUEUED).then_some(press));
                    None
                }
                _ => {
                    self.open_menu(can_resume);
                    None
                }
            };
            match request {
                Some((Item::Exit, _)) => return Err(Stop::Quietly),
                Some((Item::Sound, _)) => self.speaker.muted = !self.speaker.muted,
                Some((Item::Resume, _)) => self.menu = None,
                Some((Item::Race, _)) => {
                    (self.menu, self.presses) = (None, Default::default());
                    requests.extend(request);
                }
                _ => requests.extend(request),
            }
        }
        Ok(requests)
    }

    /// Plays the sound of whatever has happened since the last call, and clears the way for a result.
    pub fn listen_to(&mut self, race: &Race) {
        if let Some(effect) = Effect::between(&self.heard, race) {
            self.speaker.play(effect);
        }
        if race.outcome.is_some() && self.heard.outcome.is_none() {
            self.menu = None;
        }
        self.heard = *race;
    }

    /// Shows a frame, with the menu if it is open and otherwise the notice.
    pub fn show<'a>(
        &mut self,
        stage: &mut Stage,
        race: &Race,
        pilots: [&[&str]; 2],
        notice: Vec<String>,
        name_of: impl Fn(Item) -> &'a str,
    ) {
        let (notice, footer) = match (&self.menu, self.speaker.muted) {
            (Some(menu), muted) => (
                menu.lines(muted, name_of),
                "Up/Down choose   Left/Right change   Enter select   Q quit",
            ),
            (None, false) => (
                notice,
                "Enter menu   R restart   M mute   P picture   Q quit",
            ),
            (None, true) => (
                notice,
                "Enter menu   R restart   M unmute   P picture   Q quit",
            ),
        };
        let captions = Captions {
            pilots,
            notice,
            footer,
        };
        stage.show(race, &captions, &mut self.terminal);
    }
}

/// What to say about a race: its countdown, or how it ended.
pub fn announcement(race: &Race) -> Vec<String> {
    if race.outcome.is_some() {
        vec![result(race), "R races again".to_string()]
    } else if race.countdown() > 0 {
        vec![
            format!("Get ready... {}", race.countdown()),
            "Three laps, anticlockwise".to_string(),
        ]
    } else if race.tick < COUNTDOWN_TICKS + TICKS_PER_SECOND {
        vec!["GO!".to_string()]
    } else {
        Vec::new()
    }
}

/// How a race ended.
pub fn result(race: &Race) -> String {
    let time = seconds(race.tick.saturating_sub(COUNTDOWN_TICKS));
    match race.outcome {
        Some(Outcome::Won(seat)) => format!("P{} wins in {time} s!", seat + 1),
        Some(Outcome::DeadHeat) => format!("A dead heat in {time} s!"),
        Some(Outcome::Crash) => "Crash! The ships collided.".to_string(),
        None => format!("Left unfinished after {time} s."),
    }
}
