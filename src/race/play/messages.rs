//! What the game tells the players about a race.

use crate::common::text::number_in_words;
use crate::race::rules::{COUNTDOWN_TICKS, LAPS, Outcome, Race, TICKS_PER_SECOND};
use crate::race::terminal::{Key, KeyBindings};

pub const WAITING_FOR_RIVAL: &str = "Waiting for the other player...";
pub const GO: &str = "GO!";
pub const LAST_LAP: &str = "Last lap!";

/// The lines to show over the picture: the countdown, the result, or none.
pub fn notice(race: &Race, keys: &KeyBindings) -> Vec<String> {
    if race.outcome.is_some() {
        let restart = keys.command_label(Key::Restart);
        vec![result(race), format!("{restart} races again")]
    } else if race.countdown() > 0 {
        vec![format!("Get ready... {}", race.countdown()), goal()]
    } else if race.tick < COUNTDOWN_TICKS + TICKS_PER_SECOND {
        vec![GO.to_string()]
    } else if race.has_just_begun_last_lap() {
        vec![LAST_LAP.to_string()]
    } else {
        Vec::new()
    }
}

/// What a player must do to win, such as "Three laps, anticlockwise".
fn goal() -> String {
    let mut laps = number_in_words(LAPS as usize);
    laps[..1].make_ascii_uppercase();
    let noun = if LAPS == 1 { "lap" } else { "laps" };
    format!("{laps} {noun}, anticlockwise")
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

/// The race's time as minutes, seconds and tenths, such as `1:04.2`.
pub fn clock(race: &Race) -> String {
    let tenths = race.tick.saturating_sub(COUNTDOWN_TICKS) / (TICKS_PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
