//! Who is logged in, which game names are taken, and who sits where. One lock covers all three, so
//! every race for a name or a seat has one winner. It is always taken before a table's lock.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::link::End;
use super::session::Setback;
use super::table::{Place, Table};
use crate::common::sync::lock;
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::refusal::Refusal;

/// The server's directory of players and games.
#[derive(Default)]
pub struct Lobby(Mutex<Directory>);

/// What the mutex guards.
#[derive(Default)]
struct Directory {
    /// Each account's current login.
    logins: HashMap<Username, Arc<Ended>>,
    /// By [`key`]. An entry that is no longer live counts as absent until `tick` sweeps it away.
    games: HashMap<String, Listing>,
    /// The table where each player last sat. It outlives their login, so that they can resume.
    seats: HashMap<Username, Arc<Table>>,
}

/// Set, under the lobby's lock, when a login ends or another takes its place.
type Ended = AtomicBool;

/// What holds a game name.
enum Listing {
    /// A login that has yet to say how many will play.
    Reserved(Arc<Ended>),
    Open(Arc<Table>),
}

/// A player's presence in the lobby. Dropping it logs them out, even in a panic.
pub struct Login<'a> {
    lobby: &'a Lobby,
    user: Username,
    ended: Arc<Ended>,
}

impl Lobby {
    /// Logs a player in, in place of any earlier login, and returns their seat if they have one.
    pub fn log_in(&self, user: Username) -> (Login<'_>, Option<Place>) {
        let mut directory = lock(&self.0);
        let ended = Arc::new(Ended::new(false));
        // The earlier connection may be dead and only look alive, so the newer one wins.
        if let Some(earlier) = directory.logins.insert(user.clone(), ended.clone()) {
            earlier.store(true, Ordering::SeqCst);
        }
        let place = directory.seats.get(&user).and_then(|t| t.resume(&user));
        let lobby = self;
        (Login { lobby, user, ended }, place)
    }

    /// Checks every game's clocks, and forgets the games that have ended.
    pub fn tick(&self) {
        let mut directory = lock(&self.0);
        for listing in directory.games.values() {
            if let Listing::Open(table) = listing {
                table.tick();
            }
        }
        directory.games.retain(|_, listing| listing.is_live());
        directory.seats.retain(|_, table| !table.is_over());
    }
}

impl Login<'_> {
    /// Whose login this is.
    pub fn user(&self) -> &Username {
        &self.user
    }

    /// Ends the conversation if a newer login has taken over.
    pub fn check(&self) -> Result<(), End> {
        if self.ended.load(Ordering::SeqCst) {
            return Err(End::Bye(bye::REPLACED));
        }
        Ok(())
    }

    /// Holds a game name for as long as this login lasts.
    pub fn reserve(&self, name: &str) -> Result<(), Setback> {
        let key = key(name);
        let mut directory = self.directory()?;
        if directory.games.get(&key).is_some_and(Listing::is_live) {
            return Err(Refusal::GameExists.into());
        }
        let reservation = Listing::Reserved(self.ended.clone());
        directory.games.insert(key, reservation);
        Ok(())
    }

    /// Lists a table under the name that this login reserved, and sits down as its host.
    pub fn open(&self, table: Arc<Table>, record: Record) -> Result<Place, Setback> {
        let key = key(&table.name);
        let mut directory = self.directory()?;
        let place = table.join(&self.user, record)?;
        directory.seats.insert(self.user.clone(), table.clone());
        directory.games.insert(key, Listing::Open(table));
        Ok(place)
    }

    /// Sits down at an open table.
    pub fn join(&self, name: &str, record: Record) -> Result<Place, Setback> {
        let key = key(name);
        let mut directory = self.directory()?;
        let table = match directory.games.get(&key) {
            Some(Listing::Open(table)) if !table.is_over() => table.clone(),
            _ => return Err(Refusal::NoGame.into()),
        };
        let place = table.join(&self.user, record)?;
        directory.seats.insert(self.user.clone(), table);
        Ok(place)
    }

    /// Locks the directory, provided that this is still the account's login.
    fn directory(&self) -> Result<MutexGuard<'_, Directory>, End> {
        let directory = lock(&self.lobby.0);
        self.check()?;
        Ok(directory)
    }
}

impl Drop for Login<'_> {
    /// Logs out and leaves the table, unless a newer login now has the seat.
    fn drop(&mut self) {
        if let Ok(mut directory) = self.directory() {
            self.ended.store(true, Ordering::SeqCst);
            directory.logins.remove(&self.user);
            if let Some(table) = directory.seats.get(&self.user) {
                table.leave(&self.user);
            }
        }
    }
}

impl Listing {
    /// Whether this still holds its name.
    fn is_live(&self) -> bool {
        match self {
            Listing::Reserved(ended) => !ended.load(Ordering::SeqCst),
            Listing::Open(table) => !table.is_over(),
        }
    }
}

/// A game name without its case. Going through capitals makes `Straße` and `STRASSE` one name.
fn key(name: &str) -> String {
    name.to_lowercase().to_uppercase()
}
