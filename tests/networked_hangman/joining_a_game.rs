//! Grading criteria: Joining a Game.

use crate::test_server::TestServer;

#[test]
fn a_game_that_is_missing_or_full_returns_the_player_to_the_menu() {
    let server = TestServer::with_accounts(&[]);
    let _players = server.game(["Ann", "Bob"]);
    let mut cy = server.player("Cy");
    cy.answer(&["2", "Nope", "2", "g"]);
    cy.out
        .expect("There is no game with name Nope.\n\n1) Start");
    let full = "The game g does not have space for another user to join.\n\n1) Start";
    cy.out.expect(full);
}

#[test]
fn a_newcomer_meets_everyone_and_everyone_meets_the_newcomer() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|name| server.bot(name));
    ann.play_solo("traveler");
    bob.play_solo("wrong");
    ann.start("OneGame", 3);
    bob.join("onegame");
    cy.join("ONEGAME");
    ann.expect(&["WAITING→2", "JOINED→Bob→0→1", "WAITING→1"]);
    ann.expect(&["JOINED→Cy→0→0", "STARTED"]);
    bob.expect(&["JOINED→Ann→1→0", "WAITING→1", "JOINED→Cy→0→0", "STARTED"]);
    cy.expect(&["JOINED→Ann→1→0", "JOINED→Bob→0→1", "STARTED"]);
}
