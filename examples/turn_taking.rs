//! Turn taking with a thread per client, a `Mutex` and a `Condvar`, and nothing else.
//!
//! Two players take turns to remove 1, 2 or 3 sticks from a pile. Whoever takes the last one wins.
//! Run `cargo run --example turn_taking`, and then `nc localhost 7000` in two other terminals.
//!
//! Networked Hangman has the same shape (`src/hangman/networked/server/turn_loop.rs`), but it also
//! handles players who leave, stay silent or type out of turn. This does not.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Condvar, Mutex};
use std::thread;

const PLAYERS: usize = 2;

/// The game. A thread may look at it or change it only while it holds the mutex.
struct Game {
    sticks: usize,
    /// The player who must move: 0 or 1.
    turn: usize,
    /// All that has happened, as text. Each thread remembers how much of it it has sent.
    events: Vec<String>,
}

/// What the threads share. A mutex with a condition variable is called a monitor.
struct SharedGame {
    game: Mutex<Game>,
    /// Notified after each move.
    changed: Condvar,
}

/// What a player's thread must do next.
enum Phase {
    MyTurn,
    Waiting,
    Over,
}

/// Opens the port, and hosts one game.
fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000")?;
    println!("Run `nc localhost 7000` in two other terminals.");
    host_game(&listener)
}

/// Gives each of the two players a thread, and returns when both threads have ended.
pub fn host_game(listener: &TcpListener) -> io::Result<()> {
    let shared = &SharedGame {
        game: Mutex::new(Game {
            sticks: 10,
            turn: 0,
            events: vec!["There are 10 sticks. Whoever takes the last one wins.".to_string()],
        }),
        changed: Condvar::new(),
    };
    thread::scope(|scope| {
        for player in 0..PLAYERS {
            let (socket, _) = listener.accept()?;
            scope.spawn(move || play(shared, player, &socket));
        }
        Ok(())
    })
}

/// The turn loop, which each player's thread runs.
fn play(shared: &SharedGame, player: usize, mut socket: &TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(socket);
    let mut sent_count = 0;
    writeln!(socket, "You are player {}.", player + 1)?;
    loop {
        let (events, phase) = shared.read(player, sent_count);
        sent_count += events.len();
        // The game is unlocked here, so a slow socket delays only this thread.
        for event in events {
            writeln!(socket, "{event}")?;
        }
        match phase {
            Phase::Over => return Ok(()),
            Phase::MyTurn => shared.take_sticks(player, read_move(&mut reader, socket)?),
            Phase::Waiting => shared.wait_for_events(sent_count),
        }
    }
}

/// Asks until the player types 1, 2 or 3.
fn read_move(reader: &mut impl BufRead, mut socket: &TcpStream) -> io::Result<usize> {
    loop {
        writeln!(socket, "Your turn. Take 1, 2 or 3 sticks:")?;
        let mut line = String::new();
        if reader.read_line(&mut line)? == 0 {
            return Err(io::Error::other("the player has left"));
        }
        let count = line.trim().parse().unwrap_or(0);
        if (1..=3).contains(&count) {
            return Ok(count);
        }
    }
}

impl SharedGame {
    /// Copies the events that a thread has not sent yet, and says what it must do next.
    fn read(&self, player: usize, sent_count: usize) -> (Vec<String>, Phase) {
        let game = self.game.lock().unwrap();
        let phase = if game.sticks == 0 {
            Phase::Over
        } else if game.turn == player {
            Phase::MyTurn
        } else {
            Phase::Waiting
        };
        (game.events[sent_count..].to_vec(), phase)
    }

    /// Plays a move, and wakes the waiting thread.
    fn take_sticks(&self, player: usize, wanted: usize) {
        let mut game = self.game.lock().unwrap();
        let count = wanted.min(game.sticks);
        game.sticks -= count;
        game.turn = (player + 1) % PLAYERS;
        let event = if game.sticks == 0 {
            format!("Player {} takes {count} and wins!", player + 1)
        } else {
            format!(
                "Player {} takes {count}, leaving {}.",
                player + 1,
                game.sticks
            )
        };
        game.events.push(event);
        self.changed.notify_all();
    }

    /// Sleeps until there is an event that this thread has not sent.
    fn wait_for_events(&self, sent_count: usize) {
        let mut game = self.game.lock().unwrap();
        // A `while`, not an `if`: a thread can wake when nobody notified it (a spurious wake-up).
        while game.events.len() == sent_count {
            // `wait` unlocks the mutex and sleeps. It locks the mutex again before it returns.
            game = self.changed.wait(game).unwrap();
        }
    }
}
