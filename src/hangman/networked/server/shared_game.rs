//! Turn taking: how the threads of one game wait for each other.
//!
//! **The problem.** Each player has a thread. When Ann moves, Bob's thread must learn of it and tell
//! Bob. Two threads must never change the game at once, and a waiting thread should use no CPU.
//!
//! **The idea** is a monitor: a `Mutex` together with a condition variable (`Condvar`). In Java this
//! is `synchronized` with `wait` and `notifyAll`. The mutex guards the game and a list of all its
//! events. Each thread has an [`EventReader`], which remembers how many events it has read.
//!
//! ```text
//! Ann's thread                      events               Bob's thread (has read 1)
//!                                   [Turn Ann]           lock; nothing new
//! reads "LETTER e" from its socket                       wait: unlocks and sleeps
//! lock
//! play the move, add its events     [Turn Ann,
//! unlock                             Letter e,
//! notify_all                         Turn Bob]           wakes; sees 3 events; stops waiting
//!                                                        lock; copies 2 (has read 3); unlock
//!                                                        writes them to Bob's socket
//! ```
//!
//! **No wake-up is lost.** `wait` unlocks and sleeps in one step. So Ann's move comes either before
//! Bob's thread looks, and it sees the events, or after it sleeps, and it is woken.
//!
//! **Spurious wake-ups.** A thread may wake when nobody notified it. So waking proves nothing: the
//! thread must check its condition again, in a loop. `wait_until` in `common/sync.rs` shows
//! that loop. This file calls `wait_at_most`, which is the same with a time limit.
//!
//! **Lock order.** Two threads deadlock if each holds a lock that the other wants. To prevent that,
//! every thread takes locks in the same order: the lobby, then one game, then the log or the result
//! queue. And no thread writes to a socket, or waits for anything else, while it holds one of them.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use super::log::Log;
use crate::common::sync::{lock, wait_at_most};
use crate::hangman::networked::accounts::{GameId, GameResult, ResultQueue, Store, Ticket};
use crate::hangman::networked::game::{Event, GameInfo, Guess, Seating, TimeLimits, Vacancy};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::refusal::Refusal;

/// Room for a usual game's events, so that the list need not grow while the game is locked.
const USUAL_EVENTS: usize = 48;

/// The longest that `check_seats` waits.
const SEAT_CHECK_TIMEOUT: Duration = Duration::from_millis(200);

/// One game, shared by its players' threads.
pub struct SharedGame {
    pub info: Arc<GameInfo>,
    state: Mutex<State>,
    /// Notified whenever events are added.
    events_added: Condvar,
    id: GameId,
    pub opened_at: Instant,
    results: Arc<ResultQueue>,
    log: Arc<Log>,
    /// Read from the store once, by the first thread that needs them.
    final_records: OnceLock<Option<Vec<(Username, Record)>>>,
}

/// What the mutex guards.
struct State {
    seating: Seating,
    /// All that has happened, oldest first. Events are never removed.
    events: Vec<Arc<Event>>,
    /// The place in the result queue of the latest wins and losses in `events`. A thread uses it to
    /// wait until they are stored.
    ticket: Ticket,
    /// The players whose threads `check_seats` is waiting for.
    unchecked: Vec<Username>,
}

/// One thread's position in a game's list of events.
pub struct EventReader {
    pub game: Arc<SharedGame>,
    pub player: Username,
    /// How many of the game's events this thread has read.
    read_count: usize,
    /// Events for this player alone, which say who was there before them. They are read first.
    catch_up: Vec<Event>,
}

/// What a thread finds when it reads the game.
pub struct Update {
    /// The events that it had not read before.
    pub events: Vec<Arc<Event>>,
    pub phase: Phase,
    pub has_begun: bool,
    pub turn_deadline: Option<Instant>,
    /// The wins and losses in `events` are stored once this ticket is.
    pub ticket: Ticket,
}

/// What a player's thread must do next.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    MyTurn,
    /// For another player to move, or for more players to join.
    Waiting,
    Over,
    /// The player gave up their seat before the game began.
    Left,
}

impl EventReader {
    /// Sleeps until there is an event that this thread has not read, or until `timeout` has passed.
    /// It also wakes for `SharedGame::check_seats`, and then returns `true`.
    pub fn wait(&self, timeout: Duration) -> bool {
        let state = lock(&self.game.state);
        let is_asked = |state: &State| state.unchecked.contains(&self.player);
        let must_wake = |state: &State| state.events.len() > self.read_count || is_asked(state);
        let state = wait_at_most(&self.game.events_added, state, timeout, must_wake);
        is_asked(&state)
    }

    /// Copies the events that this thread has not read. The game is locked only during this call.
    pub fn read(&mut self) -> Update {
        let mut events: Vec<_> = self.catch_up.drain(..).map(Arc::new).collect();
        let state = lock(&self.game.state);
        events.extend_from_slice(&state.events[self.read_count..]);
        self.read_count = state.events.len();
        let phase = if !state.seating.players().any(|player| *player == self.player) {
            Phase::Left
        } else if state.seating.is_over() {
            Phase::Over
        } else if state.seating.current_player() == Some(&self.player) {
            Phase::MyTurn
        } else {
            Phase::Waiting
        };
        Update {
            events,
            phase,
            has_begun: state.seating.has_begun(),
            turn_deadline: state.seating.turn_deadline(),
            ticket: state.ticket,
        }
    }
}

