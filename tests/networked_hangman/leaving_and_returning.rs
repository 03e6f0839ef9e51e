//! Players who idle, stop reading or are killed, at every stage. Nobody else is ever stalled.

use std::io::Write;
use std::time::Duration;

use crate::support::process::eventually;
use crate::test_server::TestServer;

#[test]
fn idling_at_any_question_stalls_nobody() {
    let server = TestServer::with_accounts(&[]);
    let questions = [
        ("Username: ", "Newcomer"),
        ("Password: ", "pw"),
        ("create a new account? ", "y"),
        ("password above? ", "y"),
        ("join a game? ", "1"),
        ("name of the game? ", "G"),
        ("(1-4)? ", "1"),
        ("What would you like to do? ", "1"),
        ("Letter to guess – ", "a"),
    ];
    let mut idler = server.client();
    for (wins, (question, answer)) in (1..).zip(questions) {
        idler.out.expect(question);
        let game = server.bot("Bob").play_solo("traveler");
        assert_eq!(game[1], format!("RECORD→you→{wins}→0"));
        idler.answer(&[answer]);
    }
    idler.out.expect("The letter ‘a’ is in the secret word.");
}

#[test]
fn idling_outside_a_game_frees_the_reserved_name_in_the_end() {
    let server = TestServer::with_accounts(&["--idle-seconds", "2"]);
    let ended = server.player("Ann").answer(&["1", "G"]).ended();
    assert!(ended.out.ends_with("(1-4)? \n"), "{ended:?}");
    assert!(ended.err.starts_with("client: You were idle for too long."));
    assert_eq!(server.bot("Bob").ask("START→G"), "OK");
}

#[test]
fn idling_on_a_turn_is_a_loss_while_others_wait() {
    let server = TestServer::with_accounts(&["--turn-seconds", "0.5"]);
    let (mut ann, mut bob) = (server.player("Ann"), server.bot("Bob"));
    ann.answer(&["1", "G", "2"]).out.expect("Waiting for 1");
    bob.join("G");
    bob.read_until("NO-MOVE→@Ann");
    bob.expect(&["TURN→you→________→→7"]);
    ann.out
        .expect("You ran out of time. You lose!\nThe word was “traveler”.");
    ann.out
        .expect("Bob ran out of time and is out of the game.");
    ann.out
        .expect("Ann’s Record\n--------------\nWins – 0\nLosses – 1");
    assert_eq!(ann.ended().code, Some(0));
}

#[test]
fn leaving_frees_a_reserved_name() {
    let server = TestServer::with_accounts(&[]);
    let (mut ann, mut bob) = (server.bot("Ann"), server.bot("Bob"));
    assert_eq!(ann.ask("START→G"), "OK");
    assert_eq!(bob.ask("START→G"), "REFUSED→game-exists");
    drop(ann);
    eventually("the name is free", || bob.ask("START→G") == "OK");
}

#[test]
fn being_killed_in_the_lobby_frees_the_seat_and_passes_on_the_host() {
    let server = TestServer::with_accounts(&[]);
    let (mut ann, mut bob) = (server.player("Ann"), server.player("Bob"));
    ann.answer(&["1", "G", "3"]).out.expect("Waiting for 2");
    bob.answer(&["2", "G"]).out.expect("Waiting for 1");
    ann.kill();
    bob.out
        .expect("User Ann has left the game.\n\nWaiting for 2");

    let ((mut ann, reply), mut cy) = (server.log_in("Ann"), server.bot("Cy"));
    assert_eq!(reply, "WELCOME→0→0");
    cy.join("G");
    ann.join("G");
    bob.out.expect("What would you like to do?");
}

#[test]
fn the_last_to_leave_the_lobby_ends_the_game() {
    let mut server = TestServer::with_accounts(&[]);
    server.bot("Ann").start("G", 2);
    server
        .process
        .out
        .expect("Ann - left game G before it started.");
    assert_eq!(server.bot("Bob").ask("START→G"), "OK");
}

#[test]
fn a_player_killed_on_their_turn_is_skipped_and_can_resume() {
    let mut server = TestServer::with_accounts(&[]);
    let (mut ann, mut bob) = (server.player("Ann"), server.bot("Bob"));
    ann.answer(&["1", "G", "2"]).out.expect("Waiting for 1");
    bob.join("G");
    bob.read_until("TURN→@Ann");
    ann.kill();
    bob.expect(&["DROPPED→Ann→60", "TURN→you→________→→7"]);
    bob.send("LETTER→e");
    bob.expect(&["HIT→you→e", "TURN→you→____e_e_→e→7"]);

    let mut ann = server.client();
    ann.answer(&["Ann", "pw"]);
    ann.out
        .expect("You are back in your game.\n\nUser Bob is in the game.");
    ann.out
        .expect("Secret Word: _ _ _ _ E _ E _\nLetters tried: E\nYou have 7");
    bob.expect(&["RETURNED→Ann"]);
    bob.send("LETTER→z");
    ann.answer(&["2", "traveler"]).out.expect("You win!");
    server.process.out.expect("G Ann - lost the connection.");
    server.process.out.expect("G Ann - returned to the game.");
}

