//! The race's demonstration. This file plays the scenes in order, and has the scene for part 3.
//!
//! In that scene, two autopilots are each a real client of the server. One client runs on a second
//! thread and is never shown. The other is shown if there is a terminal.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::demo_captions::{self, DemoCaption, DemoPace};
use super::networked::{NetworkedGame, Options};
use super::panel::Pilot;
use super::{demo_local, messages};
use crate::common::stop::Stop;
use crate::race::net::{self, Choice, Client, Link, NetError, Steering};
use crate::race::picture::DEFAULT_SHIPS;
use crate::race::replay::Recorder;
use crate::race::rules::autopilot::Difficulty;
use crate::race::rules::{ASTEROID, Race, Seat};
use crate::race::sound::Speaker;
use crate::race::terminal::{TICK, Terminal};

const HOST: &str = "127.0.0.1";
const DIFFICULTY: Difficulty = Difficulty::Hard;
/// With no terminal nobody is watching, so the race can run faster than real time.
const FAST_TICK: Duration = Duration::from_millis(1);
/// How long the result stays on the screen.
const RESULT_FRAMES: u32 = 90;
/// How long to wait for the second client's result, once the first has its own.
const RESULT_TIMEOUT: Duration = Duration::from_secs(10);

/// What the demonstration did.
pub struct DemoResult {
    /// Whether the scenes were drawn. The last one, `AGREEMENT`, never is: it has only words.
    pub was_drawn: bool,
    pub reports: Vec<SceneReport>,
}

/// What happened in one scene, in words.
pub struct SceneReport {
    pub caption: DemoCaption,
    pub lines: Vec<String>,
}

/// A function that plays a scene, draws it if there is a terminal, and returns its report's lines.
type PlayScene = fn(Option<&mut Terminal>) -> Result<Vec<String>, Stop>;

const LOCAL_SCENES: [(DemoCaption, PlayScene); 3] = [
    (demo_captions::SPIN, demo_local::spin),
    (demo_captions::WALLS, demo_local::fly_into_walls),
    (demo_captions::COLLISION, demo_local::collide),
];

/// Plays each part of the assignment. Part 3 uses the server on `port`.
pub fn run_demo_race(port: u16, pace: DemoPace) -> Result<DemoResult, Stop> {
    let mut terminal = None;
    if Terminal::check().is_ok() {
        terminal = Some(Terminal::open(None)?);
    }
    let mut reports = Vec::new();
    for (caption, play) in LOCAL_SCENES {
        if let Some(terminal) = &mut terminal {
            demo_captions::introduce(caption, pace, terminal)?;
        }
        let lines = play(terminal.as_mut())?;
        reports.push(SceneReport { caption, lines });
    }
    if let Some(terminal) = &mut terminal {
        demo_captions::introduce(demo_captions::NETWORK, pace, terminal)?;
    }
    let [ours, rivals] = race_through_server(port, terminal.as_mut())?;
    reports.push(report_laps(&ours));
    reports.push(report_agreement(&ours, &rivals));
    Ok(DemoResult {
        was_drawn: terminal.is_some(),
        reports,
    })
}

/// Runs a race between two clients, and returns the last state that each one saw.
fn race_through_server(port: u16, mut terminal: Option<&mut Terminal>) -> Result<[Race; 2], Stop> {
    let tick = if terminal.is_some() { TICK } else { FAST_TICK };
    let (sender, rivals_result) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = net::with_link(HOST, port, |link| run_rival(link, tick, &sender)) {
            let _ = sender.send(Err(error));
        }
    });

    let ours = net::with_link(HOST, port, |link| {
        if let Some(terminal) = &mut terminal {
            race_on_screen(link, terminal)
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
    Ok([ours, rivals])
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
fn race_on_screen(link: Link, terminal: &mut Terminal) -> Result<Race, Stop> {
    let options = Options {
        ship: None,
        arena: ASTEROID,
        autopilot: true,
        waiting_lines: Vec::new(),
        rival: Pilot::Autopilot(DIFFICULTY),
        difficulty: DIFFICULTY,
    };
    let is_muted = true;
    let mut speaker = Speaker::start(is_muted);
    let mut recorder = Recorder::default();
    let game = NetworkedGame::join(terminal, link, &options, &mut speaker, &mut recorder)?;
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

/// A line about each ship.
fn report_laps(race: &Race) -> SceneReport {
    let mut lines = Vec::new();
    for seat in Seat::BOTH {
        let ship = race.ships[seat];
        let best = messages::lap_time(ship.best_lap);
        lines.push(format!(
            "P{}: {} laps, the best in {best} s",
            seat.number(),
            ship.laps
        ));
    }
    SceneReport {
        caption: demo_captions::NETWORK,
        lines,
    }
}

/// A line about each client's last state.
fn report_agreement(ours: &Race, rivals: &Race) -> SceneReport {
    let mut lines = Vec::new();
    for (client, race) in [("One client", ours), ("The other", rivals)] {
        lines.push(format!(
            "{client:10}  {}  Tick {}, checksum {:08x}",
            messages::result(race),
            race.tick,
            race.checksum()
        ));
    }
    lines.push(String::new());
    lines.push("A checksum is a number that is computed from the whole state of the race.".into());
    SceneReport {
        caption: demo_captions::AGREEMENT,
        lines,
    }
}
