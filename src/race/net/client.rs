//! The network side of one player's game. A game loop calls `Client::update` once for each frame.

use super::error::NetError;
use super::link::Link;
use super::peer::{Peer, RaceEvent};
use super::protocol::{Choice, Seating};
use crate::race::rules::Press;
use crate::race::rules::autopilot::Difficulty;

/// What steers our ship on one tick.
pub enum Steering {
    /// The player, who may have pressed a key.
    Keyboard(Option<Press>),
    Autopilot(Difficulty),
}

/// Joins a `Link`, which carries messages, to a `Peer`, which knows what they mean.
pub struct Client<'a> {
    link: Link<'a>,
    peer: Peer,
}

impl<'a> Client<'a> {
    /// A client for a player who has been given a seat by the server.
    pub fn new(link: Link<'a>, seating: Seating, choice: Choice) -> Client<'a> {
        Client {
            link,
            peer: Peer::new(seating, choice),
        }
    }

    /// Receives the rival's messages, plays our next tick, and sends it. Returns what happened.
    pub fn update(&mut self, steering: Steering) -> Result<Vec<RaceEvent>, NetError> {
        for message in self.link.poll()? {
            self.peer.receive(message)?;
        }
        let press = match steering {
            Steering::Keyboard(press) => press,
            Steering::Autopilot(difficulty) => self.peer.autopilot_press(difficulty),
        };
        self.peer.play_tick(press);
        self.link.send(&self.peer.take_messages());
        Ok(self.peer.take_events())
    }

    /// Asks for a new race. The next `update` tells the rival.
    pub fn request_race(&mut self) {
        self.peer.request_race();
    }

    /// Changes the ship or the arena that we want for the next race.
    pub fn change_choice(&mut self, choice: Choice) {
        self.peer.change_choice(choice);
    }

    /// The state of the game, for drawing it.
    pub fn peer(&self) -> &Peer {
        &self.peer
    }
}
