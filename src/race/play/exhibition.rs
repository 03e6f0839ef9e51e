//! Two autopilots race through a server, each as a client of its own, for the demonstration.

use std::net::TcpStream;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::cockpit::result;
use super::networked::{self, Options};
use super::panel::seconds;
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::race::net::{Choice, Link, Message, Peer};
use crate::race::replay::Recorder;
use crate::race::rules::Race;
use crate::race::terminal::{TICK, Terminal};

const ARENA: usize = 1;
/// With nobody watching, the race need not keep time.
const UNWATCHED_TICK: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_secs(10);

/// Runs the race, on the terminal if there is one, and reports what each client made of it.
pub fn exhibit(port: u16) -> Result<Vec<String>, Stop> {
    let is_watched = Terminal::check().is_ok();
    let tick = if is_watched { TICK } else { UNWATCHED_TICK };
    let connect = move || sockets::connect("localhost", port).map_err(|error| error.to_string());
    let (sender, rivals_ending) = mpsc::channel();
    // The rival stays connected after its result, so that we hear all that it sent.
    thread::spawn(move || {
        let tell = |race| sender.send(Ok(race)).is_ok();
        let _ = sender.send(connect().and_then(|socket| fly_unseen(&socket, tick, tell)));
    });

    let socket = connect().map_err(Stop::Failed)?;
    let ours = if is_watched {
        let options = Options {
            ship: None,
            arena: ARENA,
            autopilot: true,
            muted: true,
            is_exhibition: true,
        };
        let terminal = Terminal::open(None)?;
        networked::run(
            terminal,
            Link::open(&socket).map_err(Stop::Failed)?,
            &options,
            &mut Recorder::default(),
        )?
    } else {
        fly_unseen(&socket, tick, |_| false).map_err(Stop::Failed)?
    };
    let theirs = rivals_ending
        .recv_timeout(PATIENCE)
        .unwrap_or(Err("the second client never finished.".into()));
    let theirs = theirs.map_err(Stop::Failed)?;
    if ours != theirs {
        return Err(Stop::Failed(
            "the two clients disagree about the race.".into(),
        ));
    }
    let mut lines = Vec::new();
    for (ship, number) in ours.ships.iter().zip(1..) {
        let best = ship.best_lap.map_or("-".to_string(), seconds);
        lines.push(format!(
            "P{number}: {} laps, the best in {best} s",
            ship.laps
        ));
    }
    for (race, client) in [(ours, "One client"), (theirs, "The other")] {
        lines.push(format!(
            "{client:10}  {}  Tick {}, checksum {:08x}",
            result(&race),
            race.tick,
            race.checksum()
        ));
    }
    Ok(lines)
}

/// A client with no screen. Once it has a result, it stays for as long as `stays` says so.
fn fly_unseen(
    socket: &TcpStream,
    tick: Duration,
    stays: impl Fn(Race) -> bool,
) -> Result<Race, String> {
    let (mut link, mut peer) = (Link::open(socket)?, None::<Peer>);
    loop {
        thread::sleep(tick);
        for message in link.poll()? {
            match (&mut peer, message) {
                (Some(peer), message) => peer.hear(message)?,
                (None, Message::Seat(seat)) => peer
                    .insert(Peer::new(
                        seat,
                        Choice {
                            ship: seat,
                            arena: ARENA,
                        },
                    ))
                    .get_ready(),
                (None, _) => return Err("the server sent a race before a seat.".into()),
            }
        }
        let Some(peer) = &mut peer else {
            link.send(&[]);
            continue;
        };
        peer.tick(peer.autopilot_press());
        link.send(&std::mem::take(&mut peer.outbox));
        if let Some(race) = peer.result()
            && !stays(race)
        {
            return Ok(race);
        }
    }
}
