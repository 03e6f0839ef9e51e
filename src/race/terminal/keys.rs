//! Keys, in two forms. A `KeyEvent` is what the terminal reports: "the letter w went down".
//! A `Key` is what that means to the game: "player 1 speeds up".
//!
//! A "plain" terminal is one without the keyboard protocol (`keyboard_protocol.rs`). It sends only
//! the character that a key types, and nothing when the key is released.

use crate::race::rules::Press;

/// The two sets of steering keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeySet {
    /// W A S D, unless other keys are chosen.
    First,
    /// The arrows, unless other keys are chosen.
    Second,
}

/// A key that the game uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// A steering key has gone down.
    Steer(KeySet, Press),
    /// A steering key is still down, and it is time for it to act again. Menus ignore this.
    Repeat(KeySet, Press),
    /// A steering key has come up. Only some terminals report this.
    Release(KeySet, Press),
    Enter,
    Restart,
    Mute,
    Screenshot,
    Quit,
    Yes,
    Escape,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Comes only while a text is being typed.
    Character(char),
    /// Comes only while a text is being typed.
    Backspace,
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyCode {
    /// A letter in lower case, a digit or a symbol.
    Character(char),
    Arrow(Press),
    Enter,
    Escape,
    Backspace,
    /// A key with no use of its own, such as Shift. It may still type some text.
    Other,
}

impl KeyCode {
    /// The key that types this character, in upper or lower case.
    pub fn of(character: char) -> KeyCode {
        match character {
            '\r' | '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Escape,
            '\x7f' | '\x08' => KeyCode::Backspace,
            _ if character.is_control() => KeyCode::Other,
            _ => KeyCode::Character(character.to_lowercase().next().unwrap_or(character)),
        }
    }
}

/// What happened to a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// It went down. In a plain terminal, the keyboard's own repeats look like this too.
    Down,
    /// The keyboard repeated it.
    Repeat,
    Up,
}

/// A key that is held together with another, to make a shortcut. Shift does not count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Ctrl,
    /// Alt, or the Windows or Command key.
    Other,
}

/// One report from the terminal about one key.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyEvent {
    pub code: KeyCode,
    /// For a letter of another alphabet: the key at the same place on a US keyboard, if known.
    pub latin_code: Option<KeyCode>,
    pub motion: Motion,
    pub modifier: Option<Modifier>,
    /// What the key types, such as `:` for Shift and `;`.
    pub text: String,
    /// Whether it came as a plain character. If so, no release will follow.
    pub is_plain: bool,
}

impl KeyEvent {
    /// The event for a character that came by itself, outside any escape sequence.
    pub fn plain(character: char) -> KeyEvent {
        let (code, modifier) = match character {
            '\x03' => (KeyCode::Character('c'), Some(Modifier::Ctrl)),
            '\x1a' => (KeyCode::Character('z'), Some(Modifier::Ctrl)),
            _ => (KeyCode::of(character), None),
        };
        KeyEvent {
            code,
            latin_code: None,
            motion: Motion::Down,
            modifier,
            text: character.to_string(),
            is_plain: true,
        }
    }

    /// Whether this is Ctrl together with a letter.
    pub fn is_ctrl(&self, letter: char) -> bool {
        self.modifier == Some(Modifier::Ctrl)
            && self.latin_code.unwrap_or(self.code) == KeyCode::Character(letter)
    }
}
