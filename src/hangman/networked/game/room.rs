//! The seats around a game: joining, leaving, coming back, and the two clocks. The caller says what
//! time it is, so tests never wait.

use std::time::{Duration, Instant};

use super::event::{Event, Forfeit, What};
use super::rules::{Game, Guess};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::word::Word;

/// How many players a game is for: 1 to 4.
#[derive(Clone, Copy)]
pub struct Size(usize);

impl Size {
    /// Reads a size as the host typed it.
    pub fn parse(typed: &str) -> Result<Size, Refusal> {
        match typed.trim().parse() {
            Ok(size @ 1..=4) => Ok(Size(size)),
            _ => Err(Refusal::BadSize),
        }
    }

    /// The number of players.
    pub fn get(self) -> usize {
        self.0
    }
}

/// How long the others wait for a player.
#[derive(Clone, Copy)]
pub struct Clocks {
    /// For a move.
    pub turn: Duration,
    /// For a dropped player to log in again.
    pub grace: Duration,
}

/// Whether anyone sits in a seat.
#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Here,
    HeldUntil(Instant),
    Gone,
}

/// One player's place.
struct Seat {
    player: Username,
    /// Their record when they joined.
    record: Record,
    presence: Presence,
}

/// A game from its first seat to its end.
pub struct Room {
    size: Size,
    word: Word,
    clocks: Clocks,
    /// In joining order, so the first is the host's. Fixed once the game has begun.
    seats: Vec<Seat>,
    /// `None` until every seat is taken.
    game: Option<Game>,
    /// When the player to move forfeits; `None` while nobody else is waiting.
    move_by: Option<Instant>,
}

impl Room {
    /// Makes an empty room, whose host is the first to join.
    pub fn new(size: Size, word: Word, clocks: Clocks) -> Room {
        Room {
            size,
            word,
            clocks,
            seats: Vec::new(),
            game: None,
            move_by: None,
        }
    }

    /// Everyone with a seat, in joining order.
    pub fn players(&self) -> impl Iterator<Item = &Username> {
        self.seats.iter().map(|seat| &seat.player)
    }

    /// The player who must move.
    pub fn to_move(&self) -> Option<&Username> {
        self.game.as_ref()?.to_move()
    }

    /// Whether every seat has been taken.
    pub fn has_begun(&self) -> bool {
        self.game.is_some()
    }

    /// Whether the game has ended, or everyone left before it began.
    pub fn is_over(&self) -> bool {
        self.seats.is_empty() || self.game.as_ref().is_some_and(Game::is_over)
    }

    /// Events that introduce to a player everyone else who is still in.
    pub fn introductions(&self, to: &Username) -> Vec<Event> {
        let is_in = |player| self.game.as_ref().is_none_or(|game| game.is_in(player));
        let others = self
            .seats
            .iter()
            .filter(|seat| seat.player != *to && is_in(&seat.player));
        let introduce = |seat: &Seat| Event::new(&seat.player, What::Joined(seat.record));
        others.map(introduce).collect()
    }

    /// The event that says what the room is waiting for: more players, or someone's move.
    pub fn status(&self, asker: &Username) -> Option<Event> {
        let missing = self.size.get() - self.seats.len();
        match &self.game {
            Some(game) => game.turn_event(),
            None => Some(Event::new(asker, What::Waiting { missing })),
        }
    }

    /// Seats a player, and begins the game if that was the last seat.
    pub fn join(
        &mut self,
        player: &Username,
        record: Record,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        let arrival = match self.seats.len() {
            0 => What::Opened,
            taken if taken < self.size.get() => What::Joined(record),
            _ => return Err(Refusal::GameFull),
        };
        self.seats.push(Seat {
            player: player.clone(),
            record,
            presence: Presence::Here,
        });
        let is_full = self.seats.len() == self.size.get();
        if is_full {
            self.game = Some(Game::new(self.word.clone(), self.players().cloned()));
        }
        let events = [Event::new(player, arrival)]
            .into_iter()
            .chain(is_full.then(|| Event::new(player, What::Started)))
            .chain(self.status(player))
            .collect();
        Ok(self.wind_clock(events, now))
    }

    /// Plays a move.
    pub fn guess(
        &mut self,
        player: &Username,
        guess: &Guess,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        let game = self.game.as_mut().ok_or(Refusal::NotYourTurn)?;
        let events = game.guess(player, guess)?;
        Ok(self.wind_clock(events, now))
    }

    /// Lets a player go. Before the game their seat is freed; during it, the seat is held.
    pub fn leave(&mut self, player: &Username, now: Instant) -> Vec<Event> {
        let is_theirs = |seat: &Seat| seat.player == *player && seat.presence == Presence::Here;
        let Some(index) = self.seats.iter().position(is_theirs) else {
            return Vec::new();
        };
        let mut events = Vec::new();
        match &mut self.game {
            None => {
                self.seats.remove(index);
                events.push(Event::new(player, What::Left));
                if !self.seats.is_empty() {
                    events.extend(self.status(player));
                }
            }
            Some(game) if game.is_in(player) => {
                self.seats[index].presence = Presence::HeldUntil(now + self.clocks.grace);
                events = game.step_away(player);
            }
            Some(_) => self.seats[index].presence = Presence::Gone,
        }
        self.wind_clock(events, now)
    }

    /// Gives a seat to its player's new connection; `None` if they have nothing left to play for.
    pub fn resume(&mut self, player: &Username, now: Instant) -> Option<Vec<Event>> {
        let seat = self.seats.iter_mut().find(|seat| seat.player == *player)?;
        let events = match &mut self.game {
            Some(game) if !game.is_in(player) => {
                seat.presence = Presence::Gone;
                return None;
            }
            Some(game) if seat.presence != Presence::Here => game.come_back(player),
            _ => Vec::new(),
        };
        seat.presence = Presence::Here;
        Some(self.wind_clock(events, now))
    }

    /// Puts out whoever has run out of time.
    pub fn tick(&mut self, now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        let Some(game) = &mut self.game else {
            return events;
        };
        if self.move_by.is_some_and(|deadline| deadline <= now)
            && let Some(player) = game.to_move().cloned()
        {
            events.extend(game.forfeit(&player, Forfeit::NoMove));
        }
        for seat in &mut self.seats {
            let expired = matches!(seat.presence, Presence::HeldUntil(end) if end <= now);
            if expired && game.is_in(&seat.player) {
                seat.presence = Presence::Gone;
                events.extend(game.forfeit(&seat.player, Forfeit::NoReturn));
            }
        }
        self.wind_clock(events, now)
    }

    /// Sets the turn clock to suit these events, and hands them back.
    fn wind_clock(&mut self, events: Vec<Event>, now: Instant) -> Vec<Event> {
        let here = self.seats.iter().filter(|s| s.presence == Presence::Here);
        let someone_waits = self.to_move().is_some() && here.count() > 1;
        let new_turn = events.iter().any(|e| matches!(e.what, What::Turn(_)));
        if !someone_waits {
            self.move_by = None;
        } else if new_turn || self.move_by.is_none() {
            self.move_by = Some(now + self.clocks.turn);
        }
        events
    }
}
