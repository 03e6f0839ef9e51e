//! A helper that starts `server stag`, and talks to it through plain sockets.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use crate::support::process::{Process, TIMEOUT};

pub const SERVER: &str = env!("CARGO_BIN_EXE_server");
pub const CLIENT: &str = env!("CARGO_BIN_EXE_client");
pub const GARDEN: [&str; 2] = ["res/worlds/garden.dot", "res/worlds/garden.xml"];

/// Starts `server stag` or `client stag` with some arguments.
pub fn start_program(program: &str, args: &[&str]) -> Process {
    Process::start(Command::new(program).arg("stag").args(args))
}

/// A server on a free port.
pub struct RunningServer {
    pub process: Process,
    pub port: u16,
}

impl RunningServer {
    /// Starts the server with extra arguments, and waits until it listens.
    pub fn start(args: &[&str]) -> RunningServer {
        let mut process = start_program(SERVER, &[&["--port=0"], args].concat());
        let port = process.listening_port();
        RunningServer { process, port }
    }

    /// Connects and sends some bytes.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        socket.write_all(bytes.as_ref()).unwrap();
        socket
    }

    /// Sends one line, and returns the text of the reply.
    pub fn request(&self, line: &str) -> String {
        read_reply(self.send(format!("{line}\n")))
    }
}

/// Reads until the server closes, checks the framing, and returns the text.
#[track_caller]
pub fn read_reply(mut socket: TcpStream) -> String {
    let mut all = String::new();
    socket.read_to_string(&mut all).unwrap();
    let text = all.strip_suffix("\n\u{4}\n").expect(&all);
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
    text.to_string()
}
