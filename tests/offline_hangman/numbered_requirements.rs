//! The assignment's numbered requirements and its table of errors, each as a whole transcript.

use crate::desk::{Desk, LOG_IN, TWO_PLAYERS, WIN};
use crate::support::transcript::TranscriptRun;

/// Plays a transcript that begins at the first question, and returns the players file afterwards.
#[track_caller]
fn perform(transcript: &str) -> String {
    let desk = Desk::with(TWO_PLAYERS);
    let whole = include_str!("transcripts/1_starting.txt").to_string() + transcript;
    TranscriptRun::start(desk.start(&[]), &whole).check();
    desk.players()
}

#[test]
fn section_1_welcomes_counts_the_records_and_asks_for_an_option() {
    let rest =
        "Select an option: «4»\nError! Please select a menu option from 1-3: «3»\nGoodbye!\n";
    assert_eq!(perform(rest), TWO_PLAYERS);
}

#[test]
fn section_2_authentication_is_case_sensitive_asks_again_and_shows_the_count() {
    let players = perform(include_str!("transcripts/2_authentication.txt"));
    assert_eq!(players, TWO_PLAYERS);
}

#[test]
fn sections_3_and_6_1_registration_needs_a_free_name_and_the_password_twice() {
    let players = perform(include_str!("transcripts/3_registration.txt"));
    assert_eq!(players, format!("{TWO_PLAYERS}ann,two words,0\n"));
}

#[test]
fn sections_4_and_5_2_to_5_4_a_won_round_is_counted_and_saved() {
    let players = perform(include_str!("transcripts/4_winning.txt"));
    assert_eq!(players, "admin,admin,0\nAnn,Secret,3\n");
}

#[test]
fn sections_5_1_5_3_and_6_2_six_wrong_guesses_draw_the_hangman_and_show_the_word() {
    let players = perform(include_str!("transcripts/5_losing.txt"));
    assert_eq!(players, TWO_PLAYERS);
}

#[test]
fn section_6_3_the_administrator_lists_the_players_and_plays() {
    let players = perform(include_str!("transcripts/6_administrator.txt"));
    assert_eq!(players, TWO_PLAYERS);
}

#[test]
fn section_5_4_each_change_is_in_the_file_before_the_next_question() {
    let desk = Desk::with(TWO_PLAYERS);
    let mut game = desk.start(&[]);
    game.answer(&["1", "Bo", "pw", "pw"])
        .out
        .expect("Guess a letter");
    assert!(desk.players().ends_with("Bo,pw,0\n"));
    for count in 1..=2 {
        game.answer(&WIN).out.expect("Guess another word?");
        assert!(desk.players().ends_with(&format!("Bo,pw,{count}\n")));
        game.answer(&["y"]);
    }
}

#[test]
fn section_6_3_the_administrator_is_there_even_if_the_file_lacks_one() {
    let desk = Desk::with("Ann,Secret,2\n");
    let ended = desk.run(&[&["1", "admin", "", "2", "admin", "admin", "2"][..], &WIN].concat());
    assert!(ended.out.contains("1 player record read"));
    assert!(ended.out.contains("The login name is already in use"));
    assert_eq!(desk.players(), "admin,admin,1\nAnn,Secret,2\n");
}

#[test]
fn the_end_of_input_at_any_question_exits_cleanly() {
    let register = ["9", "1", "Bo", "pw", "pw"];
    let admin = ["n", "2", "admin", "admin", "9", "1", "2"];
    let answers = [&register[..], &WIN, &["?", "n"], &LOG_IN, &WIN, &admin].concat();
    for count in 0..=answers.len() {
        let ended = Desk::with(TWO_PLAYERS).run(&answers[..count]);
        assert_eq!((ended.code, ended.err.as_str()), (Some(0), ""));
        assert!(ended.out.ends_with(": \n"), "{ended:?}");
    }
}

#[test]
fn help_version_and_mistakes_touch_no_file() {
    let desk = Desk::empty();
    for (arg, code) in [("--help", 0), ("--version", 0), ("--seed=x", 2), ("x", 2)] {
        assert_eq!(desk.start(&[arg]).ended().code, Some(code));
    }
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 1);
}
