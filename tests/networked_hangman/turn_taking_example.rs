//! Plays `examples/turn_taking.rs` over real sockets, as two people with `nc` would.

#[allow(dead_code, reason = "its `main` uses a fixed port")]
#[path = "../../examples/turn_taking.rs"]
mod turn_taking;

use std::net::TcpListener;
use std::thread;

use crate::bot::Bot;

const YOUR_TURN: &str = "Your turn. Take 1, 2 or 3 sticks:";

#[test]
fn the_players_take_turns_and_both_see_every_move() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let server = thread::spawn(move || turn_taking::host_game(&listener));
    let mut players = [Bot::connect(port), Bot::connect(port)];
    for player in &mut players {
        player.read_until("There are 10 sticks.");
    }
    assert_eq!(players[0].ask("4"), YOUR_TURN);

    let moves = [
        ("3", "Player 1 takes 3, leaving 7."),
        ("2", "Player 2 takes 2, leaving 5."),
        ("3", "Player 1 takes 3, leaving 2."),
        ("3", "Player 2 takes 2 and wins!"),
    ];
    for (turn, (count, event)) in moves.into_iter().enumerate() {
        assert_eq!(players[turn % 2].ask(count), YOUR_TURN);
        for player in &mut players {
            player.expect(&[event]);
        }
    }
    server.join().unwrap().unwrap();
}
