//! Reading `hangmanPlayers.txt`: missing, edited by hand, or beyond understanding.

use std::fs;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::desk::{Desk, LOG_IN, PLAYERS, TWO_PLAYERS, WIN};

const CANNOT_OPEN: &str = "hangmanPlayers.txt could not be opened for some reasons.\n";
const LIST: [&str; 4] = ["2", "admin", "admin", "1"];

#[test]
fn with_no_file_the_game_says_so_and_creates_one_at_the_first_save() {
    let desk = Desk::empty();
    let ended = desk.run(&LIST);
    assert!(
        ended
            .out
            .contains(&format!("{CANNOT_OPEN}0 player records read"))
    );
    assert!(ended.out.contains("\nadmin "));
    assert!(!desk.path(PLAYERS).exists());
    desk.run(&["1", "Bo", "pw", "pw"]);
    assert_eq!(desk.players(), "admin,admin,0\nBo,pw,0\n");
}

#[test]
fn a_file_from_notepad_or_a_spreadsheet_reads_like_a_clean_one() {
    let clean = Desk::with(TWO_PLAYERS).run(&LIST).out;
    for saved in [
        "\u{feff}admin,admin,0\r\nAnn, Secret, 2",
        "\u{feff}Name;Password;Count;\r\n\"admin\";\"admin\";0;\r\n;;;\r\nAnn;Secret;2;\r\n",
        "admin\tadmin\t0\rAnn\tSecret\t2\r",
    ] {
        let desk = Desk::with(saved);
        assert_eq!(desk.run(&LIST).out, clean);
        desk.run(&[LOG_IN, WIN].concat());
        assert_eq!(desk.players(), "admin,admin,0\nAnn,Secret,3\n");
    }
}

#[test]
fn a_file_that_cannot_be_understood_is_named_by_line_and_never_overwritten() {
    for (saved, cause) in [
        (&b"a,b,1\nAnn,Secret,two\n"[..], "txt:2: the count 'two'"),
        (b"a,b,1\nZo\xeb,pw,1\n", "txt: line 2 is not UTF-8"),
    ] {
        let desk = Desk::with(saved);
        let ended = desk.run(&["1", "Bo", "pw", "pw"]);
        assert!(ended.out.ends_with(CANNOT_OPEN), "{ended:?}");
        assert!(ended.err.contains(cause), "{ended:?}");
        assert_eq!(ended.code, Some(1));
        assert_eq!(fs::read(desk.path(PLAYERS)).unwrap(), saved);
    }
}

#[test]
fn control_characters_cannot_be_registered_and_from_the_file_are_spelt_out() {
    let desk = Desk::with("Eve\x1b[2J,\x07,0\n");
    let too_long = "x".repeat(256);
    let attempts = ["1", "Bo\x1b[D", &too_long, "Bo", "a\rb", "a\rb", ""];
    let screen = desk.run(&[&attempts[..], &LIST].concat()).out;
    assert_eq!(screen.matches("other control keys").count(), 2);
    assert!(screen.contains("at most 255 characters"));
    assert!(screen.contains(r"Eve\u{1b}[2J") && !screen.contains(['\x1b', '\x07']));
}

#[test]
fn any_name_and_password_that_registration_accepts_work_after_a_restart() {
    let alphabet: Vec<_> = ",;\"' \\%=0aAé\u{301}ßЖ李🎲\u{a0}\u{feff}"
        .chars()
        .collect();
    let mut random = StdRng::seed_from_u64(1);
    let mut text = || -> String {
        let length = random.random_range(1..5);
        (0..length)
            .map(|_| alphabet.choose(&mut random).unwrap())
            .collect()
    };
    let desk = Desk::with("");
    let mut accepted = Vec::new();
    for _ in 0..60 {
        let (name, password) = (text(), text());
        if desk
            .run(&["1", &name, &password, &password])
            .out
            .contains("Saved.")
        {
            accepted.push((name, password));
        }
    }
    assert!(accepted.len() > 45);
    for (name, password) in accepted {
        let screen = desk.run(&["2", &name, &password]).out;
        assert!(
            screen.contains(&format!("Hello, {name}!")),
            "{name:?} {password:?}"
        );
    }
}
