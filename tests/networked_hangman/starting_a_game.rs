//! Grading criteria: Starting a Game.

use crate::test_server::TestServer;

#[test]
fn a_name_in_use_is_refused_in_any_case_and_asked_for_again() {
    let server = TestServer::with_accounts(&[]);
    let mut host = server.bot("Ann");
    host.start("Die Straße", 2);
    let mut bob = server.player("Bob");
    bob.answer(&["1", "DIE STRASSE", "Other"]);
    let asked_again = "What is the name of the game? \nHow many users";
    let expected = format!("DIE STRASSE already exists.\n{asked_again}");
    bob.out.expect(&expected);
}

#[test]
fn the_menu_and_the_size_are_asked_for_until_they_are_valid() {
    let server = TestServer::with_accounts(&[]);
    let mut ann = server.player("Ann");
    ann.answer(&["3", "1", "G", "0", "5", "two", "", "4"]);
    ann.out.expect("That is not a valid option.\n\n1) Start a");
    for _ in 0..4 {
        let error = "A game can only have between 1-4 players.\nHow many users";
        ann.out.expect(error);
    }
    ann.out.expect("Waiting for 3 other users to join...\n");
}

#[test]
fn a_name_is_free_as_soon_as_its_game_ends() {
    let server = TestServer::with_accounts(&[]);
    let mut ann = server.bot("Ann");
    ann.play_solo("traveler");
    assert_eq!(ann.ask("JOIN→Solo"), "REFUSED→no-game");
    assert_eq!(ann.ask("START→Solo"), "OK");
}

#[test]
fn a_name_may_be_empty_or_64_kib_long() {
    let server = TestServer::with_accounts(&[]);
    for (host, game) in [("Ann", String::new()), ("Cy", "\\\t".repeat(32 * 1024))] {
        let mut client = server.player(host);
        client
            .answer(&["1", &game, "2"])
            .out
            .expect("Waiting for 1");
        server.bot("Guest").join(&game);
        client.out.expect("All users have joined.");
        // The guest's seat is held; end the game so that they can join the next.
        client.answer(&["2", "traveler"]).ended();
    }
}
