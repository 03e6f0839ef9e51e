//! Part 3: one player here and one elsewhere, with part 2's rules, picture and controls.

use super::cockpit::{Cockpit, announcement};
use super::local::AUTOPILOT;
use super::menu::{Item, step};
use super::stage::{Captions, Stage};
use crate::common::stop::Stop;
use crate::race::net::{Choice, Link, Message, Peer};
use crate::race::picture::{SHIP_NAMES, ShipImages};
use crate::race::replay::Recorder;
use crate::race::rules::{ARENAS, Race};
use crate::race::terminal::Terminal;

const RESULT_TICKS: u32 = 90;
const RIVAL: &[&str] = &["The other", "player"];
const MY_KEYS: &[&str] = &["You: WASD", "or arrows"];

/// What the command line asked for.
pub struct Options {
    /// Without one, each seat has a different ship.
    pub ship: Option<usize>,
    pub arena: usize,
    pub autopilot: bool,
    pub muted: bool,
    /// The rival is an autopilot too, and the client leaves a moment after the first result.
    pub is_exhibition: bool,
}

impl Options {
    /// What the panel says about who flies our ship, or the other.
    fn pilot(&self, is_ours: bool) -> &'static [&'static str] {
        match is_ours {
            true if self.autopilot => AUTOPILOT,
            true => MY_KEYS,
            false if self.is_exhibition => AUTOPILOT,
            false => RIVAL,
        }
    }
}

/// Races until either player leaves. The other player is not paused by this one's menu.
pub fn run(
    mut terminal: Terminal,
    mut link: Link,
    options: &Options,
    recorder: &mut Recorder,
) -> Result<Race, Stop> {
    let (seat, mut heard) = wait_for_seat(&mut terminal, &mut link, options)?;
    let mut peer = Peer::new(
        seat,
        Choice {
            ship: options.ship.unwrap_or(seat),
            arena: options.arena,
        },
    );
    let mut cockpit = Cockpit::new(terminal, vec![seat], options.muted);
    let pilots = [0, 1].map(|shown| options.pilot(shown == seat));
    if options.autopilot {
        peer.get_ready();
    } else {
        cockpit.open_menu(false);
    }
    let (mut staged, mut stage) = (line_up(&peer), stage_for(line_up(&peer)));
    let (mut first_result, mut ticks_since_result) = (None, 0);
    loop {
        let keys = cockpit.terminal.tick()?;
        heard.extend(link.poll().map_err(Stop::Failed)?);
        let number = peer.number;
        for message in heard.drain(..) {
            peer.hear(message)
                .map_err(|why| Stop::Failed(why.to_string()))?;
        }
        if peer.number != number {
            cockpit.menu = None;
        }
        let is_racing = peer.race.is_some() && peer.result().is_none();
        for (item, by) in cockpit.take_keys(keys, is_racing)? {
            match item {
                Item::Ship(_) => peer.choice.ship = step(peer.choice.ship, by, SHIP_NAMES.len()),
                Item::Arena => peer.choice.arena = step(peer.choice.arena, by, ARENAS.len()),
                _ => peer.get_ready(),
            }
        }
        fly(&mut peer, &mut cockpit, options.autopilot);
        link.send(&std::mem::take(&mut peer.outbox));

        if staged != line_up(&peer) {
            (staged, stage) = (line_up(&peer), stage_for(line_up(&peer)));
        }
        if let Some(race) = &mut peer.race {
            if peer.number != number {
                recorder.begin(race.course.arena, &stage.ships);
            }
            for (presses, state) in race.unrecorded.drain(..) {
                recorder.note(presses, &state);
            }
        }
        show(&peer, &mut cockpit, &mut stage, pilots);
        first_result = first_result.or(peer.result());
        if let Some(race) = first_result.filter(|_| options.is_exhibition) {
            ticks_since_result += 1;
            if ticks_since_result == RESULT_TICKS {
                return Ok(race);
            }
        }
    }
}

/// Shows the arena until another player connects. Returns our seat, and whatever came after it.
fn wait_for_seat(
    terminal: &mut Terminal,
    link: &mut Link,
    options: &Options,
) -> Result<(usize, Vec<Message>), Stop> {
    let mut stage = stage_for((options.arena, [options.ship.unwrap_or(0), 1]));
    let notice = vec!["Waiting for another player to connect...".to_string()];
    let captions = Captions {
        pilots: [&[]; 2],
        notice,
        footer: "Q quit",
    };
    loop {
        terminal.tick()?;
        link.send(&[]);
        match &link.poll().map_err(Stop::Failed)?[..] {
            [] => stage.show(&Race::new(), &captions, terminal),
            [Message::Seat(seat), rest @ ..] => return Ok((*seat, rest.to_vec())),
            _ => {
                return Err(Stop::Failed(
                    "the server sent a race before a seat.".to_string(),
                ));
            }
        }
    }
}

/// Plays one tick with the next key press, which stays queued if the tick has to wait.
fn fly(peer: &mut Peer, cockpit: &mut Cockpit, on_autopilot: bool) {
    let press = if on_autopilot {
        peer.autopilot_press()
    } else {
        cockpit.presses[0].front().copied()
    };
    if peer.tick(press) {
        cockpit.presses[0].pop_front();
    }
}

/// Draws the predicted race, but announces and sounds only what is confirmed.
fn show(peer: &Peer, cockpit: &mut Cockpit, stage: &mut Stage, pilots: [&[&str]; 2]) {
    let (confirmed, predicted) = match &peer.race {
        Some(race) => (race.confirmed, race.predicted()),
        None => (Race::new(), Race::new()),
    };
    let is_stalled = peer.race.as_ref().is_some_and(|race| race.is_stalled());
    let notice = if peer.is_ready() || is_stalled {
        vec!["Waiting for the other player...".to_string()]
    } else {
        announcement(if predicted.outcome.is_none() {
            &predicted
        } else {
            &confirmed
        })
    };
    cockpit.listen_to(&confirmed);
    cockpit.show(stage, &predicted, pilots, notice, |item| match item {
        Item::Ship(_) => SHIP_NAMES[peer.choice.ship],
        _ if peer.seat == 1 && peer.number == 0 => "P1's choice",
        _ => ARENAS[peer.choice.arena].name,
    });
}

/// The arena and ships to show: those of the race or, before the first, this player's choice.
fn line_up(peer: &Peer) -> (usize, [usize; 2]) {
    if peer.race.is_some() {
        return (peer.chosen[0].arena, peer.chosen.map(|choice| choice.ship));
    }
    let mut ships = [0, 1];
    ships[peer.seat] = peer.choice.ship;
    (peer.choice.arena, ships)
}

/// Paints a line-up.
fn stage_for((arena, ships): (usize, [usize; 2])) -> Stage {
    Stage::new(&ARENAS[arena], ships.map(ShipImages::built_in))
}
