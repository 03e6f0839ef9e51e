//! One race seen from one machine. It keeps the last state for which it knows both players' presses,
//! and shows that state replayed with its own later presses, guessing that the rival pressed nothing.

use std::collections::VecDeque;

use crate::race::rules::{Course, Press, Presses, Race, TICKS_PER_SECOND};

/// How far the guess may run ahead: 200 ms of lag is 12 ticks, and jitter needs room too.
const MAX_LEAD: usize = 20;
/// The side that leads by this many ticks more than the other eases off.
const UNFAIR_LEAD: i32 = 3;
/// It does so by resting one tick in this many, which is too few to notice.
const REST_EVERY: u32 = 6;

/// A race with some presses still in the post.
pub struct Rollback {
    pub course: Course,
    /// Both machines pass through exactly these states, so only these may be announced.
    pub confirmed: Race,
    seat: usize,
    /// By seat, the presses after `confirmed`. One of the two is always empty.
    pending: [VecDeque<Option<Press>>; 2],
    /// By seat, how many ticks have been played.
    played: [u32; 2],
    /// By seat, the checksums not yet compared.
    sums: [VecDeque<u32>; 2],
    /// Our own checksums that have yet to be sent.
    pub unsent_sums: Vec<u32>,
    /// The ticks confirmed since these were last taken, and the state after each.
    pub unrecorded: Vec<(Presses, Race)>,
    rivals_lead: i32,
    last_rest: u32,
}

impl Rollback {
    /// Begins a race in one seat.
    pub fn new(course: Course, seat: usize) -> Rollback {
        Rollback {
            course,
            confirmed: Race::new(),
            seat,
            pending: Default::default(),
            played: [0; 2],
            sums: Default::default(),
            unsent_sums: Vec::new(),
            unrecorded: Vec::new(),
            rivals_lead: 0,
            last_rest: 0,
        }
    }

    /// The best guess at the present, which has all of our own presses in it.
    pub fn predicted(&self) -> Race {
        let mut race = self.confirmed;
        for &press in &self.pending[self.seat] {
            let mut presses = [None; 2];
            presses[self.seat] = press;
            race.step(&self.course, presses);
        }
        race
    }

    /// How many ticks we have played beyond those heard from the rival.
    pub fn lead(&self) -> i32 {
        self.pending[self.seat].len() as i32 - self.pending[1 - self.seat].len() as i32
    }

    /// Whether we must wait to hear from the rival.
    pub fn is_stalled(&self) -> bool {
        self.pending[self.seat].len() >= MAX_LEAD && self.confirmed.outcome.is_none()
    }

    /// Plays our next tick and returns its number, unless we should wait. A predicted crash is no
    /// reason to: the rival needs our ticks to confirm it.
    pub fn play(&mut self, press: Option<Press>) -> Option<u32> {
        let tick = self.played[self.seat];
        if self.is_stalled() || self.confirmed.outcome.is_some() {
            return None;
        }
        if press.is_none()
            && self.lead() - self.rivals_lead >= UNFAIR_LEAD
            && tick >= self.last_rest + REST_EVERY
        {
            self.last_rest = tick;
            return None;
        }
        self.add(self.seat, press);
        Some(tick)
    }

    /// Takes the rival's next tick; `false` if it cannot be that.
    pub fn hear(&mut self, tick: u32, press: Option<Press>, lead: i32) -> bool {
        let rival = 1 - self.seat;
        let is_next = tick == self.played[rival] && self.pending[rival].len() < MAX_LEAD;
        if is_next {
            self.rivals_lead = lead;
            self.add(rival, press);
        }
        is_next
    }

    /// Takes the rival's next checksum.
    pub fn hear_sum(&mut self, sum: u32) {
        self.sums[1 - self.seat].push_back(sum);
    }

    /// Crosses off the checksums that both sides have reached, and says whether they all agreed.
    pub fn compare_sums(&mut self) -> bool {
        let [first, second] = &mut self.sums;
        while first.front().is_some() && first.front() == second.front() {
            first.pop_front();
            second.pop_front();
        }
        // Neither side can be more than a second ahead.
        first.len().min(second.len()) == 0 && first.len().max(second.len()) <= 2
    }

    /// Adds a press, and confirms the next tick if the other seat's press for it is here.
    fn add(&mut self, seat: usize, press: Option<Press>) {
        self.played[seat] += 1;
        self.pending[seat].push_back(press);
        if self.pending[1 - seat].is_empty() {
            return;
        }
        let presses = self
            .pending
            .each_mut()
            .map(|queue| queue.pop_front().flatten());
        self.confirmed.step(&self.course, presses);
        self.unrecorded.push((presses, self.confirmed));
        if self.confirmed.tick.is_multiple_of(TICKS_PER_SECOND) && self.confirmed.outcome.is_none()
        {
            self.sums[self.seat].push_back(self.confirmed.checksum());
            self.unsent_sums.push(self.confirmed.checksum());
        }
    }
}
