//! A player that moves at once, and panics at any line it does not expect.

use std::sync::Barrier;
use std::time::{Duration, Instant};

use crate::SEATS;
use crate::connection::Connection;

pub const WORD: &str = "traveler";
/// Six hits and five misses, after which someone guesses the word.
const LETTERS: &str = "etaoinsrhlv";
pub const MOVES_PER_GAME: usize = LETTERS.len() + 1;

/// One player.
pub struct Bot {
    connection: Connection,
    number: usize,
    pub wins: usize,
    losses: usize,
}

/// What one bot knows of each move in its games.
#[derive(Default)]
pub struct Timings {
    moves: Vec<MoveTiming>,
}

/// When a bot saw one move, and when it sent the move if it was its own.
#[derive(Clone, Copy)]
struct MoveTiming {
    seen: Instant,
    sent: Option<Instant>,
}

impl Bot {
    /// Connects and exchanges greetings.
    pub fn connect(port: u16, number: usize) -> Bot {
        let mut connection = Connection::connect(port);
        connection.exchange("HANGMAN\t1", "HANGMAN\t1");
        Bot {
            connection,
            number,
            wins: 0,
            losses: 0,
        }
    }

    /// Logs in with a new account, which takes one password hash and one write to the disk.
    pub fn create_account(&mut self) {
        self.connection
            .exchange(&format!("USER\tbot{}", self.number), "OK");
        self.connection
            .exchange("PASS\tsecret", "REFUSED\tno-account");
        self.connection.exchange("CREATE", "WELCOME\t0\t0");
    }

    /// Plays whole games. A group's `Barrier` makes its other bots wait until the host has opened the game.
    pub fn play(&mut self, games: usize, groups: &[Barrier]) -> Timings {
        let group = self.number / SEATS;
        let mut timings = Timings::default();
        for _ in 0..games {
            if self.number.is_multiple_of(SEATS) {
                self.connection
                    .exchange(&format!("START\tgroup{group}"), "OK");
                self.connection.exchange(&format!("SIZE\t{SEATS}"), "OK");
                groups[group].wait();
            } else {
                groups[group].wait();
                self.connection
                    .exchange(&format!("JOIN\tgroup{group}"), "OK");
            }
            self.follow_game(&mut timings);
        }
        timings
    }

    /// Plays one game, and checks the final record against its own count.
    fn follow_game(&mut self, timings: &mut Timings) {
        let mut sent = None;
        loop {
            let line = self.connection.read();
            let fields: Vec<_> = line.split('\t').collect();
            match fields[..] {
                ["TURN", "you", _, tried, _] => {
                    sent = Some(Instant::now());
                    self.connection
                        .send(&match LETTERS.chars().nth(tried.len()) {
                            Some(letter) => format!("LETTER\t{letter}"),
                            None => format!("WORD\t{WORD}"),
                        });
                }
                [verb @ ("HIT" | "MISS" | "RIGHT"), who, _] => {
                    timings.moves.push(MoveTiming {
                        seen: Instant::now(),
                        sent: sent.take(),
                    });
                    if verb == "RIGHT" && who == "you" {
                        self.wins += 1;
                    } else if verb == "RIGHT" {
                        self.losses += 1;
                    }
                }
                ["RECORD", "you", wins, losses] => {
                    assert_eq!(
                        [wins.parse(), losses.parse()],
                        [Ok(self.wins), Ok(self.losses)]
                    );
                }
                ["JOINED" | "WAITING" | "STARTED" | "TURN" | "RECORD", ..] => {}
                ["OVER"] => return,
                _ => panic!("unexpected: {line}"),
            }
        }
    }
}

impl Timings {
    /// For each move of a group, the time from its sending until the last player saw it.
    pub fn delays(group: &[Timings]) -> Vec<Duration> {
        let delay = |index: usize| {
            let views = || group.iter().map(|timings| timings.moves[index]);
            let sent = views().find_map(|view| view.sent).unwrap();
            views().map(|view| view.seen - sent).max().unwrap()
        };
        (0..group[0].moves.len()).map(delay).collect()
    }
}
