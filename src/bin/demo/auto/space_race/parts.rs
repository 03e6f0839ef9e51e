//! The race's demonstration. This file plays the scenes in order, and has the scene for part 3.
//!
//! In that scene, two autopilots are each a real client of the server. One client runs on a second
//! thread and is never shown. The other is shown if there is a terminal.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use classroom_games::common::stop::Stop;
use classroom_games::race::autopilot::Difficulty;
use classroom_games::race::net::{self, Link, NetError, Peer};
use classroom_games::race::play::lobby::Options;
use classroom_games::race::play::messages;
use classroom_games::race::play::networked::NetworkedGame;
use classroom_games::race::replay::Recorder;
use classroom_games::race::rules::{ASTEROID, Outcome, Race, Seat};
use classroom_games::race::sound::Speaker;
use classroom_games::race::terminal::{TICK, Terminal};

use super::captions::{self, DemoCaption, DemoPace};
use super::local;

const HOST: &str = "127.0.0.1";
const AUTOPILOT: Options = Options {
    ship: None,
    arena: ASTEROID,
    autopilot: true,
    difficulty: Difficulty::Hard,
    waiting_lines: Vec::new(),
};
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

/// With the race of part 3, their lengths follow the parts' marks: 20%, 45% and 35%.
const LOCAL_SCENES: [(DemoCaption, PlayScene); 6] = [
    (captions::SPIN, local::spin),
    (captions::KEYS, local::steer),
    (captions::WALLS, local::fly_into_walls),
    (captions::COLLISION, local::collide),
    (captions::SOUND, local::play_sounds),
    (captions::ARENAS, local::tour_arenas),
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
            captions::introduce(caption, pace, terminal)?;
        }
        let lines = play(terminal.as_mut())?;
        reports.push(SceneReport { caption, lines });
    }
    if let Some(terminal) = &mut terminal {
        captions::introduce(captions::NETWORK, pace, terminal)?;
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

    let [ours, rivals] = net::with_link(HOST, port, |link| {
        let ours = match &mut terminal {
            Some(terminal) => race_on_screen(link, terminal)?,
            None => HiddenClient::join(link, tick)?.race()?,
        };
        // Stay connected until the second client has its result, or it may never get our last presses.
        match rivals_result.recv_timeout(RESULT_TIMEOUT) {
            Ok(rivals) => Ok([ours, rivals?]),
            Err(_) => Err(Stop::Failed("the second client never finished.".into())),
        }
    })?;
    if ours != rivals {
        let cause = "the two clients disagree about the race.";
        return Err(Stop::Failed(cause.into()));
    }
    Ok([ours, rivals])
}

/// The second client's thread. It sends its result, and then runs until the first client leaves.
fn run_rival(link: Link, tick: Duration, results: &Sender<Result<Race, Stop>>) -> Result<(), Stop> {
    let mut client = HiddenClient::join(link, tick)?;
    let race = client.race()?;
    let _ = results.send(Ok(race));
    // Leaving now would end the first client's game, perhaps before it has shown the result.
    while client.play_tick().is_ok() {}
    Ok(())
}

/// Plays one race just as `client race --autopilot` does, and returns its last state.
fn race_on_screen(link: Link, terminal: &mut Terminal) -> Result<Race, Stop> {
    let HiddenClient { link, peer, .. } = HiddenClient::join(link, TICK)?;
    let is_muted = true;
    let (mut speaker, mut no_recording) = (Speaker::start(is_muted), Recorder::default());
    let mut game = NetworkedGame::new(link, peer, &mut speaker, &mut no_recording);
    while game.ending.is_none() {
        game.play_frame(terminal)?;
        if let Some(race) = result_or_race_again(&mut game.peer) {
            for _ in 1..RESULT_FRAMES {
                game.play_frame(terminal)?;
            }
            return Ok(race);
        }
    }
    Err(Stop::Quietly)
}

/// The race's last state, once a ship has flown all its laps. On a busy machine, presses arrive late
/// and the autopilots can crash. Then they race again, as people do.
fn result_or_race_again(peer: &mut Peer) -> Option<Race> {
    let race = peer.result()?;
    if race.outcome == Some(Outcome::Crash) {
        peer.request_race();
        return None;
    }
    Some(race)
}

/// A client that shows nothing, and whose autopilot flies.
struct HiddenClient<'a> {
    link: Link<'a>,
    peer: Peer,
    tick: Duration,
}

impl<'a> HiddenClient<'a> {
    /// Waits for a seat, and asks for a race.
    fn join(mut link: Link<'a>, tick: Duration) -> Result<HiddenClient<'a>, NetError> {
        loop {
            if let Some(seat) = link.poll_seat()? {
                let peer = AUTOPILOT.peer(seat);
                return Ok(HiddenClient { link, peer, tick });
            }
            thread::sleep(tick);
        }
    }

    /// Waits for the next tick, and plays it.
    fn play_tick(&mut self) -> Result<(), NetError> {
        thread::sleep(self.tick);
        self.link.exchange_ticks(&mut self.peer, None).map(drop)
    }

    /// Plays until a race is finished, and returns its last state.
    fn race(&mut self) -> Result<Race, NetError> {
        loop {
            self.play_tick()?;
            if let Some(race) = result_or_race_again(&mut self.peer) {
                return Ok(race);
            }
        }
    }
}

/// A line about each ship.
fn report_laps(race: &Race) -> SceneReport {
    let mut lines = Vec::new();
    for seat in Seat::BOTH {
        let (ship, number) = (race.ships[seat], seat.number());
        let (laps, best) = (ship.laps, messages::lap_time(ship.best_lap));
        lines.push(format!("P{number}: {laps} laps, the best in {best} s"));
    }
    SceneReport {
        caption: captions::NETWORK,
        lines,
    }
}

/// A line about each client's last state.
fn report_agreement(ours: &Race, rivals: &Race) -> SceneReport {
    let mut lines = Vec::new();
    for (client, race) in [("One client", ours), ("The other", rivals)] {
        let (result, tick, checksum) = (messages::result(race), race.tick, race.checksum());
        lines.push(format!(
            "{client:10}  {result}  Tick {tick}, checksum {checksum:08x}"
        ));
    }
    lines.push(String::new());
    lines.push("A checksum is a number that is computed from the whole state of the race.".into());
    SceneReport {
        caption: captions::AGREEMENT,
        lines,
    }
}
