//! Several clients ask for one thing at the same moment, and exactly one gets it.

use std::sync::Barrier;
use std::thread;

use crate::bot::Bot;
use crate::classroom::Classroom;

/// Sends a request from every bot at once. Checks that all but one get `refusal`; returns that one.
fn race(bots: &mut [Bot], request: &str, refusal: &str) -> usize {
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

fn crowd(class: &Classroom) -> Vec<Bot> {
    (0..6).map(|n| class.bot(&format!("Racer {n}"))).collect()
}

#[test]
fn for_one_account_name() {
    let class = Classroom::new();
    let mut bots: Vec<_> = (0..6).map(|_| Bot::greeted(class.port)).collect();
    for (number, bot) in bots.iter_mut().enumerate() {
        bot.ask("USER→Ann");
        assert_eq!(bot.ask(&format!("PASS→{number}")), "REFUSED→no-account");
    }
    let winner = race(&mut bots, "CREATE", "REFUSED→username-taken");
    let login = Bot::greeted(class.port).log_in("Ann", &winner.to_string());
    assert_eq!(login, "WELCOME→0→0");
}

#[test]
fn for_one_game_name() {
    let class = Classroom::new();
    let mut bots = crowd(&class);
    for _ in 0..20 {
        let winner = race(&mut bots, "START→G", "REFUSED→game-exists");
        bots[winner].send("SIZE→1");
        bots[winner].until("TURN");
        bots[winner].send("WORD→x");
        bots[winner].until("OVER");
    }
}

#[test]
fn for_the_last_seat() {
    let class = Classroom::new();
    let (mut host, mut bots) = (class.bot("Host"), crowd(&class));
    for _ in 0..20 {
        host.start("G", 2);
        let winner = race(&mut bots, "JOIN→G", "REFUSED→game-full");
        assert!(host.until("TURN")[1].starts_with(&format!("JOINED→Racer {winner}→")));
        host.send("WORD→traveler");
        host.until("OVER");
        bots[winner].until("OVER");
    }
}
