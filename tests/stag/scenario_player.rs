//! Plays a scenario file on a game in this process. It shares no code with the marker.

use std::fs;
use std::path::Path;

/// A game: it takes a request, and gives the reply.
pub type Game = Box<dyn FnMut(&str) -> String>;

/// How one scenario went.
pub struct Played {
    pub title: String,
    pub weight: u32,
    /// Each check that failed.
    pub failures: Vec<String>,
    /// Whether one of those was not just a check of the set-up.
    pub has_lost_marks: bool,
}

/// Plays every scenario in a file. `new_game` gets the paths of the world's two files.
pub fn play(file: &Path, new_game: impl Fn(&Path, &Path) -> Game) -> Vec<Played> {
    let mut played = Vec::new();
    let (mut world, mut weight, mut purpose) =
        ([file.to_path_buf(), file.to_path_buf()], 1, "test");
    let mut game = None;
    let mut reply = String::new();
    // An alternative belongs to the line before it.
    let text = fs::read_to_string(file).unwrap().replace("\n  or ", " | ");
    for line in text.lines().map(str::trim) {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("" | "#" | "group" | "rule", _) => {}
            ("setup" | "test" | "control", _) => purpose = line,
            ("weight", number) => weight = number.parse().unwrap(),
            ("world", names) => {
                let (entities, actions) = names.split_once(' ').unwrap_or((names, names));
                world = [(entities, "dot"), (actions, "xml")]
                    .map(|(name, end)| file.with_file_name(name).with_extension(end));
            }
            ("=", title) => {
                (game, purpose) = (Some(new_game(&world[0], &world[1])), "test");
                played.push(Played {
                    title: title.into(),
                    weight,
                    failures: Vec::new(),
                    has_lost_marks: false,
                });
            }
            (">", request) => reply = game.as_mut().unwrap()(request),
            ("also", request) => reply += &format!("\n{}", game.as_mut().unwrap()(request)),
            _ if line
                .split(" | ")
                .any(|check| passes(&check.to_lowercase(), &reply.to_lowercase())) => {}
            _ => {
                let scenario = played.last_mut().unwrap();
                scenario
                    .failures
                    .push(format!("expected `{line}` of:\n{reply}"));
                scenario.has_lost_marks |= purpose != "setup";
            }
        }
    }
    assert!(!played.is_empty(), "{file:?} has no scenarios");
    played
}

/// Whether a reply passes one check.
fn passes(check: &str, reply: &str) -> bool {
    let words = |text: &str| format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "));
    match check.split_once(' ').unwrap() {
        ("+", text) => reply.contains(text),
        ("-", text) => !reply.contains(text),
        ("word", text) => words(reply).contains(&words(text)),
        ("no-word", text) => !words(reply).contains(&words(text)),
        // What follows a slash is the maximum.
        ("number", text) => words(reply.split('/').next().unwrap()).contains(&words(text)),
        _ => panic!("`{check}` is not a check"),
    }
}
