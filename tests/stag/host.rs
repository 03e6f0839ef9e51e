//! A running `server stag`, and raw connections to it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use crate::support::process::{Process, TIMEOUT};

pub const SERVER: &str = env!("CARGO_BIN_EXE_server");
pub const CLIENT: &str = env!("CARGO_BIN_EXE_client");
pub const GARDEN: [&str; 2] = ["res/worlds/garden.dot", "res/worlds/garden.xml"];

pub fn launch(program: &str, args: &[&str]) -> Process {
    Process::start(Command::new(program).arg("stag").args(args))
}

/// A server on a free port.
pub struct Host {
    pub server: Process,
    pub port: u16,
}

impl Host {
    pub fn start(args: &[&str]) -> Host {
        let mut server = launch(SERVER, &[&["--port=0"], args].concat());
        let port = server.listening_port();
        Host { server, port }
    }

    /// Connects and sends some bytes.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        socket.write_all(bytes.as_ref()).unwrap();
        socket
    }

    pub fn ask(&self, line: &str) -> String {
        reply(self.send(format!("{line}\n")))
    }
}

/// Reads until the server closes, checks the framing, and returns the text.
#[track_caller]
pub fn reply(mut socket: TcpStream) -> String {
    let mut all = String::new();
    socket.read_to_string(&mut all).unwrap();
    let text = all.strip_suffix("\n\u{4}\n").expect(&all);
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
    text.to_string()
}
