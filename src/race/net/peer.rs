//! Our own side of the protocol: getting ready, racing and restarting.
//!
//! `Peer` is a state machine with no socket. Messages and key presses go in; messages for the rival
//! and events for the game come out. So the tests can join two peers by a simulated network.
//!
//! Either player may restart at any moment, while messages about the old race are still on their
//! way. To tell old from new, races are numbered, and each message carries its race's number.
//!
//! ```text
//! player 1                        player 2
//! READY 1      ------->
//!              <-------           READY 1        both are ready, so race 1 starts
//! TICK 1 ...   <------>           TICK 1 ...
//! READY 2      ------->                          player 1 has pressed R
//!              <-------           READY 2        sent automatically, and race 2 starts
//! ```
//!
//! If both press R at once, both send `READY 2`. Each takes the other's as the answer to its own.

use super::checksums::Checksums;
use super::error::NetError;
use super::match_record::MatchRecord;
use super::next_race::{NextRace, RaceSetup};
use super::protocol::{Choice, Message, Seating};
use super::rollback::{ConfirmedTick, Rollback};
use crate::race::picture::ShipImages;
use crate::race::rules::autopilot::{self, Difficulty};
use crate::race::rules::{
    ARENAS, ASTEROID, CLASSIC, COUNTDOWN_TICKS, Course, Press, Race, Score, Seat,
};

/// Something that the game may need to react to.
pub enum RaceEvent {
    /// Both players are ready, and a new race has started.
    Started(RaceSetup),
    /// We played a tick, so the press that was offered has been used.
    TickPlayed,
    /// Both presses for a tick are now known. The last tick of a race has its outcome.
    TickConfirmed(ConfirmedTick),
}

/// The race that is being played, or that has just ended.
struct CurrentRace {
    setup: RaceSetup,
    rollback: Rollback,
    checksums: Checksums,
}

/// One player's side of a networked game.
pub struct Peer {
    seat: Seat,
    /// Whether both clients have the protocol's extras. See `protocol.rs`.
    has_extras: bool,
    /// The number of the current race. It is 0 before the first race.
    race_number: u32,
    race: Option<CurrentRace>,
    next_race: NextRace,
    match_record: MatchRecord,
    messages_to_send: Vec<Message>,
    events: Vec<RaceEvent>,
}

impl Peer {
    /// A player who has just been given a seat.
    pub fn new(seating: Seating, mut choice: Choice) -> Peer {
        // A client without the extras does not know this arena.
        if !seating.has_extras && choice.arena == ASTEROID {
            choice.arena = CLASSIC;
        }
        let mut peer = Peer {
            seat: seating.seat,
            has_extras: seating.has_extras,
            race_number: 0,
            race: None,
            next_race: NextRace::new(seating.seat, choice),
            match_record: MatchRecord::default(),
            messages_to_send: Vec::new(),
            events: Vec::new(),
        };
        peer.send_extra(Message::Choice(choice));
        peer
    }

    /// Tells the rival that we are ready for the next race.
    pub fn request_race(&mut self) {
        if self.next_race.is_ready(self.seat) {
            return;
        }
        self.concede_if_racing();
        let choice = self.next_race.our_choice;
        self.next_race.ready[self.seat] = Some(choice);
        self.messages_to_send.push(Message::Ready {
            race: self.race_number + 1,
            choice,
        });
        self.start_if_both_ready();
    }

    /// Plays our next tick, unless there is no race or we must wait for the rival.
    pub fn play_tick(&mut self, press: Option<Press>) {
        // Once we have asked for the next race, we stop playing this one.
        if self.next_race.is_ready(self.seat) {
            return;
        }
        let Some(CurrentRace { rollback, .. }) = &mut self.race else {
            return;
        };
        if !rollback.decide_to_play(press) {
            return;
        }
        let tick = rollback.next_tick();
        let confirmed = rollback.play(press);
        self.messages_to_send.push(Message::Tick {
            race: self.race_number,
            tick,
            press,
            lead: rollback.lead(),
        });
        self.events.push(RaceEvent::TickPlayed);
        if let Some(confirmed) = confirmed {
            self.report_confirmed(confirmed);
        }
    }

