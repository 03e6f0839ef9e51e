//! The array of players: registering, logging in and counting words.

use crate::common::text::is_control;

/// The administrator's login name, and their password unless the file gives another.
const ADMIN: &str = "admin";
const MAX_CHARACTERS: usize = 255;

/// One record of the players file.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: String,
    /// As typed, because the administrator's list must show it.
    pub password: String,
    pub words_guessed: u64,
}

impl Player {
    /// A player who has guessed nothing yet.
    fn new(name: &str, password: &str) -> Player {
        Player {
            name: name.to_string(),
            password: password.to_string(),
            words_guessed: 0,
        }
    }

    /// Whether this is the administrator.
    pub fn is_admin(&self) -> bool {
        self.name == ADMIN
    }
}

/// A place in the array. Players are never removed, so it stays valid.
#[derive(Clone, Copy)]
pub struct PlayerId(usize);

/// Why a name or password cannot be registered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objection {
    NameInUse,
    Empty,
    TooLong,
    ControlCharacter,
}

/// Every player, with the administrator always among them. No two have the same name.
pub struct Players(Vec<Player>);

impl Players {
    /// Takes the stored players, and adds the administrator if they lack one.
    pub fn new(mut stored: Vec<Player>) -> Players {
        if !stored.iter().any(Player::is_admin) {
            stored.insert(0, Player::new(ADMIN, ADMIN));
        }
        Players(stored)
    }

    /// The whole array.
    pub fn all(&self) -> &[Player] {
        &self.0
    }

    /// One player.
    pub fn get(&self, id: PlayerId) -> &Player {
        &self.0[id.0]
    }

    /// Searches for the player with exactly this name and password.
    pub fn authenticate(&self, name: &str, password: &str) -> Option<PlayerId> {
        let matches = |player: &Player| player.name == name && player.password == password;
        self.0.iter().position(matches).map(PlayerId)
    }

    /// Checks that a name can be registered.
    pub fn check_name(&self, name: &str) -> Result<(), Objection> {
        if self.0.iter().any(|player| player.name == name) {
            return Err(Objection::NameInUse);
        }
        check_text(name)
    }

    /// Adds a player.
    pub fn register(&mut self, name: &str, password: &str) -> Result<PlayerId, Objection> {
        self.check_name(name)?;
        check_text(password)?;
        self.0.push(Player::new(name, password));
        Ok(PlayerId(self.0.len() - 1))
    }

    /// Counts one more word for a player.
    pub fn count_word(&mut self, id: PlayerId) {
        let count = &mut self.0[id.0].words_guessed;
        *count = count.saturating_add(1);
    }
}

/// Checks a name or password. A control character is most often a stray arrow key.
fn check_text(text: &str) -> Result<(), Objection> {
    match text.chars().count() {
        0 => Err(Objection::Empty),
        length if length > MAX_CHARACTERS => Err(Objection::TooLong),
        _ if text.contains(is_control) => Err(Objection::ControlCharacter),
        _ => Ok(()),
    }
}
