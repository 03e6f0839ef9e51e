//! The command lines of `race` and `client race`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::net::{DEFAULT_PORT, Link};
use super::options::{arena, built_in_ship, display, recorder, ships};
use super::picture::{Framebuffer, Scene, sprite_maker};
use super::play::{self, local, networked, playback, spin};
use super::replay::{self, Replay, gif};
use super::rules::{ARENAS, Race};
use super::terminal::Terminal;
use crate::common::args::Args;
use crate::common::program;
use crate::common::progress::Progress;
use crate::common::stop::Stop;
use crate::common::{console, sockets};

const HELP: &str = "\
Space Race. For two machines, see `server race --help` and `client race --help`.

Usage: race spin [--rpm N]               Spin a ship; a negative rate turns it left [30]
       race local [--autopilot 1|2|both] Race on one keyboard: W A S D, and the arrows
       race replay FILE                  Play a recorded race back
       race replay FILE --gif FILE       Save it as an animation, --width N pixels wide [850]
       race frame FILE                   Save the starting grid as .ppm or .png
       race sprites IMAGE DIR [--jpeg]   Make a ship from a PNG or JPEG whose nose points up

  --ship SHIP, --ship2 SHIP  dart, comet, wasp, or a DIR made by `race sprites`
  --arena NAME               classic, glacier or station
  --record FILE              Save the race for `race replay`
  --display VIEW             kitty or sixel (real pixels), cells or ascii [the best that works]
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
  --record FILE          Save the race for `race replay`
  --display VIEW         kitty or sixel (real pixels), cells or ascii [the best that works]
  --mute                 Start with the sound off
  --help, --version";

const MAX_RPM: f64 = 1000.0;

/// Runs `race` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("race", HELP, args, |mut args| {
        match args.command().as_deref() {
            Some("spin") => spin(args),
            Some("local") => race_locally(args),
            Some("replay") => replay(args),
            Some("frame") => frame(args),
            Some("sprites") => sprites(args),
            _ => Err(Stop::Usage(
                "start with spin, local, replay, frame or sprites".into(),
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
    let mut recorder = recorder(args)?;
    let ending = local::run(Terminal::open(display)?, setup, muted, &mut recorder);
    recorder.finish(ending)
}

/// `race replay`. With no terminal to play in, it prints the result.
fn replay(mut args: Args) -> Result<(), Stop> {
    let gif: Option<PathBuf> = args.value("--gif", "a file's name")?;
    let in_range = |text: &str| {
        text.parse()
            .ok()
            .filter(|width| (85..=Framebuffer::WIDTH).contains(width))
    };
    let width = args.parsed("--width", "a number from 85 to 850", in_range)?;
    let (display, muted) = (display(&mut args)?, args.flag("--mute"));
    let [file] = &args.into_words()?[..] else {
        return Err(Stop::Usage("name one replay".into()));
    };
    let replay = replay::read(Path::new(file)).map_err(Stop::Failed)?;
    match gif {
        Some(gif) => save_gif(&replay, width.unwrap_or(Framebuffer::WIDTH), &gif),
        None if width.is_some() => Err(Stop::Usage("--width goes with --gif".into())),
        None if Terminal::check().is_ok() => {
            playback::run(Terminal::open(display)?, &replay, muted)
        }
        None => console::print_line(play::result(&replay.last_state())),
    }
}

/// `race replay --gif`.
fn save_gif(replay: &Replay, width: i32, file: &Path) -> Result<(), Stop> {
    // This also keeps a slip of the fingers from writing over the replay.
    if !file
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("gif"))
    {
        return Err(Stop::Usage("--gif needs a name that ends in .gif".into()));
    }
    let mut progress = Progress::start();
    let report = move |done, all| progress.show(|| format!("Drawing frame {done} of {all}"));
    // Made whole before it is written, so that Ctrl-C leaves an older file as it was.
    gif::animate(replay, width, report)
        .and_then(|bytes| fs::write(file, bytes))
        .map_err(|error| Stop::Failed(format!("cannot save {}: {error}.", file.display())))?;
    console::print_line(format!("Saved {}.", file.display()))
}

/// `race frame`.
fn frame(mut args: Args) -> Result<(), Stop> {
    let (hangar, ships) = ships(&mut args)?;
    let mut scene = Scene::arena(&ARENAS[arena(&mut args)?]);
    let [file] = &args.into_words()?[..] else {
        return Err(Stop::Usage("name one file to save".into()));
    };
    scene.draw_race(&ships.map(|index| hangar[index].clone()), &Race::new());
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
    console::print_line(format!(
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
        is_exhibition: false,
    };
    let display = display(&mut args)?;
    let mut recorder = recorder(args)?;
    Terminal::check()?;
    let unreachable = |error| {
        Stop::Failed(format!(
            "{host}, port {port}: {error}. Is `server race` running?"
        ))
    };
    let socket = sockets::connect(&host, port).map_err(unreachable)?;
    let link = Link::open(&socket).map_err(Stop::Failed)?;
    let ending = networked::run(Terminal::open(display)?, link, &options, &mut recorder);
    recorder.finish(ending.map(drop))
}
