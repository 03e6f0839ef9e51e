//! The menu of plain `cargo run`.

use std::process::Command;

use crate::DEMO;
use crate::support::process::Process;
use crate::support::terminal::Terminal;

/// Waits for the command for a second player, and returns its arguments.
fn invitation(menu: &mut Terminal) -> String {
    menu.screen.expect("cargo run --bin client -- ");
    let args = menu.screen.expect("\r\n");
    menu.on("Press Enter to play. ", "\n");
    args
}

fn second_player(args: &str) -> Process {
    Process::start(Command::new(env!("CARGO_BIN_EXE_client")).args(args.split(' ')))
}

#[test]
fn it_plays_each_game_lets_a_second_player_in_and_returns() {
    let folder = tempfile::tempdir().unwrap();
    let script = "export TERM=xterm TMUX=1 CARGO_PKG_NAME=classroom-games; stty cols 80 rows 24; \"$0\"; echo \"exit $?.\"";
    let mut menu = Terminal::start(folder.path(), DEMO, script);

    menu.on("Choose: ", "1\n");
    let mut bob = second_player(&invitation(&mut menu));
    bob.answer(&["Bob", "pw", "y", "y", "1", "Lunch", "2", "2", "wrong1"])
        .out
        .expect("Waiting for 1");
    for (question, answer) in [
        ("Username: ", "Ann"),
        ("Password: ", "pw"),
        ("account? ", "y"),
        ("above? ", "y"),
        ("a game? ", "2"),
        ("the game? ", "Lunch"),
        ("to do? ", "2"),
        ("word? ", "wrong2"),
    ] {
        menu.on(question, &format!("{answer}\n"));
    }
    assert!(menu.on("Choose: ", "2\n").contains("Thank you for playing"));
    assert!(folder.path().join("accounts.txt").exists());

    menu.on("Select an option: ", "3\n");
    menu.on("Choose: ", "3\n");
    second_player(&invitation(&mut menu))
        .answer(&["look"])
        .finish();
    menu.on("Player:> ", "look\n");
    menu.on("Also here: Friend", "\x04");

    menu.on("Choose: ", "4\n");
    menu.on("Autopilot", "q");
    menu.on("Choose: ", "6\n");
    let rival = format!("export TERM=xterm TMUX=1; \"$0\" {}", invitation(&mut menu));
    let _rival = Terminal::start(folder.path(), env!("CARGO_BIN_EXE_client"), &rival);

    menu.on("You: WASD", "q");

    menu.on("Choose: ", "x\n");
    menu.on("Type a number", "q\n");
    menu.screen.expect("exit 0.");
}

#[test]
fn it_works_from_a_pipe_and_survives_a_game_that_cannot_start() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("accounts.txt"), "not ours\n").unwrap();
    let mut menu = Process::start(Command::new(DEMO).current_dir(&folder));
    let ended = menu.answer(&["1", "4", "2", "3", "3", "look"]).finish();
    assert!(
        ended.err.contains("accounts.txt") && ended.err.contains("needs a terminal"),
        "{}",
        ended.err
    );
    assert!(ended.out.contains("Goodbye!") && ended.out.contains("jetty"));
    assert_eq!(ended.code, Some(0));
}