    /// Handles one message from the rival.
    pub fn receive(&mut self, message: Message) -> Result<(), NetError> {
        if message.needs_extras() && !self.has_extras {
            return Err(NetError::UnexpectedMessage);
        }
        match message {
            Message::Ready { race, choice } if race == self.race_number + 1 => {
                self.receive_ready(choice)
            }
            Message::Tick { race, .. } | Message::Check { race, .. } if race < self.race_number => {
                // It is about a race that has been restarted, so ignore it.
            }
            Message::Tick {
                race,
                tick,
                press,
                lead,
            } => {
                let rollback = &mut self.race_with_number(race)?.rollback;
                if let Some(confirmed) = rollback.receive(tick, press, lead)? {
                    self.report_confirmed(confirmed);
                }
            }
            Message::Check { race, checksum } => {
                self.race_with_number(race)?.checksums.add_rivals(checksum);
            }
            // The next three are extras.
            Message::Choice(choice) => self.next_race.receive_choice(choice),
            Message::Arena(arena) => self.change_choice(Choice {
                arena,
                ..self.next_race.our_choice
            }),
            Message::Concede { race } if race == self.race_number => {
                self.match_record.note_concession(self.seat.other());
            }
            _ => return Err(NetError::UnexpectedMessage),
        }
        if let Some(race) = &mut self.race {
            race.checksums.compare()?;
        }
        Ok(())
    }

