//! The score of a match between two machines. An extra, which the assignment does not ask for.
//!
//! **The problem.** Ann gives up a race just as Bob crosses the line. Her machine has not seen him
//! finish, and his has not seen her give up. They must still agree on the score.
//!
//! **The idea** is to decide late. A `CONCEDE` is only noted when it comes, and is counted when the
//! next race starts. By then each machine has all of the other's ticks, because they were sent before
//! its `READY`, and TCP keeps the order. So both machines have the same confirmed state, and both know
//! whether the race had ended.

use crate::race::rules::{Race, Score, Seat};

/// What both machines know about the match.
#[derive(Default)]
pub struct MatchRecord {
    pub score: Score,
    /// Who gave up the race before this one, if one player did.
    pub conceded_by: Option<Seat>,
    /// By seat, who has said that they give up the current race.
    concessions: [bool; 2],
    /// If giving up that race also ended the match, its final score. `score` is then back at 0-0.
    pub conceded_match: Option<Score>,
}

impl MatchRecord {
    /// Notes that a player gives up the current race.
    pub fn note_concession(&mut self, seat: Seat) {
        self.concessions[seat] = true;
    }

    /// Counts the last race if a player gave it up, and starts a new match if one has been won.
    /// `last_race` is that race's confirmed state.
    pub fn start_race(&mut self, last_race: Option<Race>) {
        let was_unfinished = last_race.is_some_and(|race| race.outcome.is_none());
        self.conceded_by = match std::mem::take(&mut self.concessions) {
            [true, false] if was_unfinished => Some(Seat::One),
            [false, true] if was_unfinished => Some(Seat::Two),
            // If both gave up at once, nobody scores.
            _ => None,
        };
        self.conceded_match = None;
        if let Some(seat) = self.conceded_by {
            self.score.concede(seat);
            if self.score.winner().is_some() {
                self.conceded_match = Some(self.score);
            }
        }
        if self.score.winner().is_some() {
            self.score = Score::default();
        }
    }
}
