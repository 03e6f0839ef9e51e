//! Turns key events into the keys of each tick. What a key means depends on the bindings, and on
//! whether a text is being typed.

use std::collections::VecDeque;
use std::time::Instant;

use super::bindings::KeyBindings;
use super::held_keys::HeldKeys;
use super::keys::{Key, KeyCode, KeyEvent, KeySet, Motion};
use super::repeat_filter::RepeatFilter;
use crate::race::rules::Press;

/// More events than this are dropped until the game has used some. Only a huge paste gets there.
const MAX_WAITING_EVENTS: usize = 4096;

/// The state of the keyboard.
#[derive(Default)]
pub struct Keyboard {
    pub bindings: KeyBindings,
    /// Whether the terminal says when a key is released.
    pub reports_releases: bool,
    /// Whether letters are text, and not steering or commands.
    pub is_typing: bool,
    /// The events that the game has not had yet, with the time when each arrived.
    waiting: VecDeque<(KeyEvent, Instant)>,
    /// The keys for the next tick.
    keys: Vec<Key>,
    held: HeldKeys,
    repeat_filter: RepeatFilter,
}

impl Keyboard {
    /// Keeps an event that arrived at `now` for the next tick.
    pub fn receive(&mut self, event: KeyEvent, now: Instant) {
        if self.waiting.len() < MAX_WAITING_EVENTS {
            self.waiting.push_back((event, now));
        }
    }

    /// Lets go of every held key. Call it when releases may be missed, or a ship would turn for ever.
    pub fn release_all(&mut self) {
        // The waiting events still count as taps. Marking them as plain stops them from being held.
        for (event, _) in &mut self.waiting {
            event.is_plain = true;
        }
        self.keys.extend(self.held.release_all());
    }

    /// Returns the keys for the tick that was due at `due`.
    pub fn tick(&mut self, due: Instant) -> Vec<Key> {
        while let Some((event, arrived_at)) = self.waiting.pop_front() {
            self.translate(&event, arrived_at);
            // Enter and Escape may change `is_typing`, so later events wait for the next tick.
            if matches!(self.keys.last(), Some(Key::Enter | Key::Escape)) {
                break;
            }
        }
        self.keys.extend(self.held.tick(due));
        std::mem::take(&mut self.keys)
    }

    /// Whether an event is a press of Ctrl-C or of the key that quits.
    pub fn is_quit(&self, event: &KeyEvent) -> bool {
        event.motion == Motion::Down
            && (event.is_ctrl('c') || self.bindings.key_for(event) == Some(Key::Quit))
    }

    /// Adds the keys that one event stands for.
    fn translate(&mut self, event: &KeyEvent, arrived_at: Instant) {
        let key = self.bindings.key_for(event);
        let is_down = event.motion == Motion::Down;
        if event.motion == Motion::Up {
            if let Some(Key::Steer(set, press)) = key
                && let Some(release) = self.held.release(set, press)
            {
                self.keys.push(release);
            }
        } else if is_down && event.is_ctrl('c') {
            self.keys.push(Key::Interrupt);
        } else if is_down && event.is_ctrl('z') {
            self.keys.push(Key::Suspend);
        } else if self.is_typing && event.code == KeyCode::Backspace {
            self.keys.push(Key::Backspace);
        } else if self.is_typing && matches!(event.code, KeyCode::Character(_) | KeyCode::Other) {
            let printable = event.text.chars().filter(|c| !c.is_control());
            self.keys.extend(printable.map(Key::Character));
        } else if matches!(event.code, KeyCode::Character(_)) && event.modifier.is_some() {
            // A shortcut such as Ctrl-R is not meant for the game.
        } else if let Some(Key::Steer(set, press)) = key {
            self.steer(set, press, event, arrived_at);
        } else if is_down && let Some(key) = key {
            self.keys.push(key);
        }
    }

    /// Handles a steering key that has gone down, or that the keyboard has repeated.
    fn steer(&mut self, set: KeySet, press: Press, event: &KeyEvent, arrived_at: Instant) {
        let will_be_released = self.reports_releases && !event.is_plain;
        if will_be_released {
            // A repeat matters only for a key that went down before we were listening.
            // VS Code reports each repeat as a press, so a key that is already down is not pressed.
            let is_new = self.held.hold(set, press, arrived_at);
            if is_new && event.motion == Motion::Down {
                self.keys.push(Key::Steer(set, press));
            }
        } else if let Some(key) = self.repeat_filter.filter(set, press, arrived_at) {
            self.keys.push(key);
        }
    }
}