    /// Returns the messages for the rival since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages_to_send)
    }

    /// Returns the events since the last call.
    pub fn take_events(&mut self) -> Vec<RaceEvent> {
        std::mem::take(&mut self.events)
    }

    /// Our seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The current race, or `None` before the first.
    pub fn rollback(&self) -> Option<&Rollback> {
        Some(&self.race.as_ref()?.rollback)
    }

    /// The current race's arena and ships. Before the first race, those that it will have.
    pub fn setup(&self) -> RaceSetup {
        match &self.race {
            Some(race) => race.setup,
            None => self.next_setup(),
        }
    }

    /// The last state of the current race, once it has certainly ended.
    pub fn result(&self) -> Option<Race> {
        let confirmed = self.rollback()?.confirmed();
        if confirmed.outcome.is_some() {
            Some(confirmed)
        } else {
            None
        }
    }

    /// Whether we cannot play until the rival sends something.
    pub fn is_waiting_for_rival(&self) -> bool {
        self.next_race.is_ready(self.seat) || self.rollback().is_some_and(Rollback::is_stalled)
    }

    /// What the autopilot would press now.
    pub fn autopilot_press(&self, difficulty: Difficulty) -> Option<Press> {
        let rollback = self.rollback()?;
        autopilot::press(
            &rollback.predicted(),
            rollback.course(),
            self.seat,
            difficulty,
        )
    }

    /// The number of the current race.
    #[cfg(test)]
    pub fn race_number(&self) -> u32 {
        self.race_number
    }

    /// The current race, which must be the one that a message names.
    fn race_with_number(&mut self, number: u32) -> Result<&mut CurrentRace, NetError> {
        match &mut self.race {
            Some(race) if number == self.race_number => Ok(race),
            _ => Err(NetError::UnexpectedMessage),
        }
    }

    /// Handles the rival's request for the next race.
    fn receive_ready(&mut self, rivals_choice: Choice) {
        self.next_race.ready[self.seat.other()] = Some(rivals_choice);
        self.next_race.rivals_choice = Some(rivals_choice);
        // Only the first race waits for both players. Later we agree at once.
        if self.race.is_some() && !self.next_race.is_ready(self.seat) {
            if !self.has_extras {
                // Such a rival expects us to take its arena, and never sends `CONCEDE`.
                self.next_race.our_choice.arena = rivals_choice.arena;
                self.match_record.note_concession(self.seat.other());
            }
            self.request_race();
        }
        self.start_if_both_ready();
    }

    /// Starts the next race if both players are ready. Both machines work out the same setup.
    fn start_if_both_ready(&mut self) {
        if !self.next_race.is_ready(Seat::One) || !self.next_race.is_ready(Seat::Two) {
            return;
        }
        self.match_record
            .start_race(self.rollback().map(Rollback::confirmed));
        let setup = self.next_setup();
        let masks = setup
            .ships
            .map(|ship| ShipImages::built_in(ship).collision_mask());
        let course = Course::new(&ARENAS[setup.arena], masks);
        self.race = Some(CurrentRace {
            setup,
            rollback: Rollback::new(course, self.seat, setup.front),
            checksums: Checksums::default(),
        });
        self.race_number += 1;
        self.next_race.ready = [None; 2];
        self.next_race.our_choice.arena = setup.arena;
        self.events.push(RaceEvent::Started(setup));
    }

    /// Tells the game about a confirmed tick, and sends the rival a checksum if one is due.
    fn report_confirmed(&mut self, confirmed: ConfirmedTick) {
        if let Some(race) = &mut self.race
            && let Some(checksum) = race.checksums.add_our_state(&confirmed.state)
        {
            self.messages_to_send.push(Message::Check {
                race: self.race_number,
                checksum,
            });
        }
        if confirmed.state.outcome.is_some() {
            self.match_record.score.record(&confirmed.state);
        }
        self.events.push(RaceEvent::TickConfirmed(confirmed));
    }

    // The rest is for the lobby and the match, which are extras.

    /// Whether both clients have the protocol's extras.
    pub fn has_extras(&self) -> bool {
        self.has_extras
    }

    /// How many of `ARENAS` both clients know. Without the extras, only those before `asteroid`.
    pub fn arena_count(&self) -> usize {
        if self.has_extras {
            ARENAS.len()
        } else {
            ASTEROID
        }
    }

    /// The players' choices for the next race, and who is ready.
    pub fn next_race(&self) -> &NextRace {
        &self.next_race
    }

    /// Changes what we want for the next race, unless we have already said that we are ready.
    pub fn change_choice(&mut self, mut choice: Choice) {
        if self.next_race.is_ready(self.seat) {
            return;
        }
        // Once player 1 is ready, the arena is fixed.
        if let Some(final_choice) = self.next_race.ready[Seat::One] {
            choice.arena = final_choice.arena;
        }
        // Player 2 cannot change the arena, but can ask player 1 to.
        if self.seat == Seat::Two && choice.arena != self.next_race.our_choice.arena {
            self.send_extra(Message::Arena(choice.arena));
        }
        self.next_race.our_choice = choice;
        self.send_extra(Message::Choice(choice));
    }

    /// The next race's arena, ships and starting places, as far as we know them.
    pub fn next_setup(&self) -> RaceSetup {
        let front = match self.score() {
            Some(score) => score.front_seat(),
            None => Seat::Two,
        };
        self.next_race.setup(front)
    }

    /// The score of the match. Without the extras there is no match.
    pub fn score(&self) -> Option<Score> {
        if self.has_extras {
            Some(self.match_record.score)
        } else {
            None
        }
    }

    /// The score, and who has given up a race.
    pub fn match_record(&self) -> &MatchRecord {
        &self.match_record
    }

    /// Gives up the race if its ships are moving, unless the rival has asked to restart it first.
    fn concede_if_racing(&mut self) {
        let has_started = self
            .rollback()
            .is_some_and(|rollback| rollback.next_tick() >= COUNTDOWN_TICKS);
        if has_started && self.result().is_none() && !self.next_race.is_ready(self.seat.other()) {
            self.match_record.note_concession(self.seat);
            self.send_extra(Message::Concede {
                race: self.race_number,
            });
        }
    }

    /// Sends one of the extra messages, but only if the rival can understand it.
    fn send_extra(&mut self, message: Message) {
        if self.has_extras {
            self.messages_to_send.push(message);
        }
    }
}
