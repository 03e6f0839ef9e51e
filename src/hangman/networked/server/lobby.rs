//! The lobby: who is logged in, which game names are taken, and which game each player is in.
//!
//! **The problem.** Ann and Bob both start a game called "Lunch" at the same moment. If each thread
//! first checked that the name was free and then took it, both could pass the check. This race
//! condition is called check-then-act.
//!
//! **The idea** is mutual exclusion: check and act while holding one lock.
//!
//! ```text
//! Ann's thread                  Bob's thread
//! lock                          lock: must wait
//! is "Lunch" free? Yes
//! reserve it; unlock            gets the lock
//!                               is "Lunch" free? No: "Lunch already exists."
//! ```
//!
//! The last seat of a game, and two logins to one account, are decided in the same way. A thread
//! takes the lobby's lock before a game's lock, never after: see "Lock order" in `shared_game.rs`.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::errors::{Disconnect, RequestError};
use super::shared_game::{EventReader, SharedGame};
use crate::common::sync::lock;
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::refusal::Refusal;

/// The players and games of one server.
#[derive(Default)]
pub struct Lobby {
    state: Mutex<State>,
}

/// What the mutex guards.
#[derive(Default)]
struct State {
    /// Each account's current login.
    logins: HashMap<Username, ActiveFlag>,
    /// The key is [`name_key`]. An entry that is no longer in use counts as absent, and
    /// `check_deadlines` soon removes it.
    games: HashMap<String, GameEntry>,
    /// The game that each player joined last. It is kept after they log out, so they can resume.
    game_of: HashMap<Username, Arc<SharedGame>>,
}

/// True until a login ends or a newer one replaces it. It changes only under the lobby's lock.
type ActiveFlag = Arc<AtomicBool>;

/// What a game name is used for.
enum GameEntry {
    /// The host, whose login this is, has not yet said how many will play.
    Reserved(ActiveFlag),
    Open(Arc<SharedGame>),
}

/// A logged-in player. Dropping it logs them out, even after an error or a panic.
pub struct Login<'a> {
    lobby: &'a Lobby,
    pub user: Username,
    is_active: ActiveFlag,
}

impl Lobby {
    /// Logs a player in. If they still have a seat in a game, also returns a reader for that game.
    pub fn log_in(&self, user: Username) -> (Login<'_>, Option<EventReader>) {
        let mut state = lock(&self.state);
        let is_active = Arc::new(AtomicBool::new(true));
        // The newer login wins, because the earlier connection may be dead without our knowing.
        if let Some(earlier) = state.logins.insert(user.clone(), is_active.clone()) {
            earlier.store(false, Ordering::SeqCst);
        }
        let resumed = state.game_of.get(&user).and_then(|game| game.resume(&user));
        let login = Login {
            lobby: self,
            user,
            is_active,
        };
        (login, resumed)
    }

    /// Every game that has been opened.
    pub fn games(&self) -> Vec<Arc<SharedGame>> {
        let mut games = Vec::new();
        for entry in lock(&self.state).games.values() {
            if let GameEntry::Open(game) = entry {
                games.push(game.clone());
            }
        }
        games
    }

    /// Checks every game's time limits, and forgets the games that have ended.
    pub fn check_deadlines(&self) {
        let mut state = lock(&self.state);
        for entry in state.games.values() {
            if let GameEntry::Open(game) = entry {
                game.check_deadlines();
            }
        }
        state.games.retain(|_, entry| entry.is_in_use());
        state.game_of.retain(|_, game| !game.is_over());
    }
}

