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
use super::protocol::{Choice, Message};
use super::rollback::{ConfirmedTick, Rollback};
use crate::race::picture::{DEFAULT_SHIPS, ShipImages, make_distinct};
use crate::race::rules::{ARENAS, Course, Press, Race, Seat, autopilot};

/// The arena and ships of a race, as indexes into `ARENAS` and `SHIP_NAMES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RaceSetup {
    pub arena: usize,
    /// By seat.
    pub ships: [usize; 2],
}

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

/// One player's state.
pub struct Peer {
    /// What this player wants for the next race.
    pub choice: Choice,
    seat: Seat,
    /// The number of the current race. It is 0 before the first race.
    race_number: u32,
    race: Option<CurrentRace>,
    /// By seat, the choice of each player who is ready for the next race.
    ready: [Option<Choice>; 2],
    messages_to_send: Vec<Message>,
    events: Vec<RaceEvent>,
}

impl Peer {
    /// A player who has just been given a seat.
    pub fn new(seat: Seat, choice: Choice) -> Peer {
        Peer {
            choice,
            seat,
            race_number: 0,
            race: None,
            ready: [None; 2],
            messages_to_send: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Tells the rival that we are ready for the next race.
    pub fn request_race(&mut self) {
        if self.is_ready() {
            return;
        }
        self.ready[self.seat] = Some(self.choice);
        self.messages_to_send.push(Message::Ready {
            race: self.race_number + 1,
            choice: self.choice,
        });
        self.start_if_both_ready();
    }

    /// Plays our next tick, unless there is no race or we must wait for the rival.
    pub fn play_tick(&mut self, press: Option<Press>) {
        // Once we have asked for the next race, we stop playing this one.
        if self.is_ready() {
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

    /// Our seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The current race, or `None` before the first.
    pub fn rollback(&self) -> Option<&Rollback> {
        Some(&self.race.as_ref()?.rollback)
    }

    /// The current race's arena and ships. Before the first race, it shows our own choice.
    pub fn setup(&self) -> RaceSetup {
        if let Some(race) = &self.race {
            return race.setup;
        }
        let mut ships = DEFAULT_SHIPS;
        ships[self.seat] = self.choice.ship;
        RaceSetup {
            arena: self.choice.arena,
            ships,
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
        self.is_ready() || self.rollback().is_some_and(Rollback::is_stalled)
    }

    /// What the autopilot would press now.
    pub fn autopilot_press(&self) -> Option<Press> {
        let rollback = self.rollback()?;
        autopilot::press(
            &rollback.predicted(),
            rollback.course(),
            self.seat,
            Default::default(),
        )
    }

    /// The number of the current race.
    #[cfg(test)]
    pub fn race_number(&self) -> u32 {
        self.race_number
    }

    /// Whether we have asked for a race that has not started yet.
    fn is_ready(&self) -> bool {
        self.ready[self.seat].is_some()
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
        self.ready[self.seat.other()] = Some(rivals_choice);
        // Only the first race waits for both players. Later we agree at once, to the rival's arena.
        if self.race.is_some() && !self.is_ready() {
            self.choice.arena = rivals_choice.arena;
            self.request_race();
        }
        self.start_if_both_ready();
    }

    /// Starts the next race if both players are ready. Both machines work out the same setup.
    fn start_if_both_ready(&mut self) {
        let [Some(first), Some(second)] = self.ready else {
            return;
        };
        let setup = RaceSetup {
            arena: first.arena,
            ships: make_distinct([first.ship, second.ship]),
        };
        let masks = setup
            .ships
            .map(|ship| ShipImages::built_in(ship).collision_mask());
        let course = Course::new(&ARENAS[setup.arena], masks);
        self.race = Some(CurrentRace {
            setup,
            rollback: Rollback::new(course, self.seat),
            checksums: Checksums::default(),
        });
        self.race_number += 1;
        self.ready = [None; 2];
        self.choice.arena = setup.arena;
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
}
