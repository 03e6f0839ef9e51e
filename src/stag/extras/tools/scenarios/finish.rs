//! Turns a play into a finished scenario.

use super::evidence::look_around;
use super::play::Play;
use super::scenario::{Group, WrittenScenario};
use crate::stag::command::normalise;
use crate::stag::extras::marker::Check;
use crate::stag::world::World;

/// This replaces a rule whose wording happens to name something in the world.
const GENERAL_RULE: &str = "See what the assignment says about this topic.";

/// Finishes a scenario. If it uses an optional part of the assignment, it goes in that part's group.
/// Returns `None` if it cannot be given both something to expect and something to forbid.
pub fn finish(
    mut play: Play,
    group: Group,
    title: String,
    rule: &'static str,
) -> Option<WrittenScenario> {
    // Without both, a server could pass by saying nothing, or by saying everything. So add a `look`
    // at the end, or if that would show nothing, at the start.
    if !expects_and_forbids(&play) && look_around(&mut play, "look").is_none() {
        let mut opening = Play::new(play.fair);
        look_around(&mut opening, "look")?;
        play.requests.splice(0..0, opening.requests);
    }
    // Requests after the last check test nothing.
    while play.requests.last()?.checks.is_empty() {
        play.requests.pop();
    }
    let group = match (play.has_second_player, play.uses_health) {
        (true, true) => Group::BothExtensions,
        (true, false) => Group::Players,
        (false, true) => Group::Health,
        (false, false) => group,
    };
    // Students see the rule even when the world is secret, so it must name no entity. The storeroom
    // is no secret, because every world has one.
    let text = normalise(rule);
    let named = play.fair.loaded.vocabulary.tokenise(&text).entities;
    let is_safe = named.iter().all(|&entity| entity == World::STOREROOM);
    Some(WrittenScenario {
        group,
        title,
        rule: if is_safe { rule } else { GENERAL_RULE },
        requests: play.requests,
    })
}

/// Whether some check expects something, and some check forbids something.
fn expects_and_forbids(play: &Play) -> bool {
    let checks = || play.requests.iter().flat_map(|request| &request.checks);
    let forbids = |check: &Check| matches!(check, Check::LacksWord(_));
    checks().any(forbids) && !checks().all(forbids)
}
