//! The `stag` program's tools for people who write worlds: `check`, `solve`, `map` and `scenarios`.
//!
//! | Shared file | Answers |
//! |---|---|
//! | `reachability.rs` | What could a player ever get to? Every tool uses this, so read it first |
//! | `dead_ends/` | Which actions can never run, and which locations cannot be reached? |
//! | `action_commands.rs` | What could a player type to perform an action? |
//! | `queries.rs` | Small questions about a world or a game |

mod action_commands;
mod check;
mod dead_ends;
mod map;
mod queries;
mod reachability;
mod scenarios;
pub mod solve;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use super::marker;
use crate::common::args::Args;
use crate::common::stop::Stop;
use crate::common::{console, program};
use crate::stag::load::{self, LoadedWorld, SourceFile};

const HELP: &str = "\
Tools for text adventures. To play one, see `server stag --help`.

Usage: stag check ENTITIES ACTIONS [--course]   Report a world's problems
       stag solve ENTITIES ACTIONS --goal NAME  Print a walkthrough
       stag map ENTITIES ACTIONS                Print a map, for `| dot -Tsvg`
       stag scenarios ENTITIES ACTIONS DIR      Write scenarios for `stag mark`
       stag mark --java DIR                     Mark; see `stag mark --help`

`check` exits with 1 if it finds a problem. With --course, it also reports what
the course's Java parsers and the assignment's rules do not allow.

`solve` exits with 1 if there can be no walkthrough.
It gives up, with exit code 3, at either of these limits:
  --timeout-seconds N  Time to search [30]
  --max-mib N          Memory for the positions that it has tried [150]

  --help, --version";

/// The two files of a world.
struct WorldSources {
    entities: SourceFile,
    actions: SourceFile,
}

/// Runs `stag` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    if let Some((first, rest)) = args.split_first()
        && first == "mark"
    {
        return marker::run(rest);
    }
    program::run("stag", HELP, args, run_tool)
}

/// Runs the tool that the first argument names.
fn run_tool(mut args: Args) -> Result<(), Stop> {
    match args.command().as_deref() {
        Some("check") => check::run(args),
        Some("solve") => solve::run(args),
        Some("scenarios") => scenarios::run(args),
        Some("map") => map::run(args),
        _ => Err(Stop::Usage(
            "start with check, solve, map, scenarios or mark".into(),
        )),
    }
}

/// Reads the two files whose names are left on the command line.
fn read_sources(args: Args) -> Result<WorldSources, Stop> {
    match &args.into_words()?[..] {
        [entities, actions] => Ok(WorldSources {
            entities: SourceFile::read(Path::new(entities)),
            actions: SourceFile::read(Path::new(actions)),
        }),
        _ => Err(Stop::Usage(
            "name an entities file and an actions file".into(),
        )),
    }
}

/// Loads a world, and prints its warnings. If it has errors, `stop` chooses the exit code.
fn load_and_warn(sources: &WorldSources, stop: fn(String) -> Stop) -> Result<LoadedWorld, Stop> {
    let loaded = load::load(&sources.entities, &sources.actions)
        .map_err(|error| stop(error.full_message()))?;
    for warning in &loaded.warnings {
        console::warn(warning.to_string());
    }
    Ok(loaded)
}
