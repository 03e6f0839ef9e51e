//! `stag mark` gives any correct server full marks, and a wrong one loses the marks that it should.

use std::fs;

use crate::other_server::files;
use crate::support::process::in_parallel;
use crate::tool::{mark, other, totals};

/// Each group, and a fault that breaks its rule.
const FAULTS: [(&str, &str); 13] = [
    ("Built-in commands", "drops-nothing"),
    ("Game entities", "lifts-furniture"),
    ("Game actions", "consumes-nothing"),
    ("Case insensitivity", "minds-case"),
    ("Decorated commands", "minds-decoration"),
    ("Word ordering", "minds-order"),
    ("Partial commands", "wants-every-subject"),
    ("Extraneous entities", "ignores-extras"),
    ("Ambiguous commands", "guesses"),
    ("Composite commands", "does-the-first-of-two"),
    ("Multiple players", "one-player"),
    ("Health", "dies-rich"),
    ("Both extensions", "one-player"),
];

fn texts_ending(ending: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir("res/scenarios")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().unwrap() == ending);
    paths
        .map(|path| {
            (
                path.display().to_string(),
                fs::read_to_string(path).unwrap(),
            )
        })
        .collect()
}

#[test]
fn a_server_with_other_wording_and_other_rulings_gets_full_marks_in_every_scenario() {
    let ended = mark(&other(""), &[]);
    assert_eq!(ended.code, Some(0), "{}", ended.out);
    let written: usize = texts_ending("txt")
        .iter()
        .map(|(_, text)| text.matches("\n= ").count())
        .sum();
    assert!(written >= 60);
    assert!(
        ended
            .out
            .contains(&format!("Total: {written} of {written} "))
    );
    let groups: Vec<_> = totals(&ended.out).iter().map(|(name, ..)| *name).collect();
    assert_eq!(groups[..groups.len() - 1], FAULTS.map(|(group, _)| group));
}

#[test]
fn a_server_that_breaks_a_rule_loses_marks_in_its_group() {
    for (group, fault) in FAULTS {
        let ended = mark(&other(fault), &["--only", group]);
        let totals = totals(&ended.out);
        let (_, score, most) = totals.iter().find(|(name, ..)| *name == group).unwrap();
        assert!(score < most, "{fault}\n{}", ended.out);
        assert_eq!(ended.code, Some(1));
    }
}

#[test]
fn a_server_that_says_nothing_useful_or_every_word_gets_no_marks() {
    in_parallel(["useless", "every-word"], |fault| {
        let ended = mark(&other(fault), &[]);
        assert!(
            totals(&ended.out)
                .iter()
                .all(|&(_, score, most)| score == 0 && most > 0),
            "{fault}"
        );
    });
}

#[test]
fn only_their_own_groups_use_a_second_player_or_health() {
    for (path, text) in texts_ending("txt") {
        let mut requests = text.lines().filter(|line| line.starts_with('>'));
        assert_eq!(
            requests.all(|line| line.starts_with("> Yvonne:")),
            !path.contains("players"),
            "{path}"
        );
        let world = text
            .lines()
            .find_map(|line| line.strip_prefix("world "))
            .unwrap();
        let actions = fs::read_to_string(format!("res/scenarios/{world}.xml")).unwrap();
        assert_eq!(
            (text + &actions).contains("health"),
            path.contains("health"),
            "{path}"
        );
    }
}

#[test]
fn state_is_checked_only_through_look_inv_and_health() {
    for (_, text) in texts_ending("txt") {
        let text = text.to_lowercase();
        let lines: Vec<_> = text.lines().collect();
        for pair in lines
            .windows(2)
            .filter(|pair| pair[0].starts_with('>') && pair[1].starts_with(' '))
        {
            let (_, command) = pair[0].split_once(": ").unwrap();
            assert!(
                ["look", "inv", "inventory", "health"].contains(&command),
                "{pair:?}"
            );
            assert!(
                command != "health" || pair[1].starts_with("  +"),
                "{pair:?}"
            );
        }
    }
}

#[test]
fn each_description_holds_its_own_name_and_hides_no_other() {
    for (_, text) in texts_ending("dot") {
        let entities = files::read(&text, "").entities;
        for entity in &entities {
            let words = format!("{} {}", entity.name, entity.description).to_lowercase();
            let found: Vec<_> = entities
                .iter()
                .map(|e| &e.name)
                .filter(|&name| words.contains(name))
                .collect();
            assert_eq!(found, [&entity.name]);
            assert!(entity.description.contains(&entity.name) || entity.name == "storeroom");
        }
    }
}
