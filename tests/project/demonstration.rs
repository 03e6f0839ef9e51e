//! Tests of `demo --auto` and `demo init`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::DEMO;
use crate::support::process::{Ended, Process};

/// Runs `demo` in a folder, which it also uses for its temporary files, and waits for it to end.
fn run_demo(folder: &Path, args: &[&str]) -> Ended {
    let mut command = Command::new(DEMO);
    command.args(args).current_dir(folder).env("TMPDIR", folder);
    Process::start(&mut command).finish()
}

#[test]
fn the_demonstration_plays_all_four_games_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let ended = run_demo(folder.path(), &["--auto"]);
    assert_eq!(ended.code, Some(0), "{}{}", ended.out, ended.err);
    assert_eq!(ended.err, "");
    // These texts must appear in this order.
    let mut rest = ended.out.as_str();
    for expected in [
        "Bob - successfully joined",
        "Thank you for playing",
        "Words guessed",
        "\nCy ",
        "medal",
        "checksum",
        "All four games worked.",
    ] {
        let (_, after) = rest.split_once(expected).expect(expected);
        rest = after;
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn the_demonstration_exits_1_if_a_step_goes_wrong() {
    // `ulimit -n 8` allows only 8 open files and sockets. That is enough to write the sample files
    // and start the server, but not enough to connect two players.
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 8; exec \"$0\" --auto", DEMO]);
    let ended = Process::start(&mut command).finish();
    assert_eq!(ended.code, Some(1));
    assert!(
        ended.err.contains("step 1 went wrong") && !ended.out.contains("All four"),
        "{ended:?}"
    );
}

#[test]
fn init_writes_the_sample_files_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let init = || run_demo(folder.path(), &["init", "my games"]);
    let files = 8 + fs::read_dir("res/scenarios").unwrap().count();
    assert_eq!(init().out.matches("Wrote ").count(), files);
    let games = folder.path().join("my games");
    assert_eq!(
        fs::read(games.join("res/worlds/garden.xml")).unwrap(),
        fs::read("res/worlds/garden.xml").unwrap()
    );

    // Edit one file and delete another. The second run must write only the deleted one.
    fs::write(games.join("config.txt"), "mine").unwrap();
    fs::remove_file(games.join("hangmanwords.txt")).unwrap();
    let second_run = init();
    assert_eq!(second_run.code, Some(0));
    assert_eq!(second_run.out.matches("Kept ").count(), files - 1);
    assert!(games.join("hangmanwords.txt").exists());
    assert_eq!(fs::read(games.join("config.txt")).unwrap(), b"mine");
}

#[test]
fn wrong_arguments_exit_2_and_a_folder_that_cannot_be_made_exits_1() {
    let here = Path::new(".");
    for (args, code) in [
        (&["--auto", "init"][..], 2),
        (&["play"], 2),
        (&["--fast"], 2),
        // `Cargo.toml` is a file, so it cannot be used as a folder.
        (&["init", "Cargo.toml"], 1),
        (&["--help"], 0),
    ] {
        assert_eq!(run_demo(here, args).code, Some(code), "{args:?}");
    }
}
