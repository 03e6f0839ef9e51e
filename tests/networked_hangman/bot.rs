//! A second client, written from the protocol's documentation. As there, `→` stands for a tab.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use crate::support::process::TIMEOUT;

/// A connection to the server.
pub struct Bot {
    reader: BufReader<TcpStream>,
}

impl Bot {
    /// Connects, and sends nothing.
    pub fn connect(port: u16) -> Bot {
        Bot::from_socket(TcpStream::connect(("127.0.0.1", port)).unwrap())
    }

    /// Wraps a connected socket.
    pub fn from_socket(socket: TcpStream) -> Bot {
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        socket.set_write_timeout(Some(TIMEOUT)).unwrap();
        socket.set_nodelay(true).unwrap();
        let reader = BufReader::new(socket);
        Bot { reader }
    }

    /// Connects, and exchanges greetings.
    pub fn greeted(port: u16) -> Bot {
        let mut bot = Bot::connect(port);
        assert_eq!(bot.ask("HANGMAN→1"), "HANGMAN→1");
        bot
    }

    /// The socket, for sending raw bytes.
    pub fn socket(&self) -> &TcpStream {
        self.reader.get_ref()
    }

    /// Sends a line.
    pub fn send(&mut self, line: &str) {
        let line = line.replace('→', "\t") + "\n";
        self.socket().write_all(line.as_bytes()).unwrap();
    }

    /// The next line other than `PING`; empty once the server has closed the connection.
    #[track_caller]
    pub fn read(&mut self) -> String {
        let start = std::time::Instant::now();
        loop {
            let mut line = String::new();
            self.reader.read_line(&mut line).unwrap();
            if line != "PING\n" {
                return line.trim_end_matches('\n').replace('\t', "→");
            }
            assert!(start.elapsed() < TIMEOUT, "nothing came but PING");
            let _ = self.socket().write_all(b"PONG\n");
        }
    }

    /// Sends a request, and returns the next line.
    #[track_caller]
    pub fn ask(&mut self, request: &str) -> String {
        self.send(request);
        self.read()
    }

    /// Checks that exactly these lines come next.
    #[track_caller]
    pub fn expect(&mut self, lines: &[&str]) {
        for line in lines {
            assert_eq!(self.read(), *line);
        }
    }

    /// Reads up to and including the first line that starts with `start`.
    #[track_caller]
    pub fn read_until(&mut self, start: &str) -> Vec<String> {
        let mut lines = vec![self.read()];
        while !lines[lines.len() - 1].starts_with(start) {
            assert_ne!(lines[lines.len() - 1], "", "no {start} in {lines:?}");
            lines.push(self.read());
        }
        lines
    }

    /// Logs in, creating the account if need be, and returns the last reply.
    #[track_caller]
    pub fn log_in(&mut self, user: &str, password: &str) -> String {
        assert_eq!(self.ask(&format!("USER→{user}")), "OK");
        match self.ask(&format!("PASS→{password}")) {
            reply if reply == "REFUSED→no-account" => self.ask("CREATE"),
            reply => reply,
        }
    }

    /// Starts a game, and takes its first seat.
    #[track_caller]
    pub fn start(&mut self, game: &str, size: usize) {
        assert_eq!(self.ask(&format!("START→{game}")), "OK");
        assert_eq!(self.ask(&format!("SIZE→{size}")), "OK");
    }

    /// Takes a seat in a game.
    #[track_caller]
    pub fn join(&mut self, game: &str) {
        assert_eq!(self.ask(&format!("JOIN→{game}")), "OK");
    }

    /// Plays a whole game alone, with one guess at the word.
    #[track_caller]
    pub fn play_solo(&mut self, guess: &str) -> Vec<String> {
        self.start("Solo", 1);
        self.read_until("TURN→you");
        self.send(&format!("WORD→{guess}"));
        self.read_until("OVER")
    }
}