impl SharedGame {
    /// Makes a game with no players.
    pub fn new(
        info: GameInfo,
        limits: TimeLimits,
        results: Arc<ResultQueue>,
        log: Arc<Log>,
    ) -> Arc<SharedGame> {
        let state = State {
            seating: Seating::new(info.size, info.word.clone(), limits),
            events: Vec::with_capacity(USUAL_EVENTS),
            ticket: Ticket::default(),
            unchecked: Vec::new(),
        };
        Arc::new(SharedGame {
            info: Arc::new(info),
            state: Mutex::new(state),
            events_added: Condvar::new(),
            id: GameId::random(),
            opened_at: Instant::now(),
            results,
            log,
            final_records: OnceLock::new(),
        })
    }

    /// Plays a move.
    pub fn guess(&self, player: &Username, guess: &Guess) -> Result<(), Refusal> {
        // If the log is far behind, wait for it now, while we hold no lock.
        self.log.wait_for_space();
        let mut state = lock(&self.state);
        let events = state.seating.guess(player, guess, Instant::now())?;
        self.publish(state, events);
        Ok(())
    }

    /// Adds events to the list, unlocks the game, and wakes the players' threads.
    fn publish(&self, mut state: MutexGuard<State>, events: Vec<Event>) {
        if events.is_empty() {
            return;
        }
        let results = self.results_in(&events);
        if !results.is_empty() {
            state.ticket = self.results.submit(results);
        }
        for event in events {
            let event = Arc::new(event);
            // Log it while the game is locked, so that the log has the moves in the right order.
            self.log.game_event(&self.info, &event);
            state.events.push(event);
        }
        drop(state);
        self.events_added.notify_all();
    }

    /// Gives a player a seat. `self` is an `Arc` here, so that the reader can keep a clone of it.
    pub fn join(
        self: &Arc<Self>,
        player: &Username,
        record: Record,
    ) -> Result<EventReader, Refusal> {
        let mut state = lock(&self.state);
        let events = state.seating.join(player, record, Instant::now())?;
        let reader = self.new_reader(&state, player);
        self.publish(state, events);
        Ok(reader)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        lock(&self.state).seating.is_over()
    }

    /// A reader that first introduces the other players, and then starts at the next event.
    fn new_reader(self: &Arc<Self>, state: &State, player: &Username) -> EventReader {
        EventReader {
            game: self.clone(),
            player: player.clone(),
            read_count: state.events.len(),
            catch_up: state.seating.introductions(player),
        }
    }

    // The rest is not about turn taking: storing results, leaving, lost connections and time limits.

    /// The wins and losses that some events decide.
    fn results_in(&self, events: &[Event]) -> Vec<GameResult> {
        let mut results = Vec::new();
        for (player, outcome) in events.iter().flat_map(Event::outcomes) {
            results.push(GameResult {
                game: self.id,
                player: player.clone(),
                outcome,
            });
        }
        results
    }

    /// Every player's record after the game, or `None` if the store is down.
    pub fn final_records(&self, store: &dyn Store) -> Option<&[(Username, Record)]> {
        let records = self.final_records.get_or_init(|| {
            let players: Vec<_> = lock(&self.state).seating.players().cloned().collect();
            let mut records = Vec::new();
            for player in players {
                let record = store.record(&player).ok()?;
                records.push((player, record));
            }
            Some(records)
        });
        records.as_deref()
    }

    /// The host and the free seats, while the game is waiting for players.
    pub fn vacancy(&self) -> Option<Vacancy> {
        lock(&self.state).seating.vacancy()
    }

    /// Call this before joining. If that would start the game, it wakes the waiting players' threads,
    /// and waits until each has read its socket. So a player who has just left is not in the game.
    pub fn check_seats(&self) {
        let mut state = lock(&self.state);
        let vacancy = state.seating.vacancy();
        if vacancy.is_some_and(|vacancy| vacancy.free_seats == 1) {
            state.unchecked = state.seating.players().cloned().collect();
            self.events_added.notify_all();
            let is_done = |state: &State| state.unchecked.is_empty() || state.seating.has_begun();
            let state = wait_at_most(&self.events_added, state, SEAT_CHECK_TIMEOUT, is_done);
            drop(state);
        }
    }

    /// Tells `check_seats` that a player's thread has read its socket.
    pub fn seat_checked(&self, player: &Username) {
        let mut state = lock(&self.state);
        state.unchecked.retain(|other| other != player);
        if state.unchecked.is_empty() {
            drop(state);
            self.events_added.notify_all();
        }
    }

    /// Notes that a player has left, or that their connection has ended.
    pub fn leave(&self, player: &Username) {
        let mut state = lock(&self.state);
        state.unchecked.retain(|other| other != player);
        let events = state.seating.leave(player, Instant::now());
        self.publish(state, events);
    }

    /// Gives a player's seat to their new connection, if they are still in the game.
    pub fn resume(self: &Arc<Self>, player: &Username) -> Option<EventReader> {
        let mut state = lock(&self.state);
        let events = state.seating.resume(player, Instant::now())?;
        let mut reader = self.new_reader(&state, player);
        // The player is told where the game stands now, so skip the events about their own return.
        reader.catch_up.extend(state.seating.status(player));
        reader.read_count += events.len();
        self.publish(state, events);
        Some(reader)
    }

    /// Gives a loss to any player who has run out of time.
    pub fn check_deadlines(&self) {
        let mut state = lock(&self.state);
        let events = state.seating.check_deadlines(Instant::now());
        self.publish(state, events);
    }
}
