//! Decides what a command asks for from its words alone, whatever the state of the game.

use std::collections::HashSet;

use super::action::{ActionId, Actions};
use super::built_in::BuiltIn;
use super::command::{Command, Phrase};
use super::refusal::Refusal;
use super::world::EntityId;

/// The one thing that a command asks for.
#[derive(PartialEq)]
pub enum Intent {
    Look,
    Inventory,
    Health,
    Get(EntityId),
    Drop(EntityId),
    Goto(EntityId),
    /// Whichever one of these actions can be performed. There is at least one to try.
    Act(Vec<ActionId>),
}

/// Finds a command's intent, or says why it has none.
pub fn interpret(command: &Command, actions: &Actions) -> Result<Intent, Refusal> {
    let matches = matching_actions(command, actions);
    if matches.is_empty() {
        return built_in(command);
    }
    if is_composite(command, &matches, actions) {
        return Err(Refusal::Composite);
    }
    Ok(Intent::Act(matches))
}

/// The actions that have one of the command's triggers and subjects, and list all that it names.
fn matching_actions(command: &Command, actions: &Actions) -> Vec<ActionId> {
    let named = &command.entities;
    let mut triggers: Vec<_> = command.triggers.iter().map(|phrase| phrase.text).collect();
    triggers.sort();
    triggers.dedup();

    // A match is in both indexes, so look through whichever offers fewer.
    let mut matches = Vec::new();
    for with_trigger in triggers.into_iter().filter_map(|t| actions.with_trigger(t)) {
        let with_entity = actions.listing_rarest(named);
        if with_trigger.len() <= with_entity.len() {
            matches.extend(with_trigger);
        } else {
            matches.extend(with_entity.iter().filter(|id| with_trigger.contains(id)));
        }
    }
    matches.sort();
    matches.dedup();
    matches.retain(|&id: &ActionId| {
        let action = &actions[id];
        named.iter().all(|e| action.lists(e)) && named.iter().any(|e| action.subjects.contains(e))
    });

    // "Dig a hole with the spade" names what it produces. That yields to a match by subjects alone.
    let by_subjects = |id: &ActionId| named.iter().all(|e| actions[*id].subjects.contains(e));
    if matches.iter().any(by_subjects) {
        matches.retain(by_subjects);
    }
    matches
}

/// Whether a command that matches some actions asks for more than one thing.
fn is_composite(command: &Command, matches: &[ActionId], actions: &Actions) -> bool {
    let owned: HashSet<&str> = matches
        .iter()
        .flat_map(|&id| &actions[id].triggers)
        .map(String::as_str)
        .collect();
    // The triggers that count, leaving out "pull" where it is part of "pull down".
    let mut separate: Vec<&Phrase> = Vec::new();
    for phrase in command
        .triggers
        .iter()
        .filter(|phrase| owned.contains(phrase.text))
    {
        if !separate.last().is_some_and(|outer| outer.covers(phrase)) {
            separate.push(phrase);
        }
    }
    // The "look" of a trigger such as "look under" is no built-in. Both lists run left to right.
    let mut rest = separate.iter().peekable();
    for (_, word) in &command.built_ins {
        while rest.next_if(|trigger| !trigger.covers(word)).is_some() {}
        if rest.peek().is_none() {
            return true;
        }
    }
    let different: HashSet<&str> = separate.iter().map(|phrase| phrase.text).collect();
    let owns_all = |id: &ActionId| {
        different
            .iter()
            .all(|&text| actions[*id].triggers.contains(text))
    };
    !matches.iter().any(owns_all)
}

/// The intent of a command that matches no action.
fn built_in(command: &Command) -> Result<Intent, Refusal> {
    let Some((verb, word)) = command.built_ins.first() else {
        return Err(match (command.triggers.first(), &command.entities[..]) {
            (None, _) => Refusal::NoVerb,
            (Some(trigger), []) => Refusal::NoSubject(trigger.text.to_string()),
            (Some(trigger), _) => Refusal::WrongEntities(trigger.text.to_string()),
        });
    };
    if command.built_ins.iter().any(|(other, _)| other != verb) {
        return Err(Refusal::Composite);
    }
    let word = || word.text.to_string();
    match (verb, &command.entities[..]) {
        (BuiltIn::Look, []) => Ok(Intent::Look),
        (BuiltIn::Inventory, []) => Ok(Intent::Inventory),
        (BuiltIn::Health, []) => Ok(Intent::Health),
        (BuiltIn::Get, &[thing]) => Ok(Intent::Get(thing)),
        (BuiltIn::Drop, &[thing]) => Ok(Intent::Drop(thing)),
        (BuiltIn::Goto, &[location]) => Ok(Intent::Goto(location)),
        (BuiltIn::Get | BuiltIn::Drop | BuiltIn::Goto, []) => Err(Refusal::NoSubject(word())),
        (BuiltIn::Get | BuiltIn::Drop | BuiltIn::Goto, _) => Err(Refusal::OnlyOneEntity(word())),
        _ => Err(Refusal::NoEntities(word())),
    }
}
