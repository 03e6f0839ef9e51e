//! Grading criteria: Multi-Player Game Play. The two-player sample is in `samples.rs`.

use crate::test_server::TestServer;

#[test]
fn four_players_move_in_joining_order_and_share_seven_misses() {
    let server = TestServer::with_accounts(&[]);
    let mut bots = server.game(["Ann", "Bob", "Cy", "Di"]);
    for (turn, letter) in "bcdfgh".char_indices() {
        bots[turn % 4].send(&format!("LETTER→{letter}"));
        let boards = bots
            .each_mut()
            .map(|bot| bot.read_until("TURN").pop().unwrap());
        let expected = format!("TURN→you→________→{}→{}", &"bcdfgh"[..=turn], 6 - turn);
        assert_eq!(boards[(turn + 1) % 4], expected);
        assert_eq!(boards.iter().filter(|b| b.contains("you")).count(), 1);
    }
    bots[2].send("LETTER→i");
    for bot in &mut bots {
        bot.read_until("MISS");
        bot.expect(&["HANGED", "REVEAL→traveler", "RECORD→you→0→1"]);
    }
    bots[2].expect(&["RECORD→@Ann→0→1", "RECORD→@Bob→0→1", "RECORD→@Di→0→1"]);
}

#[test]
fn only_the_player_whose_turn_it_is_can_move() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, mut bob] = server.game(["Ann", "Bob"]);
    assert_eq!(bob.ask("WORD→traveler"), "REFUSED→not-your-turn");
    // Even a guess sent a moment too early is refused, and not kept for the turn.
    bob.send("WORD→traveler");
    assert_eq!(ann.ask("LETTER→a"), "HIT→you→a");
    bob.expect(&["REFUSED→not-your-turn", "HIT→@Ann→a"]);
}

#[test]
fn a_wrong_word_puts_one_player_out_who_then_watches_to_the_end() {
    let server = TestServer::with_accounts(&[]);
    let (mut ann, mut bob) = (server.player("Ann"), server.player("Bob"));
    ann.answer(&["1", "G", "2", "2", "wrong"]);
    ann.out.expect("Waiting for 1 other user");
    bob.answer(&["2", "G", "1", "e"]);
    ann.out.expect("You lose!\nThe word was “traveler”.\n");
    ann.out.expect("Bob has guessed letter ‘e’.");
    let before_winning = bob.answer(&["2"]).out.expect("What is the secret word?");
    assert!(before_winning.contains("Ann has guessed the word ‘wrong’.\nAnn guessed the word inc"));
    assert!(!before_winning.contains("traveler") && !before_winning.contains("You have 6"));

    bob.answer(&["traveler"]).out.expect("You win!");
    ann.out
        .expect("Ann’s Record\n--------------\nWins – 0\nLosses – 1\n");
    ann.out
        .expect("Bob’s Record\n--------------\nWins – 1\nLosses – 0\n");
    assert_eq!(ann.ended().code, Some(0));
}

#[test]
fn everyone_loses_when_everyone_guesses_wrongly_and_nobody_is_sent_the_word_early() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, mut bob] = server.game(["Ann", "Bob"]);
    ann.send("WORD→x");
    bob.expect(&["WRONG→@Ann→x", "TURN→you→________→→7"]);
    bob.send("WORD→y");
    bob.expect(&["WRONG→you→y", "REVEAL→traveler"]);
    bob.expect(&["RECORD→you→0→1", "RECORD→@Ann→0→1", "OVER"]);
}

#[test]
fn games_run_side_by_side() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann, _bob] = server.game(["Ann", "Bob"]);
    assert_eq!(server.bot("Cy").play_solo("traveler")[1], "RECORD→you→1→0");
    ann.send("LETTER→t");
    ann.expect(&["HIT→you→t", "TURN→@Bob→t_______→t→7"]);
}
