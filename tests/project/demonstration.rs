//! Tests of `demo --auto` and `demo init`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::DEMO;
use crate::support::process::{Ended, Process, in_parallel};

/// Runs `demo` in a folder, which it also uses for its temporary files, and waits for it to end.
fn run_demo(folder: &Path, args: &[&str]) -> Ended {
    let mut command = Command::new(DEMO);
    command.args(args).current_dir(folder);
    command.env("TMPDIR", folder).env("TMP", folder);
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
        "  |   O\n",
        "Cy,plum,1",
        "Words guessed",
        "\nCy ",
        "Also here: Ann",
        "You died",
        "medal",
        "Part 1",
        "Crash!",
        "checksum",
        "All four games worked.",
    ] {
        let (_, after) = rest.split_once(expected).expect(expected);
        rest = after;
    }
    assert_eq!(rest, "\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert!(!ended.out.contains('\x1b'));

    // A caption is the second line above a row of `=`. It starts with the name of a criterion.
    let marking = fs::read_to_string("docs/marking.md").unwrap();
    let lines: Vec<&str> = ended.out.lines().collect();
    let captions: Vec<_> = lines
        .windows(3)
        .filter(|rows| rows[2].starts_with("====="))
        .collect();
    assert_eq!(captions.len(), 29);
    for rows in captions {
        let (criterion, _position) = rows[0].split_once("  ").unwrap();
        assert!(marking.contains(&format!("| {criterion}")), "{criterion}");
    }
}

#[test]
fn both_hangman_players_always_see_a_hit_a_shared_miss_and_then_the_word() {
    // Each run draws its own word. A test in `guesses.rs` checks the plan for every word.
    in_parallel(0..4, |_| {
        let folder = tempfile::tempdir().unwrap();
        let out = run_demo(folder.path(), &["--auto", "hangman"]).out;
        let on_both_screens = |text: &str| {
            let rows: Vec<_> = out.lines().filter_map(|row| row.split_once('|')).collect();
            rows.iter().any(|(anns, _)| anns.contains(text))
                && rows.iter().any(|(_, bobs)| bobs.contains(text))
        };
        for text in [
            "is in the secret",
            "is not in the",
            "have 6 incorrect",
            "Letter to guess",
        ] {
            assert!(on_both_screens(text), "{text}: {out}");
        }
        assert!(out.contains("You win!") && !out.contains("STAG"), "{out}");
        assert!(out.ends_with("\nNetworked Hangman worked.\n"), "{out}");
    });
}

#[test]
fn step_waits_for_enter_and_goes_on_at_the_end_of_the_input() {
    let mut demo = Process::start(Command::new(DEMO).args(["--step", "offline"]));
    demo.out.expect("Hangman 1/8");
    assert!(!demo.out.expect("Press Enter").contains("2/8"));
    demo.answer(&[""]);
    demo.out.expect("Hangman 2/8");
    let ended = demo.finish();
    assert_eq!(ended.out.matches("Press Enter").count(), 2);
    assert!(
        ended.out.ends_with("Offline Hangman worked.\n"),
        "{ended:?}"
    );
}

#[test]
#[cfg(unix)]
fn the_demonstration_exits_1_if_a_game_goes_wrong() {
    // `ulimit -n 8` allows only 8 open files and sockets. That is enough to write the sample files
    // and start the server, but not enough to connect two players.
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 8; exec \"$0\" --auto", DEMO]);
    let ended = Process::start(&mut command).finish();
    assert_eq!(ended.code, Some(1));
    assert!(
        ended.err.contains("Networked Hangman went wrong") && !ended.out.contains("All four"),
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
        (&["--auto", "stag", "race"], 2),
        (&["--auto", "--seconds", "0"], 2),
        (&["--step", "chess"], 2),
        (&["play"], 2),
        (&["--fast"], 2),
        // `Cargo.toml` is a file, so it cannot be used as a folder.
        (&["init", "Cargo.toml"], 1),
        (&["--help"], 0),
    ] {
        assert_eq!(run_demo(here, args).code, Some(code), "{args:?}");
    }
}
