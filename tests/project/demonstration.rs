//! `demo --auto` and `demo init`, in an empty folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::DEMO;
use crate::support::process::{Ended, Process};

fn demo(folder: &Path, temporary: &Path, args: &[&str]) -> Ended {
    Process::start(
        Command::new(DEMO)
            .args(args)
            .current_dir(folder)
            .env("TMPDIR", temporary),
    )
    .finish()
}

#[test]
fn the_demonstration_plays_all_four_games_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let ended = demo(folder.path(), folder.path(), &["--auto"]);
    assert_eq!(
        (ended.code, ended.err.as_str()),
        (Some(0), ""),
        "{}",
        ended.out
    );
    let mut rest = ended.out.as_str();
    for next in [
        "Bob - successfully joined",
        "Thank you for playing",
        "Words guessed",
        "\nCy ",
        "medal",
        "checksum",
        "All four games worked.",
    ] {
        rest = rest.split_once(next).expect(next).1;
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn the_demonstration_exits_1_if_a_step_goes_wrong() {
    // Enough descriptors to write the files and start the server, but not to connect two players.
    let mut command = Command::new("sh");
    let ended =
        Process::start(command.args(["-c", "ulimit -n 8; exec \"$0\" --auto", DEMO])).finish();
    assert_eq!(ended.code, Some(1));
    assert!(
        ended.err.contains("step 1 went wrong") && !ended.out.contains("All four"),
        "{ended:?}"
    );
}

#[test]
fn init_writes_the_sample_files_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let init = || demo(folder.path(), folder.path(), &["init", "my games"]);
    assert_eq!(init().out.matches("Wrote ").count(), 8);
    let [config, words, world] = ["config.txt", "hangmanwords.txt", "res/worlds/garden.xml"]
        .map(|name| folder.path().join("my games").join(name));
    assert_eq!(
        fs::read(world).unwrap(),
        fs::read("res/worlds/garden.xml").unwrap()
    );

    fs::write(&config, "mine").unwrap();
    fs::remove_file(&words).unwrap();
    let again = init();
    assert_eq!(
        (again.code, again.out.matches("Kept ").count()),
        (Some(0), 7)
    );
    assert!(words.exists() && fs::read(config).unwrap() == b"mine");
}

#[test]
fn mistakes_exit_2_and_a_folder_that_cannot_be_made_exits_1() {
    let here = Path::new(".");
    for (args, code) in [
        (&["--auto", "init"][..], 2),
        (&["play"], 2),
        (&["--fast"], 2),
        (&["init", "Cargo.toml"], 1),
        (&["--help"], 0),
    ] {
        assert_eq!(demo(here, here, args).code, Some(code), "{args:?}");
    }
}
