//! The turn loop: what one player's thread does during a game.
//!
//! Every player's thread runs the same loop. It tells its player what has happened. Then, if it is
//! that player's turn, it reads a move. If not, it sleeps until another thread changes the game.
//! `shared_game.rs` explains how the threads sleep and wake each other.

use super::Server;
use super::errors::Disconnect;
use super::player_connection::PlayerConnection;
use super::shared_game::{EventReader, Phase};
use super::view;

/// One player's part in one game.
pub struct TurnLoop<'a, 'socket> {
    pub server: &'a Server,
    pub connection: PlayerConnection<'a, 'socket>,
    pub reader: EventReader,
}

impl TurnLoop<'_, '_> {
    /// Plays until the game is over, or the connection ends.
    pub fn run(mut self) -> Result<(), Disconnect> {
        loop {
            match self.send_new_events()? {
                Phase::Over | Phase::Left => return Ok(()),
                Phase::MyTurn => self.read_move()?,
                Phase::Waiting => self.wait_for_others()?,
            }
        }
    }

    /// Tells the player what has happened since the last call, and returns what to do next.
    fn send_new_events(&mut self) -> Result<Phase, Disconnect> {
        let update = self.reader.read();
        // The game is unlocked again by now, so a slow socket delays only this thread.
        let messages = view::messages(self.server, &self.reader, &update);
        self.connection.send(&update, &messages)?;
        Ok(update.phase)
    }

    /// Waits a short time for the player's move, and plays it if it comes.
    fn read_move(&mut self) -> Result<(), Disconnect> {
        let Some(guess) = self.connection.receive_guess()? else {
            return Ok(());
        };
        match self.reader.game.guess(&self.reader.player, &guess) {
            // The move has added events, which the next `send_new_events` will send.
            Ok(()) => Ok(()),
            Err(refusal) => self.connection.refuse(refusal),
        }
    }

    /// Sleeps until the game has new events, or it is time to check that the player is still there.
    fn wait_for_others(&mut self) -> Result<(), Disconnect> {
        let is_seat_check = self.reader.wait(self.connection.time_until_poll());
        if is_seat_check {
            self.connection.answer_requests_while_waiting()?;
            self.reader.game.seat_checked(&self.reader.player);
            return Ok(());
        }
        self.connection.poll_if_due()
    }
}
