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
        let mut last_read = Instant::now();
        loop {
            let news = place.news(sleep);
            login.check()?;
            self.announce(&place.table, me, &news, &mut outgoing);
            self.link.send(&outgoing)?;
            outgoing.clear();
            if news.is_last() {
                return Ok(());
            }
            if news.my_turn {
                self.take_request(login, &place.table, READ_SLICE)?;
                (last_read, sleep) = (Instant::now(), Duration::ZERO);
                continue;
            }
            if last_read.elapsed() >= GLANCE {
                while self.take_request(login, &place.table, Duration::ZERO)? {}
                last_read = Instant::now();
            }
            sleep = GLANCE.saturating_sub(last_read.elapsed());
        }
    }

    /// Waits up to `limit` for a request and acts on it; `true` if there was one and it was refused.
    fn take_request(
        &mut self,
        login: &Login,
        table: &Arc<Table>,
        limit: Duration,
    ) -> Result<bool, End> {
        let request = self.link.receive(limit)?;
        login.check()?;
        let played = match request {
            Some(Request::Guess(guess)) => table.guess(login.user(), &guess),
            Some(_) => Err(Refusal::OutOfOrder),
            None => Ok(()),
        };
        if let Err(why) = played {
            self.link.refuse(why)?;
        }
        Ok(played.is_err())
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
