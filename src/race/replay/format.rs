//! The replay file, which `docs/space-race.md` describes.

use std::fmt::Write;
use std::path::Path;

use super::{MAX_TICKS, Replay};
use crate::common::text_file;
use crate::race::picture::{ShipImages, find_ship};
use crate::race::rules::{ARENAS, Press, find_arena};

const HEADING: &str = "space-race replay";
/// The version covers the rules, the arenas and the built-in ships too.
const VERSION: u32 = 1;
const CUT_OFF: &str = "it is cut off: it does not finish with a whole `end` line";
const CHECKSUM_DIGITS: usize = 8;

/// A replay as the text of its file.
pub fn encode(replay: &Replay) -> String {
    let mut text = format!("{HEADING} {VERSION}\narena {}\n", replay.arena.name);
    for ship in &replay.ships {
        text += &format!("ship {}", ship.name);
        // Anyone can play the file back, without the folder that the ship came from.
        if find_ship(&ship.name).is_none() {
            text.push(' ');
            text.extend(ship.to_sheet().iter().map(|byte| format!("{byte:02x}")));
        }
        text.push('\n');
    }
    for (tick, presses) in replay
        .presses
        .iter()
        .enumerate()
        .filter(|(_, presses)| **presses != [None; 2])
    {
        let [first, second] = presses.map(Press::letter);
        let _ = writeln!(text, "{tick} {first} {second}");
    }
    let checksum = replay.last_state().checksum();
    text + &format!(
        "end {} {checksum:0CHECKSUM_DIGITS$x}\n",
        replay.presses.len()
    )
}

/// Reads a file, or says why it cannot be played.
pub fn read(path: &Path) -> Result<Replay, String> {
    let text = text_file::read(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::InvalidData => {
            "it is not a Space Race replay, which is UTF-8 text".to_string()
        }
        _ => error.to_string(),
    });
    text.and_then(|text| decode(&text))
        .map_err(|cause| format!("cannot replay {}: {cause}.", path.display()))
}

/// Reads a file's text, and runs the race to be sure that it ends as it did.
pub fn decode(text: &str) -> Result<Replay, String> {
    let text = text.trim_end();
    let numbered = (1..).zip(text.lines().map(str::trim));
    let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    check_version(lines.next().map_or("", |(_, line)| line))?;
    let mut from_the_end = lines.clone().skip_while(|(_, line)| end(line).is_none());
    let (ticks, checksum) = from_the_end
        .next()
        .and_then(|(_, line)| end(line))
        .ok_or(CUT_OFF)?;
    if let Some((number, _)) = from_the_end.next() {
        return Err(format!("line {number} comes after the `end` line"));
    }
    if ticks > MAX_TICKS {
        return Err("it is longer than the limit of an hour".to_string());
    }

    let (number, line) = lines.next().unwrap_or_default();
    let arena = match words(line)[..] {
        ["arena", name] => find_arena(name).map(|index| &ARENAS[index]),
        _ => None,
    };
    let arena = arena.ok_or(format!(
        "line {number} should be `arena` and classic, glacier or station"
    ))?;
    let mut next_ship = || {
        let (number, line) = lines.next().unwrap_or_default();
        ship(line).ok_or(format!(
            "line {number} should be `ship` and dart, comet, wasp or a custom one's images"
        ))
    };
    let ships = [next_ship()?, next_ship()?];

    let mut presses = Vec::new();
    let mut lines = lines.peekable();
    while let Some((number, line)) = lines.next().filter(|_| lines.peek().is_some()) {
        let parsed = match words(line)[..] {
            [tick, first, second] => tick
                .parse()
                .ok()
                .zip(Press::from_letter(first).zip(Press::from_letter(second))),
            _ => None,
        };
        let (tick, (first, second)) = parsed
            .ok_or_else(|| format!("line {number} should be a tick and two of L, R, F, S and -"))?;
        if !(presses.len()..ticks).contains(&tick) {
            return Err(format!("the tick on line {number} is out of order"));
        }
        presses.resize(tick, [None; 2]);
        presses.push([first, second]);
    }
    presses.resize(ticks, [None; 2]);
    let replay = Replay {
        arena,
        ships,
        presses,
    };
    if replay.last_state().checksum() != checksum {
        return Err(
            "its key presses do not lead to the end that it records, so it has been changed"
                .to_string(),
        );
    }
    Ok(replay)
}

/// Checks that the first line is ours, and of a version that we know.
fn check_version(line: &str) -> Result<(), String> {
    match line
        .strip_prefix(HEADING)
        .and_then(|rest| rest.trim().parse::<u32>().ok())
    {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(format!(
            "it is in format {newer}, from a newer release. This one reads format {VERSION}"
        )),
        _ if line.is_empty() => Err("it is empty".to_string()),
        _ if HEADING.starts_with(line) => Err(CUT_OFF.to_string()),
        _ => Err(format!(
            "it is not a Space Race replay, which starts with `{HEADING} {VERSION}`"
        )),
    }
}

/// The ticks and the checksum on an `end` line.
fn end(line: &str) -> Option<(usize, u32)> {
    match words(line)[..] {
        ["end", ticks, sum] if sum.len() == CHECKSUM_DIGITS => {
            Some((ticks.parse().ok()?, u32::from_str_radix(sum, 16).ok()?))
        }
        _ => None,
    }
}

/// The ship on a `ship` line.
fn ship(line: &str) -> Option<ShipImages> {
    match words(line)[..] {
        ["ship", name] => find_ship(name).map(ShipImages::built_in),
        ["ship", "custom", hex] => {
            let byte = |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
            ShipImages::from_sheet(
                &hex.as_bytes()
                    .chunks(2)
                    .map(byte)
                    .collect::<Option<Vec<_>>>()?,
            )
        }
        _ => None,
    }
}

/// A line's words, up to one more than any line should have.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().take(4).collect()
}
