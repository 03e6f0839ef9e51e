//! What the game tells the players about a race.

use crate::race::rules::{COUNTDOWN_TICKS, Outcome, Race, TICKS_PER_SECOND};

/// The lines to show over the picture: the countdown, the result, or none.
pub fn notice(race: &Race) -> Vec<String> {
    if race.outcome.is_some() {
        vec![result(race), "R races again".to_string()]
    } else if race.countdown() > 0 {
        vec![
            format!("Get ready... {}", race.countdown()),
            "Three laps, anticlockwise".to_string(),
        ]
    } else if race.tick < COUNTDOWN_TICKS + TICKS_PER_SECOND {
        vec!["GO!".to_string()]
    } else {
        Vec::new()
    }
}

/// How a race ended.
pub fn result(race: &Race) -> String {
    let time = seconds(race.tick.saturating_sub(COUNTDOWN_TICKS));
    match race.outcome {
        Some(Outcome::Won(seat)) => format!("P{} wins in {time} s!", seat.number()),
        Some(Outcome::Tie) => format!("A dead heat in {time} s!"),
        Some(Outcome::Crash) => "Crash! The ships collided.".to_string(),
        None => format!("Left unfinished after {time} s."),
    }
}

/// A lap time in seconds, or `-` if there is none yet.
pub fn lap_time(ticks: Option<u32>) -> String {
    match ticks {
        Some(ticks) => seconds(ticks),
        None => "-".to_string(),
    }
}

/// A number of ticks as seconds, with two decimal places.
fn seconds(ticks: u32) -> String {
    format!("{:.2}", f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}
