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
use super::next_race::{NextRace, RaceSetup};
use super::protocol::{Choice, Message};
use super::rollback::{ConfirmedTick, Rollback};
use crate::race::picture::ShipImages;
use crate::race::rules::{ARENAS, Course, Press, Race, Seat};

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
    pub seat: Seat,
    /// The number of the current race. It is 0 before the first race.
    pub race_number: u32,
    race: Option<CurrentRace>,
    pub next_race: NextRace,
    pub messages_to_send: Vec<Message>,
    events: Vec<RaceEvent>,
}

impl Peer {
    /// A player who has just been given a seat.
    pub fn new(seat: Seat, choice: Choice) -> Peer {
        Peer {
            seat,
            race_number: 0,
            race: None,
            next_race: NextRace::new(choice),
            messages_to_send: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Tells the rival that we are ready for the next race.
    pub fn request_race(&mut self) {
        if self.next_race.is_ready(self.seat) {
            return;
        }
        let choice = self.next_race.our_choice;
        self.next_race.ready[self.seat] = Some(choice);
        let race = self.race_number + 1;
        self.messages_to_send.push(Message::Ready { race, choice });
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
        // Only the first race waits for both players. Later we agree at once, to the rival's arena.
        if self.race.is_some() && !self.next_race.is_ready(self.seat) {
            self.next_race.our_choice.arena = rivals_choice.arena;
            self.request_race();
        }
        self.start_if_both_ready();
    }

    /// Starts the next race if both players are ready. Both machines work out the same setup.
    fn start_if_both_ready(&mut self) {
        if !self.next_race.is_ready(Seat::One) || !self.next_race.is_ready(Seat::Two) {
            return;
        }
        let setup = self.next_setup();
        let ships = setup.ships.map(ShipImages::built_in);
        let masks = ships.map(|ship| ship.collision_mask());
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
        self.events.push(RaceEvent::TickConfirmed(confirmed));
    }

    /// What a player wants for the next race, if we know.
    pub fn known_choice(&self, seat: Seat) -> Option<Choice> {
        if self.next_race.is_ready(seat) {
            self.next_race.ready[seat]
        } else if seat == self.seat {
            Some(self.next_race.our_choice)
        } else {
            self.next_race.rivals_choice
        }
    }

    /// The next race, as far as we know it. Once both players are ready, both machines get the same.
    pub fn next_setup(&self) -> RaceSetup {
        self.next_race
            .setup(Seat::BOTH.map(|seat| self.known_choice(seat)))
    }
}