#[test]
fn a_player_killed_off_their_turn_interrupts_a_question_which_is_asked_again() {
    let server = TestServer::with_accounts(&["--grace-seconds", "0.1"]);
    let (mut ann, mut bob) = (server.player("Ann"), server.player("Bob"));
    ann.answer(&["1", "G", "2", "1"])
        .out
        .expect("Waiting for 1");
    bob.answer(&["2", "G"]);
    ann.out.expect("Letter to guess – ");
    bob.kill();
    ann.out.expect("Bob has lost the connection");
    ann.out
        .expect("Bob did not come back in time and is out of the game.\nLetter to guess – ");
    ann.answer(&["a"]).out.expect("‘a’ is in the secret word.");
    assert_eq!(server.log_in("Bob").1, "WELCOME→0→1");
}

#[test]
fn a_game_that_everyone_drops_ends_by_itself_and_frees_its_name() {
    let mut server = TestServer::with_accounts(&["--grace-seconds", "0.1"]);
    drop(server.game(["Ann", "Bob"]));
    server.process.out.expect("did not return in time.");
    server.process.out.expect("did not return in time.");
    let (mut ann, reply) = server.log_in("Ann");
    assert_eq!(reply, "WELCOME→0→1");
    assert_eq!(ann.ask("START→G"), "OK");
}

#[test]
fn a_player_who_is_away_when_another_wins_loses_once() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, bob] = server.game(["Ann", "Bob"]);
    drop(bob);
    ann.read_until("DROPPED");
    ann.send("WORD→traveler");
    ann.read_until("OVER");
    assert_eq!(server.log_in("Bob").1, "WELCOME→0→1");
}

#[test]
fn a_second_login_takes_over_the_seat_and_the_first_is_told() {
    let server = TestServer::with_accounts(&[]);
    let mut first = server.player("Ann");
    first.answer(&["1", "G", "2"]).out.expect("Waiting for 1");
    let (mut second, reply) = server.log_in("Ann");
    assert_eq!([reply, second.read()], ["RESUMED→0→0", "WAITING→1"]);
    let told = "client: Your account has logged in somewhere else.\n";
    assert_eq!(first.ended().err, told);

    let mut bob = server.bot("Bob");
    bob.join("G");
    bob.read_until("TURN");
    let (mut third, _) = server.log_in("Ann");
    third.expect(&["JOINED→Bob→0→0", "TURN→you→________→→7"]);
    second.read_until("BYE");
    third.send("LETTER→a");
    bob.expect(&["HIT→@Ann→a"]);
}

#[test]
fn a_second_login_frees_the_first_ones_reserved_name() {
    let server = TestServer::with_accounts(&[]);
    let mut first = server.bot("Ann");
    first.ask("START→G");
    assert_eq!(server.bot("Ann").ask("START→G"), "OK");
    first.expect(&["BYE→Your account has logged in somewhere else.", ""]);
}

#[test]
fn a_client_that_stops_reading_delays_nobody_even_with_its_socket_full() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, bob] = server.game(["Ann", "Bob"]);
    // Bob never reads the refusals of these requests, so his thread becomes stuck writing one.
    let stuck_after = Some(Duration::from_millis(300));
    bob.socket().set_write_timeout(stuck_after).unwrap();
    ann.send("LETTER→a");
    ann.read_until("TURN→@Bob");
    let flood = "CREATE\n".repeat(10_000);
    assert!((0..2000).any(|_| bob.socket().write_all(flood.as_bytes()).is_err()));

    let (mut bob_again, reply) = server.log_in("Bob");
    assert_eq!(reply, "RESUMED→0→0");
    bob_again.read_until("TURN→you");
    bob_again.send("WORD→traveler");
    ann.expect(&["RIGHT→@Bob→traveler"]);
}

#[test]
fn a_client_that_goes_silent_counts_as_dropped_and_a_live_one_does_not() {
    let server = TestServer::with_accounts(&["--silence-seconds", "2"]);
    let mut ann = server.player("Ann");
    ann.answer(&["1", "G", "2"]).out.expect("Waiting for 1");
    let mut silent = server.bot("Bob");
    silent.join("G");
    ann.out.expect("Bob has lost the connection");
    ann.answer(&["2", "traveler"]).out.expect("You win!");
}

#[cfg(target_os = "linux")]
#[test]
fn threads_and_sockets_are_freed() {
    use crate::bot::Bot;

    let server = TestServer::with_accounts(&[]);
    let pid = server.process.child.id();
    let count = |what| {
        std::fs::read_dir(format!("/proc/{pid}/{what}"))
            .unwrap()
            .count()
    };
    let sockets_at_rest = count("fd");
    let game = server.game(["Ann", "Bob", "Cy", "Di"]);
    let crowd: Vec<_> = (0..100).map(|_| Bot::greeted(server.port)).collect();
    let threads_when_busy = count("task");
    assert!(threads_when_busy > 104 && count("fd") > 104);
    drop((game, crowd));
    eventually("the sockets close", || count("fd") <= sockets_at_rest);
    // The listener keeps a few spare threads for the next clients.
    eventually("the threads end", || count("task") < threads_when_busy / 2);
}
