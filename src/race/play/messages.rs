//! What the game tells the players about a race.

use crate::race::rules::{
    COUNTDOWN_TICKS, Outcome, Race, Score, Seat, TICKS_PER_SECOND, race_winner,
};
use crate::race::terminal::{Key, KeyBindings, Terminal};

pub const GO: &str = "GO!";
pub const LAST_LAP: &str = "Last lap!";
/// Shown in the countdown, in a terminal where one player's held key stops the other's.
pub const TAP_KEYS: &str = "Keys: tap, don't hold";

/// The lines to show over the picture: the countdown, the result, or none. `score` already counts
/// a race that has ended. `conceded_by` gave up the race before this one.
pub fn notice(
    race: &Race,
    score: Option<Score>,
    conceded_by: Option<Seat>,
    terminal: &Terminal,
) -> Vec<String> {
    let restart = terminal.bindings().command_label(Key::Restart);
    let mut lines = Vec::new();
    if let Some(seat) = conceded_by
        && race.countdown() > 0
    {
        lines.push(format!("P{} gave up the last race.", seat.number()));
    }
    if race.outcome.is_some() {
        lines.push(result(race));
        if race.outcome == Some(Outcome::Crash) {
            lines.push(blame(race));
        }
    }
    if let Some(match_result) = score.and_then(match_result) {
        lines.push(match_result);
        lines.push(format!("{restart} starts a new match"));
    } else if race.outcome.is_some() {
        if let Some(score) = score {
            lines.push(score_line(score));
        }
        lines.push(format!("{restart} races again"));
    } else if race.countdown() > 0 {
        lines.push(format!("Get ready... {}", race.countdown()));
        lines.push("Three laps, anticlockwise".to_string());
        if let Some(score) = score {
            lines.push(score_line(score));
        }
    } else if race.tick < COUNTDOWN_TICKS + TICKS_PER_SECOND {
        lines.push(GO.to_string());
    } else if race.has_just_begun_last_lap() {
        lines.push(LAST_LAP.to_string());
    }
    lines
}

/// The line that says who has won a match, if it is over.
pub fn match_result(score: Score) -> Option<String> {
    let winner = score.winner()?;
    let (won, lost) = (score.points[winner], score.points[winner.other()]);
    Some(format!(
        "P{} wins the match, {won}-{lost}!",
        winner.number()
    ))
}

/// The line under a race, which lists the keys.
pub fn race_footer(keys: &KeyBindings, is_muted: bool) -> String {
    let [restart, mute, picture, quit] =
        [Key::Restart, Key::Mute, Key::Screenshot, Key::Quit].map(|key| keys.command_label(key));
    let sound = if is_muted { "unmute" } else { "mute" };
    format!("Enter menu   {restart} restart   {mute} {sound}   {picture} picture   {quit} quit")
}

/// The line under a menu, which lists the keys.
pub fn menu_footer(keys: &KeyBindings) -> String {
    let quit = keys.command_label(Key::Quit);
    format!("Arrows choose   Enter select   Esc back   {quit} quit")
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

/// Who wins a race that ended in a crash, and why.
fn blame(race: &Race) -> String {
    match race_winner(race) {
        Some(seat) => {
            let (winner, loser) = (seat.number(), seat.other().number());
            format!("P{loser} ran into P{winner}, so P{winner} wins.")
        }
        None => "Both are to blame, so nobody wins.".to_string(),
    }
}

/// The score of a match that is still being played.
fn score_line(score: Score) -> String {
    let [first, second] = score.points;
    format!("P1 {first}-{second} P2, first to three")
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
