//! "Did you mean": finds a word that is one slip of the fingers from one that would have helped.

use super::action::Actions;
use super::built_in::{BuiltIn, RESERVED};
use super::command::Command;
use super::game::Game;
use super::player::PlayerId;
use super::refusal::Refusal;
use super::world::{EntityId, Place};

/// These bound the work, however long the command or crowded the place.
const MAX_WORDS: usize = 12;
const MAX_CANDIDATES: usize = 200;
/// Almost any shorter word is one slip from another.
const MIN_LETTERS: usize = 3;
/// Words that are never typos, however near they come.
const EVERYDAY: [&str; 5] = ["the", "and", "with", "use", "for"];
/// What players of other adventures type, and the built-in that they want.
const SYNONYMS: [(&str, &str); 6] = [
    ("take", "get"),
    ("pick", "get"),
    ("grab", "get"),
    ("go", "goto"),
    ("walk", "goto"),
    ("enter", "goto"),
];

/// A word that the player may have meant. It never gives away what they cannot see or do.
pub fn suggest<'a>(
    refusal: &Refusal,
    command: &Command,
    game: &'a Game,
    actions: &'a Actions,
    player: PlayerId,
) -> Option<&'a str> {
    match refusal {
        Refusal::NoVerb => {
            let nearby = actions
                .listing_rarest(&command.entities)
                .iter()
                .take(MAX_CANDIDATES);
            let possible = nearby
                .map(|&id| &actions[id])
                .filter(|a| game.can_perform(player, a));
            let triggers = possible
                .flat_map(|action| &action.triggers)
                .map(String::as_str);
            let takes_a_name = |verb| matches!(verb, BuiltIn::Get | BuiltIn::Drop | BuiltIn::Goto);
            let suitable = RESERVED
                .into_iter()
                .filter(|&(_, verb)| command.entities.is_empty() || takes_a_name(verb));
            let synonym = SYNONYMS
                .into_iter()
                .find(|(word, _)| command.decoration.contains(word));
            synonym
                .map(|(_, built_in)| built_in)
                .or_else(|| closest(command, suitable.map(|(word, _)| word).chain(triggers)))
        }
        Refusal::NoSubject(_) => {
            let (world, here) = (&game.world, game.players[player].location);
            let name = |entity: EntityId| world[entity].name.as_str();
            let (carried, beside) = (
                world.contents(Place::HeldBy(player)),
                world.contents(Place::In(here)),
            );
            match command.built_ins.first() {
                Some((BuiltIn::Goto, _)) => closest(command, world.exits(here).map(name)),
                Some((BuiltIn::Drop, _)) => closest(command, carried.map(name)),
                Some(_) => closest(command, beside.map(name)),
                None => closest(command, carried.chain(beside).chain([here]).map(name)),
            }
        }
        _ => None,
    }
}

/// The first candidate that is one slip from a word that meant nothing.
fn closest<'a>(command: &Command, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let words = &command.decoration[..command.decoration.len().min(MAX_WORDS)];
    candidates.take(MAX_CANDIDATES).find(|candidate| {
        let candidate = candidate.to_lowercase();

        let is_near = |word: &&str| {
            word.len() >= MIN_LETTERS && !EVERYDAY.contains(word) && is_one_slip(word, &candidate)
        };
        words.iter().any(is_near)
    })
}

/// Whether two words differ by one letter that is added, left out or changed, or by two swapped.
fn is_one_slip(a: &str, b: &str) -> bool {
    let same = a.chars().zip(b.chars()).take_while(|(x, y)| x == y);
    let shared: usize = same.map(|(c, _)| c.len_utf8()).sum();
    let (a, b) = (&a[shared..], &b[shared..]);
    let swapped = a.chars().nth(1) == b.chars().next() && b.chars().nth(1) == a.chars().next();
    after(1, a) == b
        || a == after(1, b)
        || after(1, a) == after(1, b)
        || (swapped && after(2, a) == after(2, b))
}

/// A word without its first few letters.
fn after(letters: usize, word: &str) -> &str {
    word.char_indices()
        .nth(letters)
        .map_or("", |(index, _)| &word[index..])
}

#[cfg(test)]
mod tests {
    use super::is_one_slip;

    #[test]
    fn one_slip_is_near_and_two_are_not() {
        for typo in [
            "lantrn", "llantern", "lanterns", "lantérn", "alntern", "lantenr",
        ] {
            assert!(
                is_one_slip(typo, "lantern") && is_one_slip("lantern", typo),
                "{typo}"
            );
        }
        for other in ["lntrn", "lanternss", "pattern", "alnetrn", ""] {
            assert!(!is_one_slip(other, "lantern"), "{other}");
        }
    }
}
