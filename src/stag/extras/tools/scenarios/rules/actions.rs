//! The rules about an action's triggers, subjects and products.

use super::rule::{Rule, Test, exit, neighbour};
use crate::stag::extras::tools::scenarios::evidence::{
    Walks, check_move, check_move_refused, check_names, check_refused,
};
use crate::stag::extras::tools::scenarios::examples::Example;
use crate::stag::extras::tools::scenarios::play::{Move, Play};
use crate::stag::extras::tools::scenarios::scenario::Group;

const ANY_TRIGGER: &str = "Any one of an action's trigger phrases starts it.";

pub const RULES: &[Rule] = &[
    Rule {
        group: Group::Actions,
        title: "A second trigger works",
        text: ANY_TRIGGER,
        needs: "an action with two triggers, neither of which contains another trigger",
        test: Test::ActionTwice(|example| other_trigger(example, 1)),
    },
    Rule {
        group: Group::Actions,
        title: "A third trigger works",
        text: ANY_TRIGGER,
        needs: "an action with three triggers, none of which contains another trigger",
        test: Test::Action(|example| other_trigger(example, 2)),
    },
    Rule {
        group: Group::Actions,
        title: "A trigger may have several words",
        text: "A trigger phrase can be more than one word long.",
        needs: "a trigger of two or more words that contains no other trigger",
        test: Test::Action(long_trigger),
    },
    Rule {
        group: Group::Actions,
        title: "A trigger does not work with another action's subjects",
        text: "A command must have a trigger and a subject of the same action.",
        needs: "two actions with different triggers and subjects",
        test: Test::Pair(wrong_trigger),
    },
    Rule {
        group: Group::Actions,
        title: "A subject may lie in the location",
        text: "An artefact is available if it is in the current location. It need not be picked up.",
        needs: "an action with an artefact as a subject",
        test: Test::Action(subjects_on_the_floor),
    },
    Rule {
        group: Group::Actions,
        title: "An artefact that is left elsewhere is not available",
        text: "An action must not run unless every subject is carried or is in the current location.",
        needs: "an action with an artefact as a subject, in a location that the player can leave and return to",
        test: Test::ActionTwice(missing_artefact),
    },
    Rule {
        group: Group::Actions,
        title: "A subject that cannot be carried must be here",
        text: "Furniture, a character or a location is available only to a player who is there.",
        needs: "an action on furniture or a character, in a location that the player can leave and return to",
        test: Test::ActionTwice(wrong_location),
    },
    Rule {
        group: Group::Actions,
        title: "A produced artefact is not put in the inventory",
        text: "What an action produces appears in the current location. The player must pick it up.",
        needs: "an action that produces an artefact",
        test: Test::Action(product_is_not_held),
    },
    Rule {
        group: Group::Actions,
        title: "A path is closed until it is produced",
        text: "Producing a location adds a path to it. Until then, goto must be refused.",
        needs: "an action that produces a location",
        test: Test::Action(path_is_closed_at_first),
    },
    Rule {
        group: Group::Actions,
        title: "A produced path is one-way",
        text: "Producing a location adds a path to it, and no path back.",
        needs: "an action that produces a location which has an exit, but no path straight back",
        test: Test::Action(path_is_one_way),
    },
    Rule {
        group: Group::Actions,
        title: "A consumed path is closed",
        text: "Consuming a location removes the path to it from the current location.",
        needs: "an action that consumes a location",
        test: Test::Action(path_is_open_at_first),
    },
];

/// Uses the action's trigger with this index.
fn other_trigger<'a>(example: &Example<'a>, index: usize) -> Option<Play<'a>> {
    let play = &example.ready;
    let trigger = *play.fair_triggers(example.id).get(index)?;
    example.perform_with(&play.fair.words.command(trigger, &play.subjects(example.id)))
}

/// Uses a trigger that has a space in it.
fn long_trigger<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let triggers = example.ready.fair_triggers(example.id);
    other_trigger(
        example,
        triggers.iter().position(|trigger| trigger.contains(' '))?,
    )
}

/// Names one action's subjects with another action's trigger.
fn wrong_trigger<'a>(example: &Example<'a>, other: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let text = play
        .fair
        .words
        .command(other.trigger(), &play.subjects(example.id));
    check_refused(&mut play, &text, &[Move::Perform(example.id)])?;
    example.perform_and_check(play)
}

/// Drops the action's artefacts before performing it.
fn subjects_on_the_floor<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let artefacts = play.artefact_subjects(example.id);
    if artefacts.is_empty() {
        return None;
    }
    for artefact in artefacts {
        if play.game.holds(play.player, artefact) {
            play.make(Move::Drop(artefact))?;
        }
    }
    example.perform_and_check(play)
}

/// Leaves each of the action's artefacts in turn in the next location, and tries the action without it.
fn missing_artefact<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let origin = play.here();
    let next = neighbour(&play)?;
    let artefacts = play.artefact_subjects(example.id);
    if artefacts.is_empty() {
        return None;
    }
    for artefact in artefacts {
        play.fetch(artefact)?;
        play.walk_to(next)?;
        play.make(Move::Drop(artefact))?;
        play.walk_to(origin)?;
        check_refused(&mut play, &example.command(), &[Move::Perform(example.id)])?;
        play.fetch(artefact)?;
    }
    example.perform_and_check(play)
}

/// Carries the action's artefacts to the next location, and tries the action there.
fn wrong_location<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    play.prepare(example.id)?;
    play.walk_to(neighbour(&play)?)?;
    check_refused(&mut play, &example.command(), &[Move::Perform(example.id)])?;
    example.perform_and_check(play)
}

/// Checks that a produced artefact is not carried until it is picked up.
fn product_is_not_held<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let mut products = play.action(example.id).produced.iter().copied();
    let product =
        products.find(|&id| play.game.world.is_artefact(id) && play.fair.names.can_expect(id))?;
    play.make(Move::Perform(example.id))?;
    play.tested_command = Some(example.command());
    check_names(&mut play, "inv", &[], &[product])?;
    check_move(&mut play, Move::Get(product), Walks::Anywhere)?;
    Some(play)
}

/// Tries a path before the action that opens it, and after.
fn path_is_closed_at_first<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let mut products = play.action(example.id).produced.iter().copied();
    let intended = Move::Goto(products.find(|&id| play.game.world.is_location(id))?);
    check_move_refused(&mut play, intended)?;
    play.make(Move::Perform(example.id))?;
    check_move(&mut play, intended, Walks::Anywhere)?;
    Some(play)
}

/// Follows a produced path, and tries to go straight back.
fn path_is_one_way<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let origin = play.here();
    let world = &play.game.world;
    let mut products = play.action(example.id).produced.iter().copied();
    let to = products.find(|&id| world.is_location(id) && !world.has_path(id, origin))?;
    play.make(Move::Perform(example.id))?;
    play.make(Move::Goto(to))?;
    check_move_refused(&mut play, Move::Goto(origin))?;
    let onwards = Move::Goto(exit(&play)?);
    check_move(&mut play, onwards, Walks::Anywhere)?;
    Some(play)
}

/// Tries a path before the action that closes it, and after.
fn path_is_open_at_first<'a>(example: &Example<'a>) -> Option<Play<'a>> {
    let mut play = example.ready.clone();
    let mut consumed = play.action(example.id).consumed.iter().copied();
    let intended = Move::Goto(consumed.find(|&id| play.game.world.is_location(id))?);
    check_move(&mut play, intended, Walks::WithReturn)?;
    example.perform_and_check(play)
}
