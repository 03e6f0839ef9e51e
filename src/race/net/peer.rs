//! One player's side of the conversation, with no socket: getting ready, racing and restarting.

use super::protocol::{Choice, Message};
use super::rollback::Rollback;
use crate::race::picture::{ShipImages, distinct};
use crate::race::rules::{ARENAS, Course, Press, Race, autopilot};

const NONSENSE: &str = "the other player's game sent something that makes no sense.";

/// A state machine that takes messages and ticks, and leaves messages in `outbox`.
pub struct Peer {
    pub seat: usize,
    /// What this player would like for the next race.
    pub choice: Choice,
    /// The number of the race in play; 0 before the first.
    pub number: u32,
    /// By seat, what was chosen for the race in play. The first seat's arena counts.
    pub chosen: [Choice; 2],
    pub race: Option<Rollback>,
    /// By seat, who is ready for the next race.
    ready: [Option<Choice>; 2],
    pub outbox: Vec<Message>,
}

impl Peer {
    /// A player who has just been given a seat.
    pub fn new(seat: usize, choice: Choice) -> Peer {
        Peer {
            seat,
            choice,
            number: 0,
            chosen: [choice; 2],
            race: None,
            ready: [None; 2],
            outbox: Vec::new(),
        }
    }

    /// Whether we are ready for a race that the rival has yet to agree to.
    pub fn is_ready(&self) -> bool {
        self.ready[self.seat].is_some()
    }

    /// The race in play, once it is certain to have ended.
    pub fn result(&self) -> Option<Race> {
        let confirmed = self.race.as_ref()?.confirmed;
        confirmed.outcome.map(|_| confirmed)
    }

    /// What the autopilot would press now.
    pub fn autopilot_press(&self) -> Option<Press> {
        let race = self.race.as_ref()?;
        autopilot::press(&race.predicted(), &race.course, self.seat)
    }

    /// Asks for the next race. Two requests at the same moment name the same number, so they merge.
    pub fn get_ready(&mut self) {
        if !self.is_ready() {
            self.ready[self.seat] = Some(self.choice);
            self.outbox.push(Message::Ready {
                race: self.number + 1,
                choice: self.choice,
            });
            self.start_if_both_ready();
        }
    }

    /// Plays one tick, and says whether the press was used.
    pub fn tick(&mut self, press: Option<Press>) -> bool {
        let (race, is_leaving) = (self.number, self.is_ready());
        let Some(rollback) = self.race.as_mut().filter(|_| !is_leaving) else {
            return false;
        };
        let played = rollback.play(press);
        let lead = rollback.lead();
        self.outbox.extend(played.map(|tick| Message::Tick {
            race,
            tick,
            press,
            lead,
        }));
        self.outbox.extend(
            rollback
                .unsent_sums
                .drain(..)
                .map(|sum| Message::Check { race, sum }),
        );
        played.is_some()
    }

    /// Takes a message from the rival, or says why the game cannot go on.
    pub fn hear(&mut self, message: Message) -> Result<(), &'static str> {
        match (message, &mut self.race) {
            (Message::Ready { race, choice }, _) if race == self.number + 1 => {
                self.ready[1 - self.seat] = Some(choice);
                // Only the first race waits for both players: either may restart, in their own arena.
                if self.number > 0 && !self.is_ready() {
                    self.choice.arena = choice.arena;
                    self.get_ready();
                }
                self.start_if_both_ready();
            }
            (Message::Tick { race, .. } | Message::Check { race, .. }, _) if race < self.number => {
            }
            (
                Message::Tick {
                    race,
                    tick,
                    press,
                    lead,
                },
                Some(rollback),
            ) if race == self.number => {
                if !rollback.hear(tick, press, lead) {
                    return Err(NONSENSE);
                }
            }
            (Message::Check { race, sum }, Some(rollback)) if race == self.number => {
                rollback.hear_sum(sum)
            }
            _ => return Err(NONSENSE),
        }
        if self
            .race
            .as_mut()
            .is_some_and(|rollback| !rollback.compare_sums())
        {
            return Err(
                "the two games disagree about the race. Use the same release on both machines.",
            );
        }
        Ok(())
    }

    /// Begins the next race, once both have named their ships.
    fn start_if_both_ready(&mut self) {
        if let [Some(first), Some(mut second)] = self.ready {
            second.ship = distinct([first.ship, second.ship])[1];
            (self.ready, self.chosen) = ([None; 2], [first, second]);
            self.number += 1;
            self.choice.arena = first.arena;
            let hulls = self
                .chosen
                .map(|choice| ShipImages::built_in(choice.ship).hull());
            self.race = Some(Rollback::new(
                Course::new(&ARENAS[first.arena], hulls),
                self.seat,
            ));
        }
    }
}
