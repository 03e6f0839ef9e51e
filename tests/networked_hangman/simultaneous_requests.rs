//! Several clients ask for one thing at the same moment, and exactly one gets it.

use std::sync::Barrier;
use std::thread;

use crate::bot::Bot;
use crate::test_server::TestServer;

/// Sends a request from every bot at once. Checks that all but one get `refusal`; returns that one.
fn ask_at_once(bots: &mut [Bot], request: &str, refusal: &str) -> usize {
    let start = &Barrier::new(bots.len());
    let run = |bot: &mut Bot| {
        start.wait();
        bot.ask(request)
    };
    let replies: Vec<_> = thread::scope(|scope| {
        let spawn = |bot| scope.spawn(move || run(bot));
        let racers: Vec<_> = bots.iter_mut().map(spawn).collect();
        racers.into_iter().map(|r| r.join().unwrap()).collect()
    });
    let refused = replies.iter().filter(|reply| *reply == refusal).count();
    assert_eq!(refused, replies.len() - 1, "{replies:?}");
    replies.iter().position(|reply| reply != refusal).unwrap()
}

fn six_bots(server: &TestServer) -> Vec<Bot> {
    (0..6).map(|n| server.bot(&format!("Racer {n}"))).collect()
}

#[test]
fn for_one_account_name() {
    let server = TestServer::new();
    let mut bots: Vec<_> = (0..6).map(|_| Bot::greeted(server.port)).collect();
    for (number, bot) in bots.iter_mut().enumerate() {
        bot.ask("USER→Ann");
        assert_eq!(bot.ask(&format!("PASS→{number}")), "REFUSED→no-account");
    }
    let winner = ask_at_once(&mut bots, "CREATE", "REFUSED→username-taken");
    let login = Bot::greeted(server.port).log_in("Ann", &winner.to_string());
    assert_eq!(login, "WELCOME→0→0");
}

#[test]
fn for_one_game_name() {
    let server = TestServer::new();
    let mut bots = six_bots(&server);
    for _ in 0..20 {
        let winner = ask_at_once(&mut bots, "START→G", "REFUSED→game-exists");
        bots[winner].send("SIZE→1");
        bots[winner].read_until("TURN");
        bots[winner].send("WORD→x");
        bots[winner].read_until("OVER");
    }
}

#[test]
fn for_the_last_seat() {
    let server = TestServer::new();
    let (mut host, mut bots) = (server.bot("Host"), six_bots(&server));
    for _ in 0..20 {
        host.start("G", 2);
        let winner = ask_at_once(&mut bots, "JOIN→G", "REFUSED→game-full");
        assert!(host.read_until("TURN")[1].starts_with(&format!("JOINED→Racer {winner}→")));
        host.send("WORD→traveler");
        host.read_until("OVER");
        bots[winner].read_until("OVER");
    }
}
