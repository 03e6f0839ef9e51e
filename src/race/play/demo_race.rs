//! The race in the demonstration: two autopilots, each a real client of the server.
//! One client runs on a second thread and is never shown. The other is shown if there is a terminal.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::messages;
use super::networked::{NetworkedGame, Options};
use super::panel::Pilot;
use crate::common::stop::Stop;
use crate::race::net::{self, Choice, Client, Link, NetError, Steering};
use crate::race::picture::DEFAULT_SHIPS;
use crate::race::replay::Recorder;
use crate::race::rules::autopilot::Difficulty;
use crate::race::rules::{ASTEROID, Race, Seat};
use crate::race::terminal::{TICK, Terminal};

const DIFFICULTY: Difficulty = Difficulty::Hard;
/// With no terminal nobody is watching, so the race can run faster than real time.
const FAST_TICK: Duration = Duration::from_millis(1);
/// How long the result stays on the screen.
const RESULT_FRAMES: u32 = 90;
/// How long to wait for the second client's result, once the first has its own.
const RESULT_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs the race through the server on `port`, and returns a report of what each client saw.
pub fn run_demo_race(port: u16) -> Result<Vec<String>, Stop> {
    let has_terminal = Terminal::check().is_ok();
    let tick = if has_terminal { TICK } else { FAST_TICK };
    let (sender, rivals_result) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = net::with_link("localhost", port, |link| run_rival(link, tick, &sender))
        {
            let _ = sender.send(Err(error));
        }
    });

    let ours = net::with_link("localhost", port, |link| {
        if has_terminal {
            race_on_screen(link)
        } else {
            Ok(race_without_screen(&mut join(link, tick)?, tick)?)
        }
    })?;
    let rivals = match rivals_result.recv_timeout(RESULT_TIMEOUT) {
        Ok(result) => result?,
        Err(_) => return Err(Stop::Failed("the second client never finished.".into())),
    };
    if ours != rivals {
        return Err(Stop::Failed(
            "the two clients disagree about the race.".into(),
        ));
    }
    Ok(report(&ours, &rivals))
}

/// The second client's thread. It sends its result, and then runs until the first client leaves.
fn run_rival(link: Link, tick: Duration, results: &Sender<Result<Race, Stop>>) -> Result<(), Stop> {
    let mut client = join(link, tick)?;
    let race = race_without_screen(&mut client, tick)?;
    let _ = results.send(Ok(race));
    // Leaving now would end the first client's game, perhaps before it has shown the result.
    while client.update(Steering::Autopilot(DIFFICULTY)).is_ok() {
        thread::sleep(tick);
    }
    Ok(())
}

/// Plays one race just as `client race --autopilot` does, and returns its last state.
fn race_on_screen(link: Link) -> Result<Race, Stop> {
    let options = Options {
        ship: None,
        arena: ASTEROID,
        autopilot: true,
        waiting_lines: Vec::new(),
        muted: true,
        rival: Pilot::Autopilot(DIFFICULTY),
        difficulty: DIFFICULTY,
    };
    let mut recorder = Recorder::default();
    let mut terminal = Terminal::open(None)?;
    let game = NetworkedGame::join(&mut terminal, link, &options, &mut recorder)?;
    let mut game = game.ok_or(Stop::Quietly)?;
    while game.ending.is_none() {
        game.play_frame()?;
        if let Some(race) = game.result() {
            for _ in 1..RESULT_FRAMES {
                game.play_frame()?;
            }
            return Ok(race);
        }
    }
    Err(Stop::Quietly)
}

/// Waits for a seat without showing anything, and asks for a race.
fn join(mut link: Link<'_>, tick: Duration) -> Result<Client<'_>, NetError> {
    loop {
        if let Some(seating) = link.poll_seat()? {
            let choice = Choice {
                ship: DEFAULT_SHIPS[seating.seat],
                arena: ASTEROID,
            };
            let mut client = Client::new(link, seating, choice);
            client.request_race();
            return Ok(client);
        }
        thread::sleep(tick);
    }
}

/// Lets the autopilot fly until the race ends, and returns its last state.
fn race_without_screen(client: &mut Client, tick: Duration) -> Result<Race, NetError> {
    loop {
        thread::sleep(tick);
        client.update(Steering::Autopilot(DIFFICULTY))?;
        if let Some(race) = client.peer().result() {
            return Ok(race);
        }
    }
}

/// A line about each ship, and then a line about each client's last state.
fn report(ours: &Race, rivals: &Race) -> Vec<String> {
    let mut lines = Vec::new();
    for seat in Seat::BOTH {
        let ship = ours.ships[seat];
        let best = messages::lap_time(ship.best_lap);
        lines.push(format!(
            "P{}: {} laps, the best in {best} s",
            seat.number(),
            ship.laps
        ));
    }
    for (client, race) in [("One client", ours), ("The other", rivals)] {
        lines.push(format!(
            "{client:10}  {}  Tick {}, checksum {:08x}",
            messages::result(race),
            race.tick,
            race.checksum()
        ));
    }
    lines
}
