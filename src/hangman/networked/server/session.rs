//! One client's conversation, from the greeting to the goodbye, on that client's own thread.

use std::convert::Infallible;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::Server;
use super::link::{End, Link};
use super::lobby::Login;
use crate::common::{console, sockets};
use crate::hangman::networked::accounts::StoreError;
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

/// The longest that a waiting thread goes without checking on its client.
pub const GLANCE: Duration = Duration::from_secs(1);

/// A connected client. `login.rs`, `menu.rs` and `play.rs` each add one stage's methods.
pub struct Session<'a> {
    pub server: &'a Server,
    pub link: Link<'a>,
}

/// Serves one client until it leaves or is sent away.
pub fn run(server: &Server, socket: &TcpStream) {
    if let Err(End::Bye(reason)) = converse(server, socket) {
        sockets::send_and_close(socket, &Message::Bye(reason.into()).encode(), GLANCE);
    }
}

/// The stages in order. However this ends, dropping `login` frees the player's seat and game name.
fn converse(server: &Server, socket: &TcpStream) -> Result<Infallible, End> {
    let link = Link::open(socket, server.options.silence)?;
    let mut session = Session { server, link };
    let (user, record) = session.log_in()?;
    let (login, old_place) = server.lobby.log_in(user);
    match old_place {
        Some(place) => session.play(&login, place, Message::Resumed(record))?,
        None => session.link.send(&[Message::Welcome(record)])?,
    }
    loop {
        let place = session.choose_game(&login)?;
        session.play(&login, place, Message::Ok)?;
    }
}

impl Session<'_> {
    /// A player's record, unless it may be out of date. Logins and new games both need one.
    pub fn record(&self, user: &Username) -> Result<Record, Setback> {
        if self.server.ledger.is_failing() {
            return Err(Refusal::StoreDown.into());
        }
        Ok(self.server.store.record(user)?)
    }

    /// Waits for the answer to a question outside a game.
    pub fn next_request(&mut self, login: Option<&Login>) -> Result<Request, End> {
        let asked = Instant::now();
        loop {
            let request = self.link.receive(GLANCE)?;
            if let Some(login) = login {
                login.check()?;
            }
            if let Some(request) = request {
                return Ok(request);
            }
            if asked.elapsed() > self.server.options.idle {
                return Err(End::Bye(bye::IDLE));
            }
        }
    }
}

/// Why a request came to nothing.
pub enum Setback {
    /// The client is told, and may try again.
    Refused(Refusal),
    /// The conversation is over.
    Ended(End),
}

impl From<Refusal> for Setback {
    /// Lets `?` refuse a request.
    fn from(why: Refusal) -> Setback {
        Setback::Refused(why)
    }
}

impl From<End> for Setback {
    /// Lets `?` end the conversation.
    fn from(end: End) -> Setback {
        Setback::Ended(end)
    }
}

impl From<StoreError> for Setback {
    /// Tells the player only that the store is down, and whoever runs the server why.
    fn from(error: StoreError) -> Setback {
        console::warn(format!("Cannot use the accounts: {error}."));
        Setback::Refused(Refusal::StoreDown)
    }
}
