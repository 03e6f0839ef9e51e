//! Runs scenario files, whose format is in `docs/stag.md`.

use std::fs;
use std::path::Path;

use classroom_games::stag::GameServer;

/// Runs every scenario in a file, each on a fresh game, and lists the checks that fail.
pub fn failures(script: &str, worlds: &Path) -> Vec<String> {
    let mut failures = Vec::new();
    let (mut world, mut title, mut game) = ("", "", None);
    let (mut command, mut reply) = ("", None);
    let mut checks = 0;
    for (line, number) in script.lines().map(str::trim).zip(1..) {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("" | "#", _) => {}
            ("world", name) => world = name,
            ("=", text) => {
                assert!(title.is_empty() || checks > 0, "{title} checks nothing");
                let [entities, actions] =
                    ["dot", "xml"].map(|end| worlds.join(world).with_extension(end));
                game = Some(GameServer::new(entities, actions).unwrap());
                (title, reply, checks) = (text, None, 0);
            }
            (">", text) => {
                command = text;
                reply = Some(game.as_mut().unwrap().handle_command(text));
            }
            (sign @ ("+" | "-"), text) => {
                checks += 1;
                let reply = reply.as_ref().unwrap();
                if reply.to_lowercase().contains(&text.to_lowercase()) != (sign == "+") {
                    failures.push(format!(
                        "line {number}, {title}\n> {command}\n{line}\n{reply}"
                    ));
                }
            }
            _ => panic!("line {number} is not part of the format: {line}"),
        }
    }
    assert!(checks > 0, "{title} checks nothing");
    failures
}

/// Runs a file of scenarios, and fails with all that went wrong.
#[track_caller]
pub fn run(file: &str, worlds: &str) {
    let failures = failures(&fs::read_to_string(file).unwrap(), Path::new(worlds));
    assert!(failures.is_empty(), "{file}\n{}", failures.join("\n\n"));
}
