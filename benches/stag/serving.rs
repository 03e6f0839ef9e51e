//! The speed of commands over TCP, with a new connection for each. It compares the real server with a
//! bare server, which has no game.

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
    let ours = start_our_server();
    let bare = Server::start(Command::new(env::current_exe().unwrap()).arg("--bare"));
    let mut our_rates = Vec::new();
    let mut bare_rates = Vec::new();
    let mut ratios = Vec::new();
    // Alternate between the servers, so that other work on the machine affects both alike.
    for _ in 0..ROUNDS {
        let our_rate = commands_per_second(ours.port);
        let bare_rate = commands_per_second(bare.port);
        our_rates.push(our_rate);
        bare_rates.push(bare_rate);
        ratios.push(our_rate / bare_rate);
    }
    println!("{CLIENTS} clients, a connection for each command");
    println!(
        "  commands/s            {:.0}",
        median(our_rates.into_iter())
    );
    println!(
        "  bare server's         {:.0}",
        median(bare_rates.into_iter())
    );
    println!("  ratio                 {:.2}", median(ratios.into_iter()));
    println!("  server's peak memory  {}", ours.peak_memory());
    // Keep these servers running, so that the time to stop one is not measured.
    let mut running = Vec::new();
    let mut first_reply = || {
        let server = start_our_server();
        send_request(server.port, "Ann: look\n");
        running.push(server);
    };
    println!(
        "  launch to first reply {:.1?}",
        median((0..ROUNDS).map(|_| time(&mut first_reply)))
    );
}

/// The baseline. Each of its threads accepts a connection, reads, sends a fixed reply, and repeats.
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
    thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(serve);
        }
    });
}

/// Starts the real server on the bundled world.
fn start_our_server() -> Server {
    Server::start(Command::new(env!("CARGO_BIN_EXE_server")).args(["stag", "--port=0"]))
}

/// Commands per second, when all the clients send at once.
fn commands_per_second(port: u16) -> f64 {
    let script =
        |n| COMMANDS.map(|command| format!("Player {}: {command}\n", char::from(b'A' + n)));
    let mut scripts: Vec<_> = (0..CLIENTS).map(script).collect();
    let (_, elapsed) = all_at_once(&mut scripts, |script| {
        for line in script.iter().cycle().take(COMMANDS_PER_CLIENT) {
            send_request(port, line);
        }
    });
    (scripts.len() * COMMANDS_PER_CLIENT) as f64 / elapsed.as_secs_f64()
}

/// Sends one command, and reads its whole reply.
fn send_request(port: u16, line: &str) {
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket.write_all(line.as_bytes()).unwrap();
    let mut reply = Vec::with_capacity(1024);
    socket.read_to_end(&mut reply).unwrap();
    assert!(reply.ends_with(b"\n\x04\n"));
}
