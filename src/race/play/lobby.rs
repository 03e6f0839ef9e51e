//! What a networked player sees outside a race: waiting for a rival, practising in the meantime,
//! and the lines that say what the next race will be.

use super::local::LocalGame;
use super::panel::Pilot;
use super::race_screen::{RaceScreen, ScreenText};
use super::setup::LocalSetup;
use crate::common::stop::Stop;
use crate::race::net::{Link, Peer, Seating};
use crate::race::picture::SHIP_NAMES;
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Race, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{Key, Terminal};

const WAITING: &str = "Waiting for another player to connect...";

/// Waits until another player connects, and returns our seat. `None` means that our player left.
/// `setup` is the race to show, and to practise in. `more_lines` are shown under `WAITING`.
pub fn wait_for_seat(
    terminal: &mut Terminal,
    link: &mut Link,
    setup: &LocalSetup,
    more_lines: &[String],
    speaker: &mut Speaker,
) -> Result<Option<Seating>, Stop> {
    let arena = &ARENAS[setup.arena];
    let mut screen = RaceScreen::new(arena, setup.ships.chosen_images(), [Pilot::Unknown; 2]);
    let quit = terminal.bindings().command_label(Key::Quit);
    let mut notice = vec![WAITING.to_string()];
    notice.extend_from_slice(more_lines);
    notice.push("Press Enter to practise until then".to_string());
    let text = ScreenText {
        notice,
        footer: format!("Enter practise   Esc back   {quit} quit"),
        score: None,
    };
    loop {
        for key in terminal.wait_for_tick()? {
            match key {
                Key::Quit => return Err(Stop::Quietly),
                Key::Escape => return Ok(None),
                Key::Mute => speaker.toggle_mute(),
                Key::Enter => {
                    if let Some(seating) = practise(terminal, link, setup, speaker)? {
                        return Ok(Some(seating));
                    }
                }
                _ => {}
            }
        }
        if let Some(seating) = link.poll_seat()? {
            return Ok(Some(seating));
        }
        screen.draw(&Race::on_grid(arena, Seat::Two), &text, terminal);
    }
}

/// Races the autopilot until another player connects, and returns our seat. `None` means that our
/// player stopped practising first.
fn practise(
    terminal: &mut Terminal,
    link: &mut Link,
    setup: &LocalSetup,
    speaker: &mut Speaker,
) -> Result<Option<Seating>, Stop> {
    let mut no_recording = Recorder::default();
    let mut game = LocalGame::new(setup.clone(), speaker, &mut no_recording);
    game.is_practice = true;
    while !game.has_left {
        game.play_frame(terminal)?;
        if let Some(seating) = link.poll_seat()? {
            return Ok(Some(seating));
        }
    }
    Ok(None)
}

/// The lines that say which arena and ships the next race will have, and who is ready for it.
pub fn lines(peer: &Peer) -> Vec<String> {
    let next_race = peer.next_race();
    let setup = peer.next_setup();
    let mut lines = Vec::new();
    if !peer.has_extras() {
        lines.push("An older game is connected, so".to_string());
        lines.push("there is no match and no asteroid.".to_string());
    }
    lines.push(match next_race.known_choice(Seat::One) {
        Some(_) => format!("Next race: {}", ARENAS[setup.arena].name),
        None => "Next race: P1 chooses the arena".to_string(),
    });
    for seat in Seat::BOTH {
        let who = if seat == peer.seat() { "you" } else { "rival" };
        let ship = match next_race.known_choice(seat) {
            Some(_) => SHIP_NAMES[setup.ships[seat]],
            None => "?",
        };
        let state = if next_race.is_ready(seat) {
            "READY"
        } else {
            "not ready"
        };
        lines.push(format!("P{} {who:5}  {ship:5}  {state:9}", seat.number()));
    }
    if let Some(wanted) = next_race.known_choice(Seat::Two)
        && next_race.known_choice(Seat::One).is_some()
        && wanted.ship != setup.ships[Seat::Two]
    {
        let given = SHIP_NAMES[setup.ships[Seat::Two]];
        lines.push(format!(
            "Both chose {}, so P2 gets {given}.",
            SHIP_NAMES[wanted.ship]
        ));
    }
    lines
}
