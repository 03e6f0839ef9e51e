//! `stag mark` gives full marks to any correct server. A wrong server loses marks in the right group.

use std::fs;

use crate::other_server::files;
use crate::stag_program::{other_server_command, parse_totals, run_marker};
use crate::support::process::in_parallel;

/// Each of the marker's groups, and a fault of `other_server` that breaks that group's rule.
const FAULTS: [(&str, &str); 13] = [
    ("Built-in commands", "drops-nothing"),
    ("Game entities", "gets-furniture"),
    ("Game actions", "consumes-nothing"),
    ("Case insensitivity", "case-sensitive"),
    ("Decorated commands", "refuses-decoration"),
    ("Word ordering", "needs-verb-first"),
    ("Partial commands", "needs-every-subject"),
    ("Extraneous entities", "ignores-extra-entities"),
    ("Ambiguous commands", "guesses"),
    ("Composite commands", "does-the-first-of-two"),
    ("Multiple players", "one-player"),
    ("Health", "keeps-items-after-death"),
    ("Both extensions", "one-player"),
];

/// A file in `res/scenarios`.
struct ScenarioFile {
    path: String,
    text: String,
}

/// The files in `res/scenarios` that have an extension.
fn scenario_files(extension: &str) -> Vec<ScenarioFile> {
    let mut files = Vec::new();
    for entry in fs::read_dir("res/scenarios").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == extension {
            files.push(ScenarioFile {
                path: path.display().to_string(),
                text: fs::read_to_string(path).unwrap(),
            });
        }
    }
    files
}

#[test]
fn a_server_with_other_wording_and_other_rulings_gets_full_marks_in_every_scenario() {
    let ended = run_marker(&other_server_command(""), &[]);
    assert_eq!(ended.code, Some(0), "{}", ended.out);
    let written: usize = scenario_files("txt")
        .iter()
        .map(|file| file.text.matches("\n= ").count())
        .sum();
    assert!(written >= 60);
    assert!(
        ended
            .out
            .contains(&format!("Total: {written} of {written} "))
    );
    let groups: Vec<_> = parse_totals(&ended.out)
        .iter()
        .map(|total| total.name)
        .collect();
    // The last line of the summary is the total, not a group.
    assert_eq!(groups[..groups.len() - 1], FAULTS.map(|(group, _)| group));
}

#[test]
fn a_server_that_breaks_a_rule_loses_marks_in_its_group() {
    for (group, fault) in FAULTS {
        let ended = run_marker(&other_server_command(fault), &["--only", group]);
        let totals = parse_totals(&ended.out);
        let total = totals.iter().find(|total| total.name == group).unwrap();
        assert!(total.score < total.max_score, "{fault}\n{}", ended.out);
        assert_eq!(ended.code, Some(1));
    }
}

#[test]
fn a_server_that_says_nothing_useful_or_every_word_gets_no_marks() {
    in_parallel(["useless", "every-word"], |fault| {
        let ended = run_marker(&other_server_command(fault), &[]);
        assert!(
            parse_totals(&ended.out)
                .iter()
                .all(|total| total.score == 0 && total.max_score > 0),
            "{fault}"
        );
    });
}

#[test]
fn only_their_own_groups_use_a_second_player_or_health() {
    for ScenarioFile { path, text } in scenario_files("txt") {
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
    for ScenarioFile { text, .. } in scenario_files("txt") {
        let text = text.to_lowercase();
        let lines: Vec<_> = text.lines().collect();
        for pair in lines.windows(2) {
            // A check is indented, under its request.
            let is_request_with_check = pair[0].starts_with('>') && pair[1].starts_with(' ');
            if !is_request_with_check {
                continue;
            }
            let (_, command) = pair[0].split_once(": ").unwrap();
            assert!(
                ["look", "inv", "inventory", "health"].contains(&command),
                "{pair:?}"
            );
            if command == "health" {
                assert!(pair[1].starts_with("  +"), "{pair:?}");
            }
        }
    }
}

#[test]
fn each_description_contains_its_own_name_and_no_other() {
    for ScenarioFile { text, .. } in scenario_files("dot") {
        let entities = files::read(&text, "").entities;
        for entity in &entities {
            let words = format!("{} {}", entity.name, entity.description).to_lowercase();
            let found: Vec<_> = entities
                .iter()
                .map(|other| &other.name)
                .filter(|&name| words.contains(name))
                .collect();
            assert_eq!(found, [&entity.name]);
            assert!(entity.description.contains(&entity.name) || entity.name == "storeroom");
        }
    }
}
