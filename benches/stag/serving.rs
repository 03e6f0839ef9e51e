//! Commands over TCP, a connection each, against the real server and against a bare one.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::{env, thread};

use crate::support::{Server, all_at_once, median, time};

const CLIENTS: u8 = 16;
const ROUNDS: usize = 15;
const COMMANDS_PER_CLIENT: usize = 500;
const COMMANDS: [&str; 6] = [
    "look",
    "get rope",
    "inv",
    "drop rope",
    "goto beach",
    "goto jetty",
];

/// Prints the rates, the time to the first reply, and the memory.
pub fn measure() {
    let ours = start();
    let bare = Server::start(Command::new(env::current_exe().unwrap()).arg("--bare"));
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| (rate(ours.port), rate(bare.port)))
        .collect();
    println!("{CLIENTS} clients, a connection for each command");
    println!(
        "  commands/s            {:.0}",
        median(rounds.iter().map(|r| r.0))
    );
    println!(
        "  bare server's         {:.0}",
        median(rounds.iter().map(|r| r.1))
    );
    println!(
        "  ratio                 {:.2}",
        median(rounds.iter().map(|r| r.0 / r.1))
    );
    println!("  server's peak memory  {}", ours.peak_memory());
    let mut running = Vec::new();
    let mut first_reply = || {
        let server = start();
        ask(server.port, "Ann: look\n");
        running.push(server);
    };
    println!(
        "  launch to first reply {:.1?}",
        median((0..ROUNDS).map(|_| time(&mut first_reply)))
    );
}

/// The yardstick: a thread for each client that accepts, reads, sends a fixed reply and goes round.
pub fn bare_server() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    eprintln!("{}", listener.local_addr().unwrap());
    let reply = "x".repeat(200) + "\n\u{4}\n";
    let serve = || {
        for mut socket in listener.incoming().map(Result::unwrap) {
            assert_ne!(socket.read(&mut [0; 1024]).unwrap(), 0);
            socket.write_all(reply.as_bytes()).unwrap();
        }
    };
    thread::scope(|scope| (0..CLIENTS).for_each(|_| drop(scope.spawn(serve))));
}

/// Starts the real server on the default world.
fn start() -> Server {
    Server::start(Command::new(env!("CARGO_BIN_EXE_server")).args(["stag", "--port=0"]))
}

/// Commands a second, from all the clients at once.
fn rate(port: u16) -> f64 {
    let script =
        |n| COMMANDS.map(|command| format!("Player {}: {command}\n", char::from(b'A' + n)));
    let mut scripts: Vec<_> = (0..CLIENTS).map(script).collect();
    let (_, time) = all_at_once(&mut scripts, |script| {
        script
            .iter()
            .cycle()
            .take(COMMANDS_PER_CLIENT)
            .for_each(|line| ask(port, line));
    });
    (scripts.len() * COMMANDS_PER_CLIENT) as f64 / time.as_secs_f64()
}

/// Sends one command, and reads its whole reply.
fn ask(port: u16, line: &str) {
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket.write_all(line.as_bytes()).unwrap();
    let mut reply = Vec::with_capacity(1024);
    socket.read_to_end(&mut reply).unwrap();
    assert!(reply.ends_with(b"\n\x04\n"));
}
