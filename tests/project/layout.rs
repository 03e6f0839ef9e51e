//! The rules of the code's layout that a reader relies on.

use crate::files;

/// Files, or folders, that hold only rules.
const RULES: &[&str] = &[
    "src/hangman/letters.rs",
    "src/hangman/word.rs",
    "src/hangman/networked/game/",
    "src/hangman/offline/rules.rs",
    "src/hangman/offline/players.rs",
    "src/stag/ids.rs",
    "src/stag/world.rs",
    "src/stag/player.rs",
    "src/stag/action.rs",
    "src/stag/game.rs",
    "src/stag/command.rs",
    "src/stag/suggestions.rs",
    "src/stag/interpreter.rs",
    "src/stag/parse/",
    "src/race/rules/",
    "src/race/autopilot/",
];

/// Each source file, up to any tests in it.
fn sources() -> Vec<(String, String)> {
    let mut sources = files("src", "rs");
    sources.retain(|(path, _)| !path.contains("tests"));
    for (_, text) in &mut sources {
        text.truncate(text.find("#[cfg(test)]\nmod tests {").unwrap_or(text.len()));
    }
    sources
}

/// Fails if any source under a path uses one of some names outside a comment.
#[track_caller]
fn assert_never_uses(start: &str, names: &[&str]) {
    let sources: Vec<_> = sources()
        .into_iter()
        .filter(|(path, _)| path.starts_with(start))
        .collect();
    assert!(!sources.is_empty(), "{start} is gone");
    for (path, text) in sources {
        for line in text.lines().filter(|line| !line.trim().starts_with("//")) {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            assert!(!words.any(|word| names.contains(&word)), "{path}: {line}");
        }
    }
}

#[test]
fn the_rules_use_no_file_socket_screen_clock_or_randomness() {
    let impure_names = [
        "io",
        "fs",
        "net",
        "env",
        "process",
        "thread",
        "console",
        "println",
        "eprintln",
        "rand",
        "SystemTime",
        "elapsed",
    ];
    for start in RULES {
        assert_never_uses(start, &impure_names);
    }
    for (path, text) in sources() {
        assert!(
            !RULES.iter().any(|start| path.starts_with(start)) || !text.contains("::now"),
            "{path}"
        );
    }
}

#[test]
fn no_game_imports_another_and_common_imports_none() {
    for (path, text) in sources() {
        let imports = text
            .split(';')
            .filter_map(|statement| Some(statement.split_once("use ")?.1))
            .filter(|import| import.starts_with("crate::") || import.starts_with("super::"));
        let paths: String = imports
            .chain(
                text.split("crate::")
                    .skip(1)
                    .filter_map(|rest| rest.split([';', '(']).next()),
            )
            .collect::<Vec<_>>()
            .join(" ");
        let forbidden: &[&str] = match path.split('/').collect::<Vec<_>>()[1..] {
            ["common", ..] => &["hangman", "stag", "race"],
            ["hangman", "networked", ..] => &["offline", "stag", "race"],
            ["hangman", ..] => &["networked", "stag", "race"],
            ["stag", ..] => &["hangman", "race"],
            ["race", ..] => &["hangman", "stag"],
            _ => &[],
        };
        let mut words = paths.split(|c: char| !c.is_alphanumeric() && c != '_');
        assert_eq!(words.find(|word| forbidden.contains(word)), None, "{path}");
    }
}

#[test]
fn every_file_has_a_header_and_every_function_a_comment() {
    for (path, text) in ["src", "tests", "benches"]
        .into_iter()
        .flat_map(|folder| files(folder, "rs"))
    {
        assert!(text.starts_with("//! "), "{path}");
    }
    for (path, text) in sources() {
        let mut previous = "";
        // A trait's methods are described in the trait, so they need no comment of their own.
        let mut is_in_trait_impl = false;
        for line in text.lines() {
            if line.starts_with("impl") {
                is_in_trait_impl = line.contains(" for ");
            } else if line == "}" {
                is_in_trait_impl = false;
            }
            let line = line.trim();
            if starts_a_function(line) && !is_in_trait_impl {
                assert!(previous.starts_with("///"), "{path}: {line}");
            }
            if !line.starts_with("#[") {
                previous = line;
            }
        }
    }
}

/// Whether a line of code is the first line of a function.
fn starts_a_function(line: &str) -> bool {
    let is_modifier = |word: &&str| word.starts_with("pub") || *word == "const";
    line.split(' ').find(|word| !is_modifier(word)) == Some("fn")
}

#[test]
fn the_files_that_hold_a_users_passwords_are_never_compiled_in() {
    // They would leak through the programs, and a test could play on the user's own database.
    for (path, text) in [files("src", "rs"), files("tests", "rs")].concat() {
        for name in ["config.txt", "hangmanPlayers.txt"] {
            assert!(!text.contains(&format!("../{name}\")")), "{path}: {name}");
        }
    }
}
