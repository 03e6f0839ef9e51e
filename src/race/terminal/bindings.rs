//! Which key of the keyboard does what.
//!
//! A player's four keys are written in the order of `wasd`: faster, left, slower, right. So
//! `--keys esdf` moves player 1's keys, and `--keys esdf,ijkl` moves both players' keys.

use std::fmt;
use std::str::FromStr;

use super::keys::{Key, KeyCode, KeyEvent, KeySet};
use crate::race::rules::Press;

/// The order in which a player's keys are written.
const PRESSES: [Press; 4] = [Press::Faster, Press::Left, Press::Slower, Press::Right];
const COMMANDS: [Key; 5] = [
    Key::Quit,
    Key::Restart,
    Key::Mute,
    Key::Screenshot,
    Key::Yes,
];
/// The usual letter for each of `COMMANDS`.
const COMMAND_LETTERS: [char; 5] = ['q', 'r', 'm', 'p', 'y'];
/// The letters at the same five places on a Russian keyboard.
const RUSSIAN_COMMAND_LETTERS: [char; 5] = ['й', 'к', 'ь', 'з', 'н'];
/// A command whose letter is used for steering moves to the first free letter of these. There are
/// nine, and at most eight keys steer, so there are always enough.
const SPARE_LETTERS: &str = "xnvbcghtu";
/// From here on, a letter (Korean or Chinese, say) may be two columns wide, or take several keys to type.
const FIRST_UNUSABLE_LETTER: char = '\u{1100}';

/// A choice of keys, from `--keys` or the title screen.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyBindings {
    /// In lower case, and in the order of `PRESSES`. Player 1's four come first. Player 2's four
    /// follow, unless player 2 has only the arrows.
    steering: Vec<char>,
    /// The letter for each of `COMMANDS`.
    commands: [char; 5],
}

/// Why a text is not a choice of keys.
#[derive(Debug, PartialEq)]
pub enum BindingsError {
    WrongForm,
    Duplicate(char),
    Unusable(char),
}

impl KeyBindings {
    /// The names that the title screen offers. The first is the default.
    pub const PRESETS: &[&str] = &[
        "qwerty", "azerty", "dvorak", "colemak", "russian", "letters",
    ];

    /// Bindings with these steering keys. A command whose letter now steers gets a spare letter.
    fn new(steering: &str, mut commands: [char; 5]) -> KeyBindings {
        let mut free_letters = SPARE_LETTERS.chars().filter(|&c| !steering.contains(c));
        for letter in &mut commands {
            if steering.contains(*letter) {
                *letter = free_letters.next().unwrap_or(*letter);
            }
        }
        KeyBindings {
            steering: steering.chars().collect(),
            commands,
        }
    }

    /// A steering key's name, in at most two characters: `A`, or `Lt` for the left arrow.
    pub fn steering_label(&self, set: KeySet, press: Press) -> String {
        let (index, arrow) = match press {
            Press::Faster => (0, "Up"),
            Press::Left => (1, "Lt"),
            Press::Slower => (2, "Dn"),
            Press::Right => (3, "Rt"),
        };
        match self.letters(set).get(index) {
            Some(&letter) => capital(letter).to_string(),
            None => arrow.to_string(),
        }
    }

    /// A set's name, in at most six characters: `WASD`, or `arrows`.
    pub fn set_label(&self, set: KeySet) -> String {
        match self.letters(set) {
            [] => "arrows".to_string(),
            letters => letters.iter().copied().map(capital).collect(),
        }
    }

    /// The letter for `Quit`, `Restart`, `Mute`, `Screenshot` or `Yes`.
    pub fn command_label(&self, command: Key) -> char {
        let index = COMMANDS.iter().position(|&key| key == command);
        index.map_or('?', |index| capital(self.commands[index]))
    }

    /// What the key of an event does, if anything.
    pub(super) fn key_for(&self, event: &KeyEvent) -> Option<Key> {
        self.key_for_code(event.code)
            .or_else(|| self.key_for_code(event.latin_code?))
    }

    /// What a key does. The arrows always steer, so they always work in menus.
    fn key_for_code(&self, code: KeyCode) -> Option<Key> {
        let letter = match code {
            KeyCode::Character(letter) => letter,
            KeyCode::Arrow(press) => return Some(Key::Steer(KeySet::Second, press)),
            KeyCode::Enter => return Some(Key::Enter),
            KeyCode::Escape => return Some(Key::Escape),
            KeyCode::Backspace | KeyCode::Other => return None,
        };
        for set in [KeySet::First, KeySet::Second] {
            if let Some(index) = self.letters(set).iter().position(|&c| c == letter) {
                return Some(Key::Steer(set, PRESSES[index]));
            }
        }
        let index = self.commands.iter().position(|&c| c == letter)?;
        Some(COMMANDS[index])
    }

    /// A set's four letters, or none if it has only the arrows.
    fn letters(&self, set: KeySet) -> &[char] {
        match set {
            KeySet::First => &self.steering[..4],
            KeySet::Second => &self.steering[4..],
        }
    }
}

impl Default for KeyBindings {
    fn default() -> KeyBindings {
        KeyBindings::new("wasd", COMMAND_LETTERS)
    }
}

impl FromStr for KeyBindings {
    type Err = BindingsError;

    fn from_str(text: &str) -> Result<KeyBindings, BindingsError> {
        let text = text.to_lowercase();
        let steering = match text.as_str() {
            "qwerty" | "qwertz" => "wasd",
            "azerty" => "zqsd",
            "dvorak" => ",aoe",
            "colemak" => "wars",
            "letters" => "wasdijkl",
            "russian" => return Ok(KeyBindings::new("цфыв", RUSSIAN_COMMAND_LETTERS)),
            custom => &parse_custom(custom)?,
        };
        Ok(KeyBindings::new(steering, COMMAND_LETTERS))
    }
}

impl fmt::Display for BindingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            BindingsError::WrongForm => format!(
                "give one of {}; or four keys for faster, left, slower and right, such as esdf; \
                 or four for each player, such as esdf,ijkl",
                KeyBindings::PRESETS.join(", ")
            ),
            BindingsError::Duplicate(key) => {
                format!("{key:?} is there twice, but a key can do only one thing")
            }
            BindingsError::Unusable(key) => {
                format!("{key:?} cannot steer. Use a letter, a digit or a symbol")
            }
        };
        formatter.write_str(&text)
    }
}

/// Checks a text such as `esdf` or `esdf,ijkl`, and returns its four or eight keys.
fn parse_custom(text: &str) -> Result<String, BindingsError> {
    let text = text.strip_suffix(",arrows").unwrap_or(text);
    let mut keys: Vec<char> = text.chars().collect();
    // A comma can be a key too, so it separates the players only when it is in the middle.
    if keys.len() == 9 && keys[4] == ',' {
        keys.remove(4);
    } else if keys.len() != 4 {
        return Err(BindingsError::WrongForm);
    }
    for (index, &key) in keys.iter().enumerate() {
        let is_letter = key.is_alphabetic() && key < FIRST_UNUSABLE_LETTER;
        if !is_letter && !key.is_ascii_graphic() {
            return Err(BindingsError::Unusable(key));
        }
        if keys[..index].contains(&key) {
            return Err(BindingsError::Duplicate(key));
        }
    }
    Ok(keys.into_iter().collect())
}

/// A letter as it is printed on its key. `ß` stays as it is, because its capital is two letters.
fn capital(letter: char) -> char {
    letter.to_uppercase().to_string().parse().unwrap_or(letter)
}
