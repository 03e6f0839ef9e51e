//! `stag solve`: searches for a walkthrough, trims it, and replays it before printing it.

mod explorer;
mod harmless;
mod moves;
mod play;
mod routes;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::outlook::TooIntricate;
use crate::common::args::Args;
use crate::common::console;
use crate::common::progress::Progress;
use crate::common::stop::Stop;
use crate::stag::GameServer;
use crate::stag::command::normalise;
use crate::stag::load::Loaded;
use crate::stag::world::EntityId;
pub use explorer::Explorer;
use play::{Goal, Play, Step, Strategy};
use search::{Effort, Failure, search};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const DEFAULT_MIB: usize = 150;

/// Runs the tool with the arguments after `solve`.
pub fn run(mut args: Args) -> Result<(), Stop> {
    let name: String = args
        .value("--goal", "an entity's name")?
        .ok_or(Stop::Usage("say what to reach with --goal NAME".into()))?;
    let timeout = args
        .seconds("--timeout-seconds")?
        .unwrap_or(DEFAULT_TIMEOUT);
    let max_mib = args
        .value("--max-mib", "a whole number")?
        .unwrap_or(DEFAULT_MIB);
    let loaded = super::playable(&super::sources(args)?).map_err(Stop::CouldNotRun)?;
    let unknown = || Stop::CouldNotRun(format!("`{name}` is not in the entities file."));
    let target = loaded
        .vocabulary
        .entity(&normalise(&name))
        .ok_or_else(unknown)?;

    let (deadline, mut progress) = (Instant::now() + timeout, Progress::start());
    let solved = solve(&loaded, target, &mut |effort| {
        progress.show(|| {
            format!(
                "Searching: {} positions, {} MiB",
                effort.positions,
                effort.bytes >> 20
            )
        });
        Instant::now() < deadline && effort.bytes >> 20 < max_mib
    });
    drop(progress);
    match solved {
        Ok(commands) if replays(loaded, &commands, target) => console::print_lines(commands),
        Ok(_) => Err(Stop::CouldNotRun(
            "the walkthrough failed its replay. This is a fault in `stag solve`.".into(),
        )),
        Err(Failure::Impossible) => Err(Stop::Failed(format!(
            "impossible: no commands take a lone player to `{name}`. `stag check` may say why."
        ))),
        Err(Failure::TooIntricate) => Err(Stop::GaveUp(format!("gave up: {TooIntricate}"))),
        Err(Failure::Limit) => {
            let limit = if Instant::now() < deadline {
                format!("--max-mib {max_mib}")
            } else {
                format!("--timeout-seconds {}", timeout.as_secs_f64())
            };
            Err(Stop::GaveUp(format!(
                "gave up at the limit of {limit}. There may still be a way."
            )))
        }
    }
}

/// Finds the commands that reach an entity, for as long as `may_go_on` agrees.
fn solve(
    loaded: &Loaded,
    target: EntityId,
    may_go_on: &mut dyn FnMut(Effort) -> bool,
) -> Result<Vec<String>, Failure> {
    let (mut play, goal) = (Play::new(loaded), BTreeSet::from([target]));
    // If even lenient play cannot reach the goal, that is far quicker to prove.
    search(&mut play, Strategy::Lenient, &goal, may_go_on)?;
    let steps = match search(&mut play, Strategy::Hoarding, &goal, may_go_on) {
        // Hoarding misses a way that needs something left behind.
        Err(Failure::Impossible) => search(&mut play, Strategy::Thorough, &goal, may_go_on)?,
        found => found?,
    };
    let steps = trim(&mut play, steps, &goal, may_go_on);
    play.restart();
    play.take_all(&steps);
    Ok(play.typed)
}

/// Leaves out each step that the rest can do without, from the last to the first.
fn trim(
    play: &mut Play,
    mut steps: Vec<Step>,
    goal: &Goal,
    may_go_on: &mut dyn FnMut(Effort) -> bool,
) -> Vec<Step> {
    play.restart();
    let (mut before, mut effort) = (Vec::new(), Effort::default());
    for &step in &steps {
        let state = play.save();
        effort.count(state.bytes());
        before.push(state);
        if !may_go_on(effort) {
            return steps;
        }
        play.take(step);
    }
    while let Some(state) = before.pop()
        && may_go_on(effort)
    {
        play.restore(&state);
        if play.take_all(&steps[before.len() + 1..]).is_some() && play.has_reached(goal) {
            steps.remove(before.len());
        }
    }
    steps
}

/// Whether the commands, sent to a fresh `GameServer` as a player would send them, reach the entity.
fn replays(loaded: Loaded, commands: &[String], target: EntityId) -> bool {
    let mut server = GameServer::start(loaded);
    for command in commands {
        server.handle_command(&format!("{}: {command}", play::NAME));
    }
    let player = server.game.players.find_or_add(play::NAME);
    player.is_ok_and(|player| play::has(&server.game, player, target))
}
