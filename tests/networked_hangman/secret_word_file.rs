//! Grading criteria: Secret Word File.

use std::collections::BTreeSet;

use crate::test_server::{SERVER, TestFolder, TestServer};

/// The secret words of some solo games.
fn words_drawn(file: &str, seed: &str, games: usize) -> Vec<String> {
    let folder = TestFolder::new();
    folder.write("my words.txt", file);
    folder.set("SecretWordFile", "my words.txt");
    let server = TestServer::in_folder(folder, &["--seed", seed]);
    let mut bot = server.bot("Ann");
    let mut draw = || bot.play_solo("x")[1].replace("REVEAL→", "");
    (0..games).map(|_| draw()).collect()
}

#[test]
fn each_game_draws_a_random_word_and_a_seed_repeats_the_draw() {
    let file = "apple\npear\nplum\n";
    let drawn = words_drawn(file, "1", 20);
    let different: BTreeSet<_> = drawn.iter().map(String::as_str).collect();
    assert_eq!(different, file.lines().collect());
    assert_eq!(drawn, words_drawn(file, "1", 20));
    assert_ne!(drawn, words_drawn(file, "2", 20));
}

#[test]
fn a_file_as_editors_save_it_reads_like_a_clean_one() {
    let saved = "\u{feff}Apple \r\n\r\n\tPEAR\r\napple\r\nplum";
    let clean = "apple\npear\nplum\n";
    assert_eq!(words_drawn(saved, "1", 10), words_drawn(clean, "1", 10));
}

#[test]
fn a_file_with_no_words_stops_the_server_with_the_cause() {
    for (contents, cause) in [
        (&b""[..], "hangmanwords.txt has no words"),
        (b"\r\n \r\n", "hangmanwords.txt has no words"),
        (b"\na+b", "hangmanwords.txt:2: skipping this line: '+' is"),
        ("e\u{301}cole".as_bytes(), "composed form (Unicode NFC)"),
        (b"\xff\xfea\0", "hangmanwords.txt: line 1 is not UTF-8"),
    ] {
        let folder = TestFolder::new();
        folder.write("hangmanwords.txt", contents);
        let ended = folder.run(SERVER, &[]).ended();
        assert!(ended.err.contains(cause), "{ended:?}");
        assert_eq!(ended.code, Some(1));
    }
}

#[test]
fn a_missing_file_stops_the_server_with_its_name() {
    let folder = TestFolder::new();
    folder.set("SecretWordFile", "nope.txt");
    let ended = folder.run(SERVER, &[]).ended();
    assert!(ended.err.contains("cannot read the word file nope.txt: "));
    assert_eq!(ended.code, Some(1));
}

#[test]
fn a_second_column_is_left_out_with_one_warning() {
    let folder = TestFolder::new();
    folder.write("hangmanwords.txt", "apple\tfruit\napple\ttree\n");
    let mut server = TestServer::in_folder(folder, &[]);
    assert_eq!(server.bot("Ann").play_solo("x")[1], "REVEAL→apple");
    server.process.kill();
    let warnings = server.process.err.whole();
    assert_eq!(warnings.matches("only the first column").count(), 1);
}

#[test]
fn a_word_with_a_joiner_can_be_guessed_without_it() {
    let folder = TestFolder::new();
    folder.write("hangmanwords.txt", "کتاب\u{200c}خانه");
    let server = TestServer::in_folder(folder, &[]);
    let mut player = server.player("Ann");
    player.answer(&["1", "G", "1", "2", "کتابخانه"]);
    player.out.expect("Secret Word _ _ _ _ \u{200c} _ _ _ _\n");
    player.out.expect("You win!");
}
