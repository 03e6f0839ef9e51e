//! The options that several of the race's commands share.

use std::path::Path;

use super::picture::{SHIP_NAMES, ShipImages, distinct, find_ship};
use super::replay::Recorder;
use super::rules::find_arena;
use super::terminal::Display;
use crate::common::args::Args;
use crate::common::stop::Stop;

/// Takes `--ship` and `--ship2`. Returns every ship on offer, and each seat's place among them.
pub fn ships(args: &mut Args) -> Result<(Vec<ShipImages>, [usize; 2]), Stop> {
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
    Ok((hangar, distinct(chosen)))
}

/// The place of one of our own ships, named in any case.
pub fn built_in_ship(name: &str) -> Option<usize> {
    find_ship(&name.to_lowercase())
}

/// Takes `--arena`.
pub fn arena(args: &mut Args) -> Result<usize, Stop> {
    let find = |name: &str| find_arena(&name.to_lowercase());
    Ok(args
        .parsed("--arena", "classic, glacier or station", find)?
        .unwrap_or(0))
}

/// Takes `--display`.
pub fn display(args: &mut Args) -> Result<Option<Display>, Stop> {
    args.value("--display", "kitty, sixel, cells or ascii")
}

/// Takes `--record`, and refuses whatever is then left.
pub fn recorder(mut args: Args) -> Result<Recorder, Stop> {
    let file = args.value("--record", "a file's name")?;
    args.finish()?;
    Recorder::new(file)
}
