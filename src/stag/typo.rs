//! An extra: "Did you mean ...?" after a refused command.
//!
//! We look for a useful word that is one edit away from a word that meant nothing. An edit adds,
//! removes or changes one letter, or swaps two neighbours (a Damerau-Levenshtein distance of 1).
//! So "lok" suggests "look", and "get trowle" suggests "trowel".

use super::action::Actions;
use super::built_in::{BuiltIn, RESERVED_WORDS};
use super::candidates;
use super::command::Command;
use super::game::Game;
use super::ids::{EntityId, PlayerId};
use super::refusal::Refusal;
use super::world::Place;

/// We check only this many words of a command, so that a long command is not slow.
const MAX_WORDS: usize = 12;
/// We try only this many suggestions, so that a location full of things is not slow.
const MAX_SUGGESTIONS: usize = 200;
/// We ignore shorter words, because almost all of them are one edit from some other word.
const MIN_LETTERS: usize = 3;
/// Words that we never treat as typing mistakes.
const COMMON_WORDS: [&str; 5] = ["the", "and", "with", "use", "for"];
/// Verbs from other adventure games, each with the built-in that means the same.
const SYNONYMS: [(&str, &str); 6] = [
    ("take", "get"),
    ("pick", "get"),
    ("grab", "get"),
    ("go", "goto"),
    ("walk", "goto"),
    ("enter", "goto"),
];

/// A word that the player may have meant. It never reveals something that they cannot see or do.
pub fn suggest<'a>(
    refusal: &Refusal,
    command: &Command,
    game: &'a Game,
    actions: &'a Actions,
    player: PlayerId,
) -> Option<&'a str> {
    match refusal {
        Refusal::NoVerb => suggest_verb(command, game, actions, player),
        Refusal::MissingEntity(_) => suggest_entity(command, game, player),
        _ => None,
    }
}

/// Suggests a built-in, or a trigger of an action that the player can perform now.
fn suggest_verb<'a>(
    command: &Command,
    game: &Game,
    actions: &'a Actions,
    player: PlayerId,
) -> Option<&'a str> {
    for (synonym, built_in_word) in SYNONYMS {
        if command.decoration.contains(&synonym) {
            return Some(built_in_word);
        }
    }
    let mut verbs: Vec<&str> = Vec::with_capacity(RESERVED_WORDS.len());
    for (word, built_in) in RESERVED_WORDS {
        let takes_entity = matches!(built_in, BuiltIn::Get | BuiltIn::Drop | BuiltIn::Goto);
        if takes_entity || command.entities.is_empty() {
            verbs.push(word);
        }
    }
    let related_actions = candidates::with_rarest_entity(actions, &command.entities);
    for &id in related_actions.iter().take(MAX_SUGGESTIONS) {
        let room_left = MAX_SUGGESTIONS - verbs.len();
        if game.can_perform(player, &actions[id]) {
            for trigger in actions[id].triggers.iter().take(room_left) {
                verbs.push(trigger);
            }
        }
    }
    first_similar(command, verbs.into_iter())
}

/// Suggests the name of an entity that the player can see, and that suits the command's verb.
fn suggest_entity<'a>(command: &Command, game: &'a Game, player: PlayerId) -> Option<&'a str> {
    let world = &game.world;
    let here = game.players[player].location;
    let held = world.contents(Place::HeldBy(player));
    let in_location = world.contents(Place::In(here));
    let name = |entity: EntityId| world[entity].name.as_str();
    let Some(verb) = command.built_ins.first() else {
        // The verb is a trigger, so any available entity could be its subject.
        let available = held.chain(in_location).chain([here]);
        return first_similar(command, available.map(name));
    };
    match verb.built_in {
        BuiltIn::Goto => first_similar(command, world.exits(here).map(name)),
        BuiltIn::Drop => first_similar(command, held.map(name)),
        _ => first_similar(command, in_location.map(name)),
    }
}

/// The first suggestion that is one edit away from a word that meant nothing.
fn first_similar<'a>(
    command: &Command,
    suggestions: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    for suggestion in suggestions.take(MAX_SUGGESTIONS) {
        let lower_case = suggestion.to_lowercase();
        for word in command.decoration.iter().take(MAX_WORDS) {
            let may_be_typo = word.len() >= MIN_LETTERS && !COMMON_WORDS.contains(word);
            if may_be_typo && is_within_one_edit(word, &lower_case) {
                return Some(suggestion);
            }
        }
    }
    None
}

/// Whether at most one edit turns word `a` into word `b`.
fn is_within_one_edit(a: &str, b: &str) -> bool {
    // Remove the letters that both words start with. The edit must come at the front of the rest.
    let mut prefix_bytes = 0;
    for (letter_a, letter_b) in a.chars().zip(b.chars()) {
        if letter_a != letter_b {
            break;
        }
        prefix_bytes += letter_a.len_utf8();
    }
    let a = &a[prefix_bytes..];
    let b = &b[prefix_bytes..];

    let is_removed = skip_letters(a, 1) == b;
    let is_added = a == skip_letters(b, 1);
    let is_changed = skip_letters(a, 1) == skip_letters(b, 1);
    let is_swapped = a.chars().nth(1) == b.chars().next()
        && b.chars().nth(1) == a.chars().next()
        && skip_letters(a, 2) == skip_letters(b, 2);
    is_removed || is_added || is_changed || is_swapped
}

/// A word without its first `count` letters.
fn skip_letters(word: &str, count: usize) -> &str {
    match word.char_indices().nth(count) {
        Some((index, _)) => &word[index..],
        None => "",
    }
}

#[cfg(test)]
mod tests {
    use super::is_within_one_edit;

    #[test]
    fn a_word_with_one_edit_is_similar_and_a_word_with_two_is_not() {
        for typo in [
            "lantrn", "llantern", "lanterns", "lantérn", "alntern", "lantenr",
        ] {
            assert!(
                is_within_one_edit(typo, "lantern") && is_within_one_edit("lantern", typo),
                "{typo}"
            );
        }
        for other in ["lntrn", "lanternss", "pattern", "alnetrn", ""] {
            assert!(!is_within_one_edit(other, "lantern"), "{other}");
        }
    }
}
