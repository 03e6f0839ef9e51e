//! The `stag` program's tools for those who write worlds: `check`, `solve` and `map`.
//! All three build on `outlook.rs`, so read that first.

mod check;
mod map;
mod outlook;
mod phrasing;
mod solve;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use super::load::{self, Loaded, Source};
use super::marker;
use crate::common::args::Args;
use crate::common::console;
use crate::common::program;
use crate::common::stop::Stop;

const HELP: &str = "\
Tools for text adventures. To play one, see `server stag --help`.

Usage: stag check ENTITIES ACTIONS              Report a world's problems; exit 1 if it has any
       stag solve ENTITIES ACTIONS --goal NAME  Print a walkthrough; exit 1 if there can be none
       stag map ENTITIES ACTIONS                Print a map, for `| dot -Tsvg > map.svg`
       stag mark --launch 'COMMAND'             Mark a server; see `stag mark --help`

`solve` gives up, with exit code 3, at either of these limits:
  --timeout-seconds N  Time to search [30]
  --max-mib N          Memory for the positions that it has tried [150]

  --help, --version";

/// Runs `stag` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    if let Some((first, rest)) = args.split_first()
        && first == "mark"
    {
        return marker::run(rest);
    }
    program::run("stag", HELP, args, |mut args| {
        match args.command().as_deref() {
            Some("check") => check::run(&sources(args)?),
            Some("solve") => solve::run(args),
            Some("map") => map::run(&playable(&sources(args)?).map_err(Stop::Failed)?),
            _ => Err(Stop::Usage("start with check, solve, map or mark".into())),
        }
    })
}

/// Reads the two files that remain on the command line.
fn sources(args: Args) -> Result<[Source; 2], Stop> {
    match &args.into_words()?[..] {
        [entities, actions] => Ok([entities, actions].map(|name| Source::file(Path::new(name)))),
        _ => Err(Stop::Usage(
            "name an entities file and an actions file".into(),
        )),
    }
}

/// Loads a world and passes on its warnings, or says why it cannot be played.
fn playable([entities, actions]: &[Source; 2]) -> Result<Loaded, String> {
    let loaded = load::load(entities, actions)
        .map_err(|problems| format!("this world cannot be played.\n{problems}"))?;
    for warning in &loaded.warnings {
        console::warn(warning.to_string());
    }
    Ok(loaded)
}
