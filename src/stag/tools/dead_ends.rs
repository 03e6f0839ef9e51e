//! Finds the actions that can never run, and the locations that cannot be reached.

use std::collections::BTreeSet;

use super::action_commands;
use super::reachability::{Reachability, Scope};
use super::solve::GoalChecker;
use crate::stag::ids::{ActionId, EntityId};
use crate::stag::load::{LoadedWorld, Report};
use crate::stag::world::{Kind, Place, World};

/// Warns of actions that can never run, and of locations that cannot be reached. Returns how many of
/// them were too costly to decide.
pub fn check_reachability(
    loaded: &LoadedWorld,
    entities_report: &mut Report,
    actions_report: &mut Report,
) -> usize {
    let world = &loaded.world;
    let locations = world.locations().filter(|&id| id != World::STOREROOM);
    let Ok(reachability) = Reachability::from_start(loaded) else {
        return locations.count() + loaded.actions.ids().count();
    };
    let mut checker = GoalChecker::new(loaded);
    // Start with the last action. It usually needs the earlier ones, so its search performs them
    // too, and then they need no search of their own.
    for id in loaded.actions.ids().rev() {
        if let Some(reason) = why_never_runs(loaded, &reachability, &mut checker, id) {
            let message = format!("this action can never run: {reason}");
            actions_report.warn(loaded.positions.actions[&id], &message);
        }
    }
    for location in locations {
        if let Some(reason) = why_unreachable(&reachability, &mut checker, location) {
            let message = format!("`{:.40}` cannot be reached: {reason}", world[location].name);
            entities_report.warn(loaded.positions.entities[&location], &message);
        }
    }
    checker.undecided
}

/// Why an action can never run, or `None` if we find no reason. The quick tests come first.
fn why_never_runs(
    loaded: &LoadedWorld,
    reachability: &Reachability,
    checker: &mut GoalChecker,
    id: ActionId,
) -> Option<String> {
    let subjects = &loaded.actions[id].subjects;
    for &subject in subjects {
        if !reachability.can_reach(subject) {
            let name = &loaded.world[subject].name;
            return Some(format!("no player can ever get to `{name:.40}`"));
        }
    }
    let scopes = reachability.common_scopes(subjects);
    if scopes.is_empty() {
        return Some("its subjects are never in one place".to_string());
    }
    if let Some(reason) = why_never_chosen(loaded, id, &scopes) {
        return Some(reason);
    }
    if !checker.performed.contains(&id) && checker.proves_impossible(subjects) {
        let reason = "a lone player always loses one of its subjects on the way to the others";
        return Some(reason.to_string());
    }
    None
}

/// Why a location cannot be reached, or `None` if we find no reason.
fn why_unreachable(
    reachability: &Reachability,
    checker: &mut GoalChecker,
    location: EntityId,
) -> Option<&'static str> {
    if !reachability.can_reach(location) {
        return Some("no path from the start leads there, even after every action that can run");
    }
    let goal = BTreeSet::from([location]);
    if !checker.visited.contains(&location) && checker.proves_impossible(&goal) {
        return Some("a lone player always loses something that the way there needs");
    }
    None
}

/// Why no command can choose an action, or `None` if some command can. `scopes` is where it can run.
fn why_never_chosen(loaded: &LoadedWorld, id: ActionId, scopes: &[Scope]) -> Option<String> {
    // A command is always ambiguous if it also matches an action that can run whenever this one can.
    let can_always_run_too = |other: &ActionId| {
        let mut extra_subjects = loaded.actions[*other]
            .subjects
            .difference(&loaded.actions[id].subjects);
        extra_subjects.all(|&subject| is_always_available(loaded, subject, scopes))
    };
    let mut conflicting_action = None;
    for command in action_commands::full_commands(loaded, id) {
        match command.other_matches.into_iter().find(can_always_run_too) {
            Some(other) => conflicting_action = Some(other),
            // This command can choose the action.
            None => return None,
        }
    }
    let reason = match conflicting_action {
        Some(other) => format!(
            "no command of a trigger and subjects can tell it apart from the action on line {}",
            loaded.positions.actions[&other].line
        ),
        None => "the command made of a trigger and its subjects does not match it".to_string(),
    };
    Some(reason)
}

/// Whether `scopes` is a single location, and the entity is that location or can never leave it.
fn is_always_available(loaded: &LoadedWorld, entity: EntityId, scopes: &[Scope]) -> bool {
    let [Scope::At(location)] = *scopes else {
        return false;
    };
    match loaded.world[entity].kind {
        Kind::Location => entity == location,
        Kind::Artefact => false,
        Kind::Furniture | Kind::Character => {
            let starts_there = loaded.world.place_of(entity) == Some(Place::In(location));
            starts_there && !is_moved_by_an_action(loaded, entity)
        }
    }
}

/// Whether some action consumes or produces a thing.
fn is_moved_by_an_action(loaded: &LoadedWorld, thing: EntityId) -> bool {
    loaded.actions.with_entity(thing).iter().any(|&id| {
        let action = &loaded.actions[id];
        action.consumed.contains(&thing) || action.produced.contains(&thing)
    })
}
