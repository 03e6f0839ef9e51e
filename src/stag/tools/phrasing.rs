//! Finds the words that ask for an action, by trying them on the engine's own interpreter.

use crate::stag::action::ActionId;
use crate::stag::command::normalise;
use crate::stag::interpreter::{Intent, interpret};
use crate::stag::load::Loaded;
use crate::stag::replies::full_command;

/// Every choice of names is tried for an action that lists up to this many entities.
const MAX_NAMES: usize = 10;

/// A command that matches an action.
pub struct Phrasing {
    pub command: String,
    /// The other actions that it matches. It is ambiguous while any of them can be performed.
    pub rivals: Vec<ActionId>,
}

/// What the engine would take a command to mean.
pub fn intent(loaded: &Loaded, command: &str) -> Option<Intent> {
    interpret(
        &loaded.vocabulary.read(&normalise(command)),
        &loaded.actions,
    )
    .ok()
}

/// The commands that any server must understand: a trigger, and all the subjects.
pub fn plain(loaded: &Loaded, id: ActionId) -> Vec<Phrasing> {
    let action = &loaded.actions[id];
    let mut triggers: Vec<_> = action.triggers.iter().collect();
    triggers.sort_by_key(|&trigger| trigger != loaded.positions.first_trigger(id));
    let commands = triggers
        .into_iter()
        .map(|trigger| full_command(&loaded.world, trigger, action));
    commands
        .filter_map(|command| attempt(loaded, id, command))
        .collect()
}

/// The plain commands and, if they all have rivals, each trigger with each choice of listed names.
pub fn all(loaded: &Loaded, id: ActionId) -> Vec<Phrasing> {
    let mut phrasings = plain(loaded, id);
    if phrasings.iter().any(|phrasing| phrasing.rivals.is_empty()) {
        return phrasings;
    }
    let action = &loaded.actions[id];
    let others = action.affected().filter(|e| !action.subjects.contains(e));
    let mut commands: Vec<_> = action.triggers.iter().cloned().collect();
    for entity in action
        .subjects
        .iter()
        .copied()
        .chain(others)
        .take(MAX_NAMES)
    {
        let name = &loaded.world[entity].name;
        let longer: Vec<_> = commands
            .iter()
            .map(|command| format!("{command} {name}"))
            .collect();
        commands.extend(longer);
    }
    phrasings.extend(
        commands
            .into_iter()
            .filter_map(|command| attempt(loaded, id, command)),
    );
    phrasings
}

/// A command as a phrasing, if it matches the action.
fn attempt(loaded: &Loaded, id: ActionId, command: String) -> Option<Phrasing> {
    let Intent::Act(mut rivals) = intent(loaded, &command)? else {
        return None;
    };
    rivals.remove(rivals.iter().position(|&other| other == id)?);
    Some(Phrasing { command, rivals })
}
