//! The client's end of a connection, the same for the game and for the echo server.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

/// A socket that carries lines.
pub struct Connection(BufReader<TcpStream>);

impl Connection {
    /// Connects to a server on this machine.
    pub fn connect(port: u16) -> Connection {
        let socket = TcpStream::connect(("127.0.0.1", port)).expect("is `ulimit -n` too low?");
        socket.set_nodelay(true).unwrap();
        let timeout = Some(Duration::from_secs(120));
        socket.set_read_timeout(timeout).unwrap();
        Connection(BufReader::new(socket))
    }

    /// Sends a line, in one write.
    pub fn send(&mut self, line: &str) {
        let line = format!("{line}\n");
        self.0.get_mut().write_all(line.as_bytes()).unwrap();
    }

    /// Reads the next line other than a heartbeat.
    pub fn read(&mut self) -> String {
        loop {
            let mut line = String::new();
            self.0.read_line(&mut line).unwrap();
            assert_eq!(line.pop(), Some('\n'), "the server hung up");
            if line != "PING" {
                return line;
            }
            self.send("PONG");
        }
    }

    /// Sends a line, and checks the reply.
    pub fn exchange(&mut self, line: &str, reply: &str) {
        self.send(line);
        assert_eq!(self.read(), reply);
    }
}
