//! The third stage of a session: sitting at a table, passing events out and moves in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::link::End;
use super::lobby::Login;
use super::session::{GLANCE, Session};
use super::table::{News, Place, Table};
use super::view;
use crate::hangman::networked::player::Username;
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

/// How long the thread whose player must move reads the socket before it looks for events again.
const READ_SLICE: Duration = Duration::from_millis(250);
/// Shorter than in play, because a game that begins with a player who has gone costs them a loss.
const LOBBY_GLANCE: Duration = Duration::from_millis(200);
/// Room for the most that is usually sent at once.
const USUAL_MESSAGES: usize = 16;

impl Session<'_> {
    /// Sends `opening`, and follows the game to its end.
    ///
    /// A thread cannot sleep on a socket and a `Condvar` at once. So it sleeps on the socket during
    /// its player's turn and on the `Condvar` otherwise, and glances at the other now and then.
    pub fn play(&mut self, login: &Login, mut place: Place, opening: Message) -> Result<(), End> {
        let me = login.user();
        let mut outgoing = Vec::with_capacity(USUAL_MESSAGES);
        outgoing.push(opening);
        let mut sleep = Duration::ZERO;
        let mut last_glance = Instant::now();
        let mut was_waiting = false;
        loop {
            let news = place.news(sleep);
            login.check()?;
            let glance = if news.has_begun { GLANCE } else { LOBBY_GLANCE };
            // Whatever was sent before the player is told of their turn was sent out of turn.
            if was_waiting && (news.my_turn || last_glance.elapsed() >= glance) {
                self.refuse_early_requests()?;
                last_glance = Instant::now();
            }
            self.announce(&place.table, me, &news, &mut outgoing);
            self.link.send(&outgoing)?;
            outgoing.clear();
            if news.is_last() {
                return Ok(());
            }
            was_waiting = !news.my_turn;
            sleep = glance.saturating_sub(last_glance.elapsed());
            if news.my_turn {
                self.take_move(login, &place.table)?;
                (last_glance, sleep) = (Instant::now(), Duration::ZERO);
            }
        }
    }

    /// Waits a little for the player's move, and plays it if it comes.
    fn take_move(&mut self, login: &Login, table: &Arc<Table>) -> Result<(), End> {
        let request = self.link.receive(READ_SLICE)?;
        login.check()?;
        let played = match request {
            Some(Request::Guess(guess)) => table.guess(login.user(), &guess),
            Some(_) => Err(Refusal::OutOfOrder),
            None => Ok(()),
        };
        played.or_else(|why| self.link.refuse(why))
    }

    /// Looks at the socket without waiting, which also finds out whether the client has gone.
    fn refuse_early_requests(&mut self) -> Result<(), End> {
        while let Some(request) = self.link.receive(Duration::ZERO)? {
            self.link.refuse(match request {
                Request::Guess(_) => Refusal::NotYourTurn,
                _ => Refusal::OutOfOrder,
            })?;
        }
        Ok(())
    }

    /// Puts news into messages for one player, once any results in it are safely stored.
    fn announce(&self, table: &Table, me: &Username, news: &News, messages: &mut Vec<Message>) {
        let no_results = news.events.iter().all(|e| e.outcomes().is_empty());
        let stored = no_results || self.server.ledger.wait_for(news.ticket);

        let grace = self.server.options.clocks.grace;

        for event in &news.events {
            messages.extend(view::event(event, me, &table.word, grace));
            if !stored && event.outcomes().iter().any(|(player, _)| *player == me) {
                messages.push(Message::Unsaved);
            }
        }
        if news.is_last() {
            let records = stored.then(|| table.final_records(&*self.server.store));
            messages.extend(view::ending(records.flatten(), me));
        }
    }
}
