//! The second stage of a session: starting a game or joining one.

use super::link::End;
use super::lobby::Login;
use super::session::{Session, Setback};
use super::table::{Place, Table};
use crate::hangman::networked::game::Size;
use crate::hangman::networked::messages::log as line;
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

impl Session<'_> {
    /// Answers requests until the player has a seat.
    pub fn choose_game(&mut self, login: &Login) -> Result<Place, End> {
        let mut reserved = None;
        loop {
            let step = match (self.next_request(Some(login))?, &reserved) {
                (Request::Start(name), None) => self.reserve(login, &name).map(|()| {
                    reserved = Some(name);
                    None
                }),
                (Request::Size(size), Some(name)) => self.open(login, name, &size).map(Some),
                (Request::Join(name), None) => self.join(login, &name).map(Some),
                _ => Err(Refusal::OutOfOrder.into()),
            };
            match step {
                Ok(Some(place)) => return Ok(place),
                Ok(None) => self.link.send(&[Message::Ok])?,
                Err(Setback::Refused(why)) => self.link.refuse(why)?,
                Err(Setback::Ended(end)) => return Err(end),
            }
        }
    }

    /// Claims a game name, so that nobody takes it while the host is asked for the size.
    fn reserve(&self, login: &Login, name: &str) -> Result<(), Setback> {
        let (user, log) = (login.user(), &self.server.log);
        log.user(user, line::wants_to_start(name));
        let reserved = login.reserve(name);
        if let Err(Setback::Refused(_)) = reserved {
            log.user(user, line::exists(name));
        }
        reserved
    }

    /// Opens the game whose name the player has reserved.
    fn open(&self, login: &Login, name: &str, size: &str) -> Result<Place, Setback> {
        let size = Size::parse(size)?;
        let record = self.record(login.user())?;
        login.open(Table::new(self.server, name, size), record)
    }

    /// Seats the player in an open game.
    fn join(&self, login: &Login, name: &str) -> Result<Place, Setback> {
        let (user, log) = (login.user(), &self.server.log);
        log.user(user, line::wants_to_join(name));
        let joined = login.join(name, self.record(user)?);
        match joined {
            Err(Setback::Refused(Refusal::GameFull)) => {
                log.user(user, line::full(name, user.as_str()));
            }
            Err(Setback::Refused(Refusal::NoGame)) => {
                let line = format!("{name} does not exist, so unable to join {name}.");
                log.user(user, line);
            }
            _ => {}
        }
        joined
    }
}
