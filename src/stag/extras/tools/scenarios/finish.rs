//! Turns a play into a finished scenario.

use super::evidence::look_around;
use super::play::Play;
use super::scenario::{Group, WrittenScenario};
use crate::stag::command::normalise;
use crate::stag::extras::marker::Check;
use crate::stag::extras::marker::scenario::Purpose;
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
    play.purpose = Purpose::Control;
    if !expects_and_forbids(&play) && look_around(&mut play, "look").is_none() {
        // The set-up's checks must then count, or a player who never arrived could pass by seeing nothing.
        for request in &mut play.requests {
            if request.purpose == Purpose::Setup && !request.checks.is_empty() {
                request.purpose = Purpose::Control;
            }
        }
        let mut opening = Play::new(play.fair);
        opening.purpose = Purpose::Control;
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

/// Whether some check that counts expects something, and another forbids something.
fn expects_and_forbids(play: &Play) -> bool {
    let counted = play
        .requests
        .iter()
        .filter(|request| request.purpose != Purpose::Setup);
    let checks: Vec<_> = counted.flat_map(|request| &request.checks).collect();
    checks.iter().any(|check| !check.passes(""))
        && checks
            .iter()
            .any(|check| matches!(check, Check::LacksWord(_)))
}
