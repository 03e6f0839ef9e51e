//! A player that moves at once, and panics at any line it does not expect.

use std::sync::Barrier;
use std::time::{Duration, Instant};

use crate::SEATS;
use crate::wire::Wire;

pub const WORD: &str = "traveler";
/// Six hits and five misses, after which someone guesses the word.
const LETTERS: &str = "etaoinsrhlv";
pub const MOVES_PER_GAME: usize = LETTERS.len() + 1;

/// One player.
pub struct Bot {
    wire: Wire,
    number: usize,
    pub wins: usize,
    losses: usize,
}

/// What one bot knows of each move at its table.
#[derive(Default)]
pub struct Timings {
    /// When it saw the move, and when it sent it if the move was its own.
    moves: Vec<(Instant, Option<Instant>)>,
}

impl Bot {
    /// Connects and exchanges greetings.
    pub fn connect(port: u16, number: usize) -> Bot {
        let mut wire = Wire::connect(port);
        wire.exchange("HANGMAN\t1", "HANGMAN\t1");
        Bot {
            wire,
            number,
            wins: 0,
            losses: 0,
        }
    }

    /// Logs in with a new account, which takes one password hash and one write to the disk.
    pub fn create_account(&mut self) {
        self.wire
            .exchange(&format!("USER\tbot{}", self.number), "OK");
        self.wire.exchange("PASS\tsecret", "REFUSED\tno-account");
        self.wire.exchange("CREATE", "WELCOME\t0\t0");
    }

    /// Plays whole games; each table's barrier keeps its guests waiting until the host has opened it.
    pub fn play(&mut self, games: usize, tables: &[Barrier]) -> Timings {
        let table = self.number / SEATS;
        let mut timings = Timings::default();
        for _ in 0..games {
            if self.number.is_multiple_of(SEATS) {
                self.wire.exchange(&format!("START\ttable{table}"), "OK");
                self.wire.exchange(&format!("SIZE\t{SEATS}"), "OK");
                tables[table].wait();
            } else {
                tables[table].wait();
                self.wire.exchange(&format!("JOIN\ttable{table}"), "OK");
            }
            self.follow_game(&mut timings);
        }
        timings
    }

    /// Plays one game, and checks the final record against its own count.
    fn follow_game(&mut self, timings: &mut Timings) {
        let mut sent = None;
        loop {
            let line = self.wire.read();
            let fields: Vec<_> = line.split('\t').collect();
            match fields[..] {
                ["TURN", "you", _, tried, _] => {
                    sent = Some(Instant::now());
                    self.wire.send(&match LETTERS.chars().nth(tried.len()) {
                        Some(letter) => format!("LETTER\t{letter}"),
                        None => format!("WORD\t{WORD}"),
                    });
                }
                [verb @ ("HIT" | "MISS" | "RIGHT"), who, _] => {
                    timings.moves.push((Instant::now(), sent.take()));
                    self.wins += usize::from(verb == "RIGHT" && who == "you");
                    self.losses += usize::from(verb == "RIGHT" && who != "you");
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
    /// For each move at a table, the time from its sending until the last player saw it.
    pub fn delays(table: &[Timings]) -> Vec<Duration> {
        let delay = |index: usize| {
            let views = || table.iter().map(|timings| timings.moves[index]);
            let sent = views().find_map(|(_, sent)| sent).unwrap();
            views().map(|(seen, _)| seen - sent).max().unwrap()
        };
        (0..table[0].moves.len()).map(delay).collect()
    }
}
