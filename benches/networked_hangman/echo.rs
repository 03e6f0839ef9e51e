//! The yardstick: a thread-per-client server that only sends back what it reads.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use crate::wire::Wire;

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

/// Connects, and waits until the server's thread is running, so that its start is not timed.
pub fn connect(port: u16) -> Wire {
    let mut wire = Wire::connect(port);
    bounce(&mut wire, 1);
    wire
}

/// Makes round trips with a line the size of a move.
pub fn bounce(wire: &mut Wire, trips: usize) {
    for _ in 0..trips {
        wire.exchange("LETTER\ta", "LETTER\ta");
    }
}