impl Login<'_> {
    /// Fails if a newer login to the same account has replaced this one.
    pub fn check_active(&self) -> Result<(), Disconnect> {
        if self.is_active.load(Ordering::SeqCst) {
            Ok(())
        } else {
            Err(Disconnect::Bye(bye::REPLACED))
        }
    }

    /// Takes a game name. It is freed if this login ends before it opens the game.
    pub fn reserve(&self, name: &str) -> Result<(), RequestError> {
        let key = name_key(name);
        let mut state = self.lock_lobby()?;
        match state.entry_in_use(&key) {
            Some(GameEntry::Open(_)) => return Err(Refusal::GameExists.into()),
            Some(GameEntry::Reserved(_)) => return Err(Refusal::GameReserved.into()),
            None => {}
        }
        let reservation = GameEntry::Reserved(self.is_active.clone());
        state.games.insert(key, reservation);
        Ok(())
    }

    /// Opens a game under the name that this login reserved, and takes its first seat.
    pub fn open(&self, game: Arc<SharedGame>, record: Record) -> Result<EventReader, RequestError> {
        let key = name_key(&game.info.name);
        let mut state = self.lock_lobby()?;
        let reader = game.join(&self.user, record)?;
        state.game_of.insert(self.user.clone(), game.clone());
        state.games.insert(key, GameEntry::Open(game));
        Ok(reader)
    }

    /// Takes a seat in an open game.
    pub fn join(&self, name: &str, record: Record) -> Result<EventReader, RequestError> {
        let key = name_key(name);
        let game = self.lock_lobby()?.open_game(&key)?;
        // This waits, so the lobby must be unlocked. Afterwards the game may be gone, so look again.
        game.check_seats();
        let mut state = self.lock_lobby()?;
        let game = state.open_game(&key)?;
        let reader = game.join(&self.user, record)?;
        state.game_of.insert(self.user.clone(), game);
        Ok(reader)
    }

    /// Gives up the player's seat, and returns `true`. Returns `false` if their game has begun.
    pub fn leave_before_start(&self) -> bool {
        let Ok(mut state) = self.lock_lobby() else {
            return false;
        };
        // The game cannot begin between this check and leaving, since joining needs this lock too.
        let game = state.game_of.get(&self.user);
        if game.and_then(|game| game.vacancy()).is_none() {
            return false;
        }
        state.leave_game(&self.user);
        true
    }

    /// Locks the lobby, unless a newer login has replaced this one.
    fn lock_lobby(&self) -> Result<MutexGuard<'_, State>, Disconnect> {
        let state = lock(&self.lobby.state);
        self.check_active()?;
        Ok(state)
    }
}

impl Drop for Login<'_> {
    /// Logs out and leaves the game. After a newer login it does nothing: the seat is now theirs.
    fn drop(&mut self) {
        if let Ok(mut state) = self.lock_lobby() {
            self.is_active.store(false, Ordering::SeqCst);
            state.logins.remove(&self.user);
            state.leave_game(&self.user);
        }
    }
}

impl State {
    /// What a game name is used for, if it is in use.
    fn entry_in_use(&self, key: &str) -> Option<&GameEntry> {
        self.games.get(key).filter(|entry| entry.is_in_use())
    }

    /// The open game that has a name.
    fn open_game(&self, key: &str) -> Result<Arc<SharedGame>, Refusal> {
        match self.entry_in_use(key) {
            Some(GameEntry::Open(game)) => Ok(game.clone()),
            Some(GameEntry::Reserved(_)) => Err(Refusal::GameReserved),
            None => Err(Refusal::NoGame),
        }
    }

    /// Tells a player's game, if they have one, that they have gone.
    fn leave_game(&mut self, user: &Username) {
        if let Some(game) = self.game_of.get(user) {
            game.leave(user);
        }
    }
}

impl GameEntry {
    /// Whether the name is still taken.
    fn is_in_use(&self) -> bool {
        match self {
            GameEntry::Reserved(is_active) => is_active.load(Ordering::SeqCst),
            GameEntry::Open(game) => !game.is_over(),
        }
    }
}

/// A game name in capitals, since case does not count. `Straße` and `STRASSE` give the same key.
fn name_key(name: &str) -> String {
    name.to_lowercase().to_uppercase()
}
