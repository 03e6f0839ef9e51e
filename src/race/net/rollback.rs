//! Rollback: keeping one race the same on two machines, although messages take time to arrive.
//!
//! **The problem.** To play a tick, the rules need both players' presses, and the rival's arrives
//! late. If we waited for it, our own ship would answer our keys late too.
//!
//! **The idea** is input prediction. We do not wait: we predict that the rival pressed nothing,
//! which is true on most ticks. So there are two states of the race:
//!
//! - The *confirmed* state has only the ticks for which we know both presses. It is never wrong.
//! - The *predicted* state is a copy of it, with our newer presses played on top. We draw this one.
//!
//! **An example.** We have played up to tick 23, and have the rival's presses up to tick 20. So we
//! are 3 ticks ahead: our *lead* is 3. Below, `F` is faster, `L` is left, and `-` is no press.
//!
//! ```text
//! tick       20   21   22   23
//! ours        -    F    -    L
//! rival's     -    ?    ?    ?       each ? is predicted to be "no press"
//!             ^ confirmed    ^ predicted
//! ```
//!
//! Now the rival's tick 21 arrives. It is a right turn, so our prediction was wrong.
//!
//! ```text
//! tick       20   21   22   23
//! ours        -    F    -    L
//! rival's     -    R    ?    ?
//!                  ^ confirmed
//!                            ^ predicted
//! ```
//!
//! We play tick 21 on the confirmed state, with F and R. For the next frame we go back ("roll back")
//! to that state, and play 22 and 23 again. The rival's ship jumps a little, to where it should be.
//! No code has to notice or undo the mistake, because each frame starts from the confirmed state.
//!
//! Both machines pass through the same confirmed states, because the rules are deterministic.
//! `examples/rollback.rs` is a small program with only this idea in it.

use std::collections::VecDeque;

use super::error::NetError;
use crate::race::rules::{Course, Press, Presses, Race, Seat};

/// The most ticks that we predict. A lag of 200 ms is 12 ticks, and some messages take longer.
const MAX_LEAD: usize = 20;
/// A machine slows down when its lead is this many ticks greater than the rival's lead. With a lag
/// of 6 ticks, leads of 6 and 6 are fair. Leads of 8 and 4 mean that the first machine runs early.
const UNFAIR_LEAD: i32 = 3;
/// It slows down by pausing for one frame after this many ticks, which players do not notice.
const TICKS_BETWEEN_PAUSES: u32 = 6;

/// A tick for which both presses are known.
pub struct ConfirmedTick {
    pub presses: Presses,
    /// The race after this tick.
    pub state: Race,
}

/// One machine's view of a race, while some presses have not arrived yet.
pub struct Rollback {
    course: Course,
    /// Our seat.
    seat: Seat,
    confirmed: Race,
    /// By seat, the presses for the ticks after `confirmed`, oldest first. At least one queue is
    /// empty, because a tick is confirmed as soon as it has both presses.
    unconfirmed: [VecDeque<Option<Press>>; 2],
    /// By seat, the number of the next tick to be added.
    next_tick: [u32; 2],
    /// The rival's `lead`, from its latest message.
    rivals_lead: i32,
    /// The tick before which we last paused.
    last_pause: u32,
}

impl Rollback {
    /// Starts a race, for the player in `seat`. `front` has the better place on the grid.
    pub fn new(course: Course, seat: Seat, front: Seat) -> Rollback {
        Rollback {
            confirmed: Race::on_grid(course.arena, front),
            course,
            seat,
            unconfirmed: Default::default(),
            next_tick: [0; 2],
            rivals_lead: 0,
            last_pause: 0,
        }
    }

    /// The arena and the ships' shapes.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// The latest state that is certain. Announce a crash or a winner only from this.
    pub fn confirmed(&self) -> Race {
        self.confirmed
    }

    /// The state to draw. It has all our presses, and assumes that the rival has made no new ones.
    pub fn predicted(&self) -> Race {
        let mut race = self.confirmed;
        for &our_press in &self.unconfirmed[self.seat] {
            // The rival's press stays `None`. That is the prediction.
            let mut presses = [None; 2];
            presses[self.seat] = our_press;
            race.step(&self.course, presses);
        }
        race
    }

    /// The number of the tick that we will play next.
    pub fn next_tick(&self) -> u32 {
        self.next_tick[self.seat]
    }

    /// How many more ticks we have played than we have received. It is negative if we are behind.
    pub fn lead(&self) -> i32 {
        self.unconfirmed[self.seat].len() as i32 - self.unconfirmed[self.seat.other()].len() as i32
    }

    /// Whether we have predicted as far as we may, and must wait for the rival's ticks.
    pub fn is_stalled(&self) -> bool {
        self.unconfirmed[self.seat].len() >= MAX_LEAD && self.confirmed.outcome.is_none()
    }

    /// Decides whether to play our next tick on this frame, or to wait.
    pub fn decide_to_play(&mut self, press: Option<Press>) -> bool {
        // A crash that is only predicted must not stop us: the rival needs our ticks to confirm it.
        if self.is_stalled() || self.confirmed.outcome.is_some() {
            return false;
        }
        // The machine that is further ahead predicts more, so its player sees bigger jumps. To be
        // fair it pauses now and then, but never when that would delay a key press.
        let is_too_far_ahead = self.lead() - self.rivals_lead >= UNFAIR_LEAD;
        let is_pause_due = self.next_tick() >= self.last_pause + TICKS_BETWEEN_PAUSES;
        if is_too_far_ahead && is_pause_due && press.is_none() {
            self.last_pause = self.next_tick();
            return false;
        }
        true
    }

    /// Plays our next tick. Returns it as confirmed if the rival's press for it is already here.
    pub fn play(&mut self, press: Option<Press>) -> Option<ConfirmedTick> {
        self.add_press(self.seat, press)
    }

    /// Takes the rival's next tick. Returns it as confirmed if we have already played it, and the
    /// race has not ended.
    pub fn receive(
        &mut self,
        tick: u32,
        press: Option<Press>,
        lead: i32,
    ) -> Result<Option<ConfirmedTick>, NetError> {
        let rival = self.seat.other();
        // TCP keeps messages in order, and a correct rival stalls at `MAX_LEAD` just as we do.
        if tick != self.next_tick[rival] || self.unconfirmed[rival].len() >= MAX_LEAD {
            return Err(NetError::UnexpectedMessage);
        }
        self.rivals_lead = lead;
        Ok(self.add_press(rival, press))
    }

    /// Adds one seat's next press, and confirms its tick if the other seat's press is here too.
    fn add_press(&mut self, seat: Seat, press: Option<Press>) -> Option<ConfirmedTick> {
        self.next_tick[seat] += 1;
        // If the other seat's queue is empty, its press for this tick has not come, so this one waits.
        let Some(other_press) = self.unconfirmed[seat.other()].pop_front() else {
            self.unconfirmed[seat].push_back(press);
            return None;
        };
        // Some ticks are played before a machine learns that the race has ended. They do not count.
        if self.confirmed.outcome.is_some() {
            return None;
        }
        let mut presses = [None; 2];
        presses[seat] = press;
        presses[seat.other()] = other_press;
        self.confirmed.step(&self.course, presses);
        Some(ConfirmedTick {
            presses,
            state: self.confirmed,
        })
    }
}
