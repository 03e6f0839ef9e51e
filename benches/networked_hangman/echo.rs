//! The baseline: a thread-per-client server that only sends back what it reads.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::{env, thread};

use crate::connection::Connection;
use crate::support::all_at_once;

/// Serves until the process is killed.
pub fn serve() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    eprintln!("{}", listener.local_addr().unwrap());
    for socket in listener.incoming() {
        let mut socket = socket.unwrap();
        socket.set_nodelay(true).unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 1024];
            while let Ok(length @ 1..) = socket.read(&mut buffer) {
                let _ = socket.write_all(&buffer[..length]);
            }
        });
    }
}

/// Measures round trips a second, from a process of its own so that it has its own descriptors.
pub fn rate(port: u16, clients: usize, trips: usize) -> f64 {
    let numbers = [port.into(), clients, trips].map(|number| number.to_string());
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command
        .arg("--echo-clients")
        .args(numbers)
        .output()
        .unwrap();
    let rate = String::from_utf8_lossy(&output.stdout).trim().parse();
    rate.unwrap_or_else(|_| panic!("{output:?}"))
}

/// Has every client make round trips with a line the size of a move, and prints their rate.
pub fn run_clients(port: u16, clients: usize, trips: usize) {
    let trip = |connection: &mut Connection| connection.exchange("LETTER\ta", "LETTER\ta");
    let mut connections = Vec::new();
    for _ in 0..clients {
        let mut connection = Connection::connect(port);
        // One trip first, so that the start of the server's thread is not timed.
        trip(&mut connection);
        connections.push(connection);
    }
    let (_, time) = all_at_once(&mut connections, |connection| {
        (0..trips).for_each(|_| trip(connection))
    });
    println!("{}", (clients * trips) as f64 / time.as_secs_f64());
}
