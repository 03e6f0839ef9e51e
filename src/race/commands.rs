//! The command lines of `race` and `client race`.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use super::net::{DEFAULT_PORT, Link};
use super::picture::{SHIP_NAMES, Scene, ShipImages, sprite_maker};
use super::play::{local, networked, spin};
use super::rules::{ARENAS, Race};
use super::terminal::{Display, Terminal};
use crate::common::args::Args;
use crate::common::program::{self, Stop};
use crate::common::{console, lines};

const HELP: &str = "\
Space Race. For two machines, see `server race --help` and `client race --help`.

Usage: race spin [--rpm N]               Spin a ship; a negative rate turns it left [30]
       race local [--autopilot 1|2|both] Race on one keyboard: W A S D, and the arrows
       race frame FILE                   Save the starting grid as .ppm or .png
       race sprites IMAGE DIR [--jpeg]   Make a ship from a PNG or JPEG whose nose points up

  --ship SHIP, --ship2 SHIP  dart, comet, wasp, or a DIR made by `race sprites`
  --arena NAME               classic, glacier or station
  --display cells|ascii      Coloured blocks, or plain characters [the best that suits]
  --mute                     Start with the sound off
  --help, --version";

const CLIENT_HELP: &str = "\
Plays Space Race against someone else. Start `server race` first.

Usage: client race [OPTIONS]

  --host H               The server's name or address [localhost]
  --port N               Its port [7777]
  --ship NAME            dart, comet or wasp
  --arena NAME           classic, glacier or station; player 1 chooses the first
  --autopilot            Let the autopilot fly, and be ready at once
  --display cells|ascii  Coloured blocks, or plain characters [the best that suits]
  --mute                 Start with the sound off
  --help, --version";

const MAX_RPM: f64 = 1000.0;

/// Runs `race` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("race", HELP, args, |mut args| {
        match args.command().as_deref() {
            Some("spin") => spin(args),
            Some("local") => race_locally(args),
            Some("frame") => frame(args),
            Some("sprites") => sprites(args),
            _ => Err(Stop::Usage(
                "start with spin, local, frame or sprites".into(),
            )),
        }
    })
}

/// Runs the client with the command-line arguments after `race`, until either player leaves.
pub fn run_client(args: &[OsString]) -> ExitCode {
    program::run("client race", CLIENT_HELP, args, race_over_network)
}

/// `race spin`.
fn spin(mut args: Args) -> Result<(), Stop> {
    let in_range = |text: &str| text.parse().ok().filter(|rpm: &f64| rpm.abs() <= MAX_RPM);
    let rpm = args.parsed("--rpm", "a number from -1000 to 1000", in_range)?;
    let (hangar, [ship, _]) = ships(&mut args)?;
    let display = display(&mut args)?;
    args.finish()?;
    spin::run(Terminal::open(display)?, &hangar[ship], rpm.unwrap_or(30.0))
}

/// `race local`.
fn race_locally(mut args: Args) -> Result<(), Stop> {
    let autopilots = args.parsed("--autopilot", "1, 2 or both", |text| match text {
        "1" | "2" | "both" => Some([text != "2", text != "1"]),
        _ => None,
    })?;
    let (hangar, ships) = ships(&mut args)?;
    let setup = local::Setup {
        hangar,
        ships,
        arena: arena(&mut args)?,
        autopilots: autopilots.unwrap_or_default(),
    };
    let (display, muted) = (display(&mut args)?, args.flag("--mute"));
    args.finish()?;
    local::run(Terminal::open(display)?, setup, muted)
}

/// `race frame`.
fn frame(mut args: Args) -> Result<(), Stop> {
    let (hangar, ships) = ships(&mut args)?;
    let mut scene = Scene::arena(&ARENAS[arena(&mut args)?]);
    let [file] = &args.into_words()?[..] else {
        return Err(Stop::Usage("name one file to save".into()));
    };
    let on_grid = ships.into_iter().zip(Race::new().ships);
    scene.draw(on_grid.map(|(index, ship)| (&hangar[index], ship.centre(), ship.heading)));
    scene
        .frame
        .save(Path::new(file))
        .map_err(|error| Stop::Failed(format!("cannot save {file}: {error}.")))
}

/// `race sprites`.
fn sprites(mut args: Args) -> Result<(), Stop> {
    let jpeg = args.flag("--jpeg");
    let [image, folder] = &args.into_words()?[..] else {
        return Err(Stop::Usage(
            "name an image, and a folder for its sixteen views".into(),
        ));
    };
    sprite_maker::write_set(Path::new(image), Path::new(folder), jpeg).map_err(Stop::Failed)?;
    console::say(format!(
        "Made 16 images in {folder}. Fly them with `--ship {folder}`."
    ))
}

/// `client race`.
fn race_over_network(mut args: Args) -> Result<(), Stop> {
    let (host, port) = (args.host()?, args.port(DEFAULT_PORT)?);
    let options = networked::Options {
        ship: args.parsed(
            "--ship",
            "dart, comet or wasp, which both machines have",
            built_in_ship,
        )?,
        arena: arena(&mut args)?,
        autopilot: args.flag("--autopilot"),
        muted: args.flag("--mute"),
    };
    let display = display(&mut args)?;
    args.finish()?;
    Terminal::check()?;
    let unreachable = |error| {
        Stop::Failed(format!(
            "{host}, port {port}: {error}. Is `server race` running?"
        ))
    };
    let socket = lines::connect(&host, port).map_err(unreachable)?;
    let link = Link::open(&socket).map_err(Stop::Failed)?;
    networked::run(Terminal::open(display)?, link, &options)
}

/// Takes `--ship` and `--ship2`. Returns every ship on offer, and each seat's place among them.
fn ships(args: &mut Args) -> Result<(Vec<ShipImages>, [usize; 2]), Stop> {
    let mut hangar: Vec<_> = (0..SHIP_NAMES.len()).map(ShipImages::built_in).collect();
    let mut chosen = [0, 1];
    for (seat, option) in ["--ship", "--ship2"].into_iter().enumerate() {
        let Some(name) = args.value::<String>(option, "a ship's name or folder")? else {
            continue;
        };
        chosen[seat] = built_in_ship(&name).unwrap_or(hangar.len());
        if chosen[seat] == hangar.len() {
            hangar.push(ShipImages::load(Path::new(&name)).map_err(Stop::Failed)?);
        }
    }
    // The players must be able to tell their ships apart.
    if chosen[0] == chosen[1] {
        chosen[1] = (chosen[0] + 1) % SHIP_NAMES.len();
    }
    Ok((hangar, chosen))
}

/// The place of one of our own ships.
fn built_in_ship(name: &str) -> Option<usize> {
    SHIP_NAMES
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
}

/// Takes `--arena`.
fn arena(args: &mut Args) -> Result<usize, Stop> {
    let find = |name: &str| {
        ARENAS
            .iter()
            .position(|arena| arena.name.eq_ignore_ascii_case(name))
    };
    Ok(args
        .parsed("--arena", "classic, glacier or station", find)?
        .unwrap_or(0))
}

/// Takes `--display`.
fn display(args: &mut Args) -> Result<Option<Display>, Stop> {
    args.value("--display", "cells or ascii")
}
