//! Where a game's threads meet: a `Mutex` around the game and its list of events, and a `Condvar`.
//!
//! A move appends events and wakes everyone. Each player's thread copies the events past its own
//! cursor, unlocks, and only then writes to its own socket, so a slow reader delays nobody.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use super::Server;
use super::log::Log;
use crate::common::sync::{lock, wait_at_most};
use crate::hangman::networked::accounts::{GameId, GameResult, Ledger, Store, Ticket};
use crate::hangman::networked::game::{Event, Guess, Room, Size, What};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::word::Word;

/// Room for most games' events.
const USUAL_EVENTS: usize = 64;

/// One game, shared by its players' threads.
pub struct Table {
    pub name: String,
    pub size: Size,
    pub word: Word,
    id: GameId,
    ledger: Arc<Ledger>,
    log: Arc<Log>,
    state: Mutex<State>,
    /// Notified whenever `events` grows.
    changed: Condvar,
    /// Read from the store by the first thread to need them.
    final_records: OnceLock<Option<Vec<(Username, Record)>>>,
}

/// What the mutex guards.
struct State {
    room: Room,
    /// All that has happened. It only grows.
    events: Vec<Arc<Event>>,
    /// Covers every result in `events`.
    ticket: Ticket,
}

/// One thread's place at a table.
pub struct Place {
    pub table: Arc<Table>,
    player: Username,
    /// What the player must be told first, to catch up.
    backlog: Vec<Event>,
    /// How many of the table's events this thread has taken.
    cursor: usize,
}

/// What has happened since a thread last looked.
pub struct News {
    pub events: Vec<Arc<Event>>,
    pub has_begun: bool,
    pub my_turn: bool,
    /// Wait for this before announcing a result.
    pub ticket: Ticket,
}

impl Table {
    /// Makes a table with a secret word, and nobody at it.
    pub fn new(server: &Server, name: &str, size: Size) -> Arc<Table> {
        let word = server.random_word();
        let state = State {
            room: Room::new(size, word.clone(), server.options.clocks),
            events: Vec::with_capacity(USUAL_EVENTS),
            ticket: Ticket::default(),
        };
        Arc::new(Table {
            name: name.to_string(),
            size,
            word,
            id: GameId::random(),
            ledger: server.ledger.clone(),
            log: server.log.clone(),
            state: Mutex::new(state),
            changed: Condvar::new(),
            final_records: OnceLock::new(),
        })
    }

    /// Seats a player.
    pub fn join(self: &Arc<Self>, player: &Username, record: Record) -> Result<Place, Refusal> {
        let mut state = lock(&self.state);
        let events = state.room.join(player, record, Instant::now())?;
        let place = self.place(&state, player);
        self.publish(state, events);
        Ok(place)
    }

    /// Gives a player's seat to their new connection, if they are still in the game.
    pub fn resume(self: &Arc<Self>, player: &Username) -> Option<Place> {
        let mut state = lock(&self.state);
        let events = state.room.resume(player, Instant::now())?;
        let mut place = self.place(&state, player);
        // The status already reflects their return, so they skip the events that announce it.
        place.backlog.extend(state.room.status(player));
        place.cursor += events.len();
        self.publish(state, events);
        Some(place)
    }

    /// Plays a move.
    pub fn guess(self: &Arc<Self>, player: &Username, guess: &Guess) -> Result<(), Refusal> {
        let mut state = lock(&self.state);
        let events = state.room.guess(player, guess, Instant::now())?;
        self.publish(state, events);
        Ok(())
    }

    /// Notes that a player's connection has ended.
    pub fn leave(self: &Arc<Self>, player: &Username) {
        let mut state = lock(&self.state);
        let events = state.room.leave(player, Instant::now());
        self.publish(state, events);
    }

    /// Checks the clocks.
    pub fn tick(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        let events = state.room.tick(Instant::now());
        self.publish(state, events);
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        lock(&self.state).room.is_over()
    }

    /// Every player's record once the results are stored; `None` if the store is down.
    pub fn final_records(&self, store: &dyn Store) -> Option<&[(Username, Record)]> {
        let read = || {
            let players: Vec<_> = lock(&self.state).room.players().cloned().collect();
            let with_record = |player| store.record(&player).ok().map(|record| (player, record));
            players.into_iter().map(with_record).collect()
        };
        self.final_records.get_or_init(read).as_deref()
    }

    /// A place whose player meets the others, and then follows from the next event on.
    fn place(self: &Arc<Self>, state: &State, player: &Username) -> Place {
        Place {
            table: self.clone(),
            player: player.clone(),
            backlog: state.room.introductions(player),
            cursor: state.events.len(),
        }
    }

    /// Logs events, queues their results, adds them to the list, unlocks, and wakes the players.
    fn publish(self: &Arc<Self>, mut state: MutexGuard<State>, events: Vec<Event>) {
        if events.is_empty() {
            return;
        }
        let outcomes = events.iter().flat_map(Event::outcomes);
        let results: Vec<_> = outcomes
            .map(|(player, outcome)| GameResult {
                game: self.id,
                player: player.clone(),
                outcome,
            })
            .collect();
        if !results.is_empty() {
            state.ticket = self.ledger.submit(results);
        }
        for event in events.into_iter().map(Arc::new) {
            // Under the lock, so that the log has a game's moves in the order they were played.
            self.log.event(self, &event);
            state.events.push(event);
        }
        drop(state);
        self.changed.notify_all();
    }
}

impl Place {
    /// Takes the events past the cursor, sleeping up to `limit` if there are none yet.
    pub fn news(&mut self, limit: Duration) -> News {
        let table = &self.table;
        let any = |state: &State| state.events.len() > self.cursor || !self.backlog.is_empty();
        let state = wait_at_most(&table.changed, lock(&table.state), limit, any);
        let backlog = self.backlog.drain(..).map(Arc::new);
        let events = backlog
            .chain(state.events[self.cursor..].iter().cloned())
            .collect();
        self.cursor = state.events.len();
        News {
            events,
            has_begun: state.room.has_begun(),
            my_turn: state.room.to_move() == Some(&self.player),
            ticket: state.ticket,
        }
    }
}

impl News {
    /// Whether the game has ended.
    pub fn is_last(&self) -> bool {
        self.events.last().is_some_and(|e| e.what == What::Over)
    }
}
