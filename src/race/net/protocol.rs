//! The lines on the wire, which `docs/space-race.md` describes.

use std::time::Duration;

use crate::race::picture::{SHIP_NAMES, find_ship};
use crate::race::rules::{ARENAS, Press, find_arena};

pub const DEFAULT_PORT: u16 = 7777;
/// The version covers the rules, arenas and ships too, since both sides must compute the same race.
pub const VERSION: u32 = 1;
pub const MAX_LINE_BYTES: usize = 200;
/// Short enough that a lost connection is noticed within three seconds.
pub const SILENCE: Duration = Duration::from_secs(2);

/// What a player wants for a race, as places in `SHIP_NAMES` and `ARENAS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub ship: usize,
    pub arena: usize,
}

/// One line.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Each side's first line, with its version.
    Hello(u32),
    /// From the server: the other player is here, and you have this seat, 0 or 1.
    Seat(usize),
    /// From the server: it is hanging up, for this reason.
    Bye(String),
    /// Nothing to say, but still here.
    Ping,
    /// The sender is ready for the race with this number.
    Ready { race: u32, choice: Choice },
    /// The sender's press on one tick, and how many ticks they are ahead of what they have heard.
    Tick {
        race: u32,
        tick: u32,
        press: Option<Press>,
        lead: i32,
    },
    /// The checksum of the next whole second of confirmed state.
    Check { race: u32, sum: u32 },
}

impl Message {
    /// Writes the message as a line, with its ending.
    pub fn encode(&self) -> String {
        match self {
            Message::Hello(version) => format!("RACE {version}\n"),
            Message::Seat(seat) => format!("SEAT {}\n", seat + 1),
            Message::Bye(reason) => format!("BYE {reason}\n"),
            Message::Ping => "PING\n".to_string(),
            Message::Ready { race, choice } => format!(
                "READY {race} {} {}\n",
                SHIP_NAMES[choice.ship], ARENAS[choice.arena].name
            ),
            Message::Tick {
                race,
                tick,
                press,
                lead,
            } => {
                let letter = Press::letter(*press);
                format!("TICK {race} {tick} {letter} {lead}\n")
            }
            Message::Check { race, sum } => format!("CHECK {race} {sum}\n"),
        }
    }

    /// Reads a line, without its ending; `None` if it is no message.
    pub fn decode(line: &str) -> Option<Message> {
        let words: Vec<_> = line.split(' ').collect();
        Some(match words[..] {
            ["RACE", version] => Message::Hello(version.parse().ok()?),
            ["SEAT", "1"] => Message::Seat(0),
            ["SEAT", "2"] => Message::Seat(1),
            ["BYE", ..] => Message::Bye(words[1..].join(" ")),
            ["PING"] => Message::Ping,
            ["READY", race, ship, arena] => Message::Ready {
                race: race.parse().ok()?,
                choice: Choice {
                    ship: find_ship(ship)?,
                    arena: find_arena(arena)?,
                },
            },
            ["TICK", race, tick, letter, lead] => Message::Tick {
                race: race.parse().ok()?,
                tick: tick.parse().ok()?,
                press: Press::from_letter(letter)?,
                lead: lead.parse::<i8>().ok()?.into(),
            },
            ["CHECK", race, sum] => Message::Check {
                race: race.parse().ok()?,
                sum: sum.parse().ok()?,
            },
            _ => return None,
        })
    }
}
