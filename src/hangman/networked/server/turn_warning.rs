//! Warns a player, once, shortly before the time for their move runs out.

use std::time::{Duration, Instant};

use crate::hangman::networked::protocol::Message;

/// How early the warning comes, unless that is more than half of the time for a move.
const WARNING_TIME: Duration = Duration::from_secs(30);

/// Decides when one player is warned.
pub struct TurnWarning {
    warning_time: Duration,
    /// The deadline that the player was last warned of.
    warned_of: Option<Instant>,
}

impl TurnWarning {
    /// Prepares for a game in which a move may take `turn_limit`.
    pub fn new(turn_limit: Duration) -> TurnWarning {
        TurnWarning {
            warning_time: WARNING_TIME.min(turn_limit / 2),
            warned_of: None,
        }
    }

    /// The warning, if the deadline is near and the player has not been warned of it yet.
    pub fn message_if_due(&mut self, deadline: Instant, now: Instant) -> Option<Message> {
        let time_left = deadline.saturating_duration_since(now);
        if time_left > self.warning_time || self.warned_of == Some(deadline) {
            return None;
        }
        self.warned_of = Some(deadline);
        Some(Message::Hurry(time_left.as_secs_f64().ceil() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deadline_gets_one_warning_in_its_last_30_seconds() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut warning = TurnWarning::new(Duration::from_secs(300));
        let mut check = |deadline, now| warning.message_if_due(at(deadline), at(now));
        assert_eq!(check(300, 269), None);
        assert_eq!(check(300, 270), Some(Message::Hurry(30)));
        assert_eq!(check(300, 271), None);
        assert_eq!(check(600, 590), Some(Message::Hurry(10)));
    }
}
