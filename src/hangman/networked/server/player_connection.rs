//! A player's connection during a game. The turn loop's timers and checks are all in this file.
//!
//! A thread cannot sleep on a socket and on a `Condvar` at the same time. So it sleeps on one, and
//! wakes now and then to look at the other. This is called polling.
//!
//! | When | The thread sleeps on | It wakes to look for |
//! |---|---|---|
//! | Its player's turn | The socket | New events, such as another player leaving |
//! | Any other time | The `Condvar` | A closed connection, a guess out of turn, or a wish to leave |

use std::time::{Duration, Instant};

use super::connection::{Connection, POLL_INTERVAL};
use super::errors::Disconnect;
use super::lobby::Login;
use super::shared_game::{Phase, Update};
use crate::hangman::networked::game::Guess;
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

/// How long a thread waits for its player's move before it looks for new events.
const MOVE_POLL_INTERVAL: Duration = Duration::from_millis(250);
/// The poll interval before a game begins. It is short, because a player may ask to leave.
const LOBBY_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The connection of a player who has a seat.
pub struct PlayerConnection<'a, 'socket> {
    connection: &'a mut Connection<'socket>,
    login: &'a Login<'a>,
    /// Whether the player was last told to wait.
    is_waiting: bool,
    poll_interval: Duration,
    /// When the socket was last read.
    last_poll: Instant,
}

impl<'a, 'socket> PlayerConnection<'a, 'socket> {
    /// Wraps the connection of a player who has just taken a seat.
    pub fn new(connection: &'a mut Connection<'socket>, login: &'a Login<'a>) -> Self {
        PlayerConnection {
            connection,
            login,
            is_waiting: false,
            poll_interval: LOBBY_POLL_INTERVAL,
            last_poll: Instant::now(),
        }
    }

    /// Sends the messages that describe an update.
    pub fn send(&mut self, update: &Update, messages: &[Message]) -> Result<(), Disconnect> {
        self.login.check_active()?;
        // A guess that was sent before the player heard of their turn must not count as their move.
        if self.is_waiting && update.phase == Phase::MyTurn {
            self.answer_requests_while_waiting()?;
        }
        self.is_waiting = update.phase == Phase::Waiting;
        if update.has_begun {
            self.poll_interval = POLL_INTERVAL;
        }
        self.connection.send(messages)?;
        if update.phase == Phase::MyTurn
            && let Some(deadline) = update.turn_deadline
            && let Some(warning) = self.connection.extension.during_turn(deadline)
        {
            self.connection.send(&[warning])?;
        }
        Ok(())
    }

    /// Says no to a request.
    pub fn refuse(&mut self, refusal: Refusal) -> Result<(), Disconnect> {
        self.connection.refuse(refusal)
    }

    /// Waits a short time for a guess. `None` means that there is none yet.
    pub fn receive_guess(&mut self) -> Result<Option<Guess>, Disconnect> {
        let request = self.connection.receive(MOVE_POLL_INTERVAL)?;
        self.last_poll = Instant::now();
        self.login.check_active()?;
        match request {
            Some(Request::Guess(guess)) => return Ok(Some(guess)),
            Some(_) => self.refuse(Refusal::OutOfOrder)?,
            None => {}
        }
        Ok(None)
    }

    /// How long the thread may sleep before it must call `poll_if_due`.
    pub fn time_until_poll(&self) -> Duration {
        self.poll_interval.saturating_sub(self.last_poll.elapsed())
    }

    /// Looks at the socket of a waiting player, if it is time to. Fails if the player has gone.
    pub fn poll_if_due(&mut self) -> Result<(), Disconnect> {
        if self.time_until_poll().is_zero() {
            self.login.check_active()?;
            self.answer_requests_while_waiting()?;
        }
        Ok(())
    }

    /// Answers every request that has arrived, without waiting for more. A waiting player can only
    /// leave, and only before the game begins.
    pub fn answer_requests_while_waiting(&mut self) -> Result<(), Disconnect> {
        while let Some(request) = self.connection.receive(Duration::ZERO)? {
            match request {
                Request::Leave => {
                    let has_left = self.login.leave_before_start();
                    if has_left {
                        // Any later request is for the menu, so do not read it here.
                        break;
                    }
                    self.refuse(Refusal::OutOfOrder)?;
                }
                Request::Guess(_) => self.refuse(Refusal::NotYourTurn)?,
                _ => self.refuse(Refusal::OutOfOrder)?,
            }
        }
        self.last_poll = Instant::now();
        Ok(())
    }
}
