//! Which key of the keyboard does what.

use std::str::FromStr;

use super::keys::{Key, KeySet};
use crate::race::rules::Press;

/// A choice of keys, from `--keys` or the title screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyBindings {}

impl KeyBindings {
    /// The names that the title screen offers. The first is the default.
    pub const PRESETS: &[&str] = &["qwerty"];

    /// A steering key's name, in at most two characters: `A`, or `Lt` for the left arrow.
    pub fn steering_label(&self, set: KeySet, press: Press) -> String {
        let labels = match set {
            KeySet::First => ["A", "D", "W", "S"],
            KeySet::Second => ["Lt", "Rt", "Up", "Dn"],
        };
        labels[press as usize].to_string()
    }

    /// A set's name, in at most six characters: `WASD`, or `arrows`.
    pub fn set_label(&self, set: KeySet) -> String {
        match set {
            KeySet::First => "WASD".to_string(),
            KeySet::Second => "arrows".to_string(),
        }
    }

    /// The letter for `Quit`, `Restart`, `Mute`, `Screenshot` or `Yes`.
    pub fn command_label(&self, command: Key) -> char {
        match command {
            Key::Quit => 'Q',
            Key::Restart => 'R',
            Key::Mute => 'M',
            Key::Screenshot => 'P',
            _ => 'Y',
        }
    }
}

impl FromStr for KeyBindings {
    type Err = ();

    fn from_str(text: &str) -> Result<KeyBindings, ()> {
        if text == "qwerty" {
            Ok(KeyBindings {})
        } else {
            Err(())
        }
    }
}
