//! Finds commands that a player could type to perform an action. We build likely commands, and ask
//! the engine's own interpreter what each one means.

use crate::stag::command::normalise;
use crate::stag::ids::ActionId;
use crate::stag::interpreter::{Intent, interpret};
use crate::stag::load::LoadedWorld;
use crate::stag::replies::full_command;

/// `all_commands` tries every subset of this many of an action's entities: 1,024 subsets.
const MAX_NAMES: usize = 10;

/// A command that matches an action.
pub struct ActionCommand {
    pub text: String,
    /// The other actions that it matches. It is ambiguous while any of them can be performed.
    pub other_matches: Vec<ActionId>,
}

/// What the engine would take a command to mean, or `None` if it would refuse the words.
pub fn intent_of(loaded: &LoadedWorld, text: &str) -> Option<Intent> {
    let text = normalise(text);
    let command = loaded.vocabulary.tokenise(&text);
    interpret(&command, &loaded.actions).ok()
}

/// The commands for an action that any correct server understands: a trigger, and all the subjects.
pub fn full_commands(loaded: &LoadedWorld, id: ActionId) -> Vec<ActionCommand> {
    let action = &loaded.actions[id];
    let first_trigger = loaded.positions.first_trigger(id);
    let mut texts = vec![full_command(&loaded.world, first_trigger, action)];
    for trigger in &action.triggers {
        if trigger != first_trigger {
            texts.push(full_command(&loaded.world, trigger, action));
        }
    }
    keep_matching(loaded, id, texts)
}

/// The full commands for an action. If all of them match other actions too, this adds each trigger
/// with each subset of the entities that the action lists.
pub fn all_commands(loaded: &LoadedWorld, id: ActionId) -> Vec<ActionCommand> {
    let mut commands = full_commands(loaded, id);
    if commands
        .iter()
        .any(|command| command.other_matches.is_empty())
    {
        return commands;
    }
    let action = &loaded.actions[id];
    let mut texts: Vec<String> = action.triggers.iter().cloned().collect();
    // Each entity doubles the list: every text so far, without its name and with it.
    for entity in action.listed_entities().take(MAX_NAMES) {
        let name = &loaded.world[entity].name;
        let with_name: Vec<String> = texts.iter().map(|text| format!("{text} {name}")).collect();
        texts.extend(with_name);
    }
    commands.extend(keep_matching(loaded, id, texts));
    commands
}

/// The texts that match action `id`, each with the other actions that it matches.
fn keep_matching(loaded: &LoadedWorld, id: ActionId, texts: Vec<String>) -> Vec<ActionCommand> {
    let mut commands = Vec::new();
    for text in texts {
        if let Some(Intent::Perform(mut matches)) = intent_of(loaded, &text)
            && matches.contains(&id)
        {
            matches.retain(|&other| other != id);
            commands.push(ActionCommand {
                text,
                other_matches: matches,
            });
        }
    }
    commands
}
