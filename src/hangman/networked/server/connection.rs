//! The server's end of one connection: the greeting, requests coming in, and messages going out.
//!
//! If a client's cable is pulled, TCP does not tell us. So there is a heartbeat: the server sends
//! `PING` every few seconds, and a client that stops answering `PONG` counts as gone.

use std::collections::VecDeque;
use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::Extension;
use super::errors::Disconnect;
use crate::common::line_reader::LineReader;
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::protocol::{self, GREETING, MAX_LINE_BYTES, Message, Request};
use crate::hangman::networked::refusal::Refusal;

/// The longest that a waiting thread goes without checking on its client.
pub const POLL_INTERVAL: Duration = Duration::from_secs(1);
const PING_INTERVAL: Duration = Duration::from_secs(3);
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);

/// A connection to a client that has greeted us.
pub struct Connection<'a> {
    socket: &'a TcpStream,
    reader: LineReader<'a>,
    /// Lines that the next `send` will write.
    outgoing: String,
    pub extension: Box<dyn Extension + 'a>,
    /// How long a `PING` may go unanswered.
    silence_limit: Duration,
    last_ping: Instant,
    /// When each `PING` that has no `PONG` yet was sent, oldest first.
    unanswered_pings: VecDeque<Instant>,
}

impl<'a> Connection<'a> {
    /// Exchanges greetings.
    pub fn open(
        socket: &'a TcpStream,
        silence_limit: Duration,
        extension: Box<dyn Extension + 'a>,
    ) -> Result<Self, Disconnect> {
        if socket.set_write_timeout(Some(silence_limit)).is_err() {
            return Err(Disconnect::ClientGone);
        }
        let mut connection = Connection {
            socket,
            reader: LineReader::new(socket, MAX_LINE_BYTES),
            outgoing: format!("{GREETING}\n"),
            extension,
            silence_limit,
            last_ping: Instant::now(),
            unanswered_pings: VecDeque::new(),
        };
        connection.send(&[])?;
        let timeout = GREETING_TIMEOUT.min(silence_limit);
        let greeting = connection.reader.read(timeout)?.unwrap_or_default();
        if greeting == GREETING {
            Ok(connection)
        } else if protocol::version_in(&greeting).is_some() {
            Err(Disconnect::Bye(bye::OTHER_VERSION))
        } else {
            Err(Disconnect::Bye(bye::NOT_OUR_PROTOCOL))
        }
    }

    /// Keeps a message for the next `send`, which saves one write to the socket.
    pub fn send_later(&mut self, message: &Message) {
        self.outgoing += &message.encode();
    }

    /// Sends messages, in one write.
    pub fn send(&mut self, messages: &[Message]) -> Result<(), Disconnect> {
        for message in messages {
            self.send_later(message);
        }
        let written = self.socket.write_all(self.outgoing.as_bytes());
        self.outgoing.clear();
        written.map_err(|_| Disconnect::ClientGone)
    }

    /// Says no to a request.
    pub fn refuse(&mut self, refusal: Refusal) -> Result<(), Disconnect> {
        self.send(&[Message::Refused(self.extension.reword(refusal))])
    }

    /// Sends a `PING`, if it is time for one.
    pub fn ping_if_due(&mut self) -> Result<(), Disconnect> {
        if self.last_ping.elapsed() < PING_INTERVAL.min(self.silence_limit / 4) {
            return Ok(());
        }
        self.last_ping = Instant::now();
        self.unanswered_pings.push_back(self.last_ping);
        self.send(&[Message::Ping])
    }

    /// Waits up to `timeout` for a request, and keeps the heartbeat going.
    pub fn receive(&mut self, timeout: Duration) -> Result<Option<Request>, Disconnect> {
        self.ping_if_due()?;
        let deadline = Instant::now() + timeout;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        while let Some(line) = self.reader.read(time_left())? {
            match Request::decode(&line) {
                Some(Request::Pong) if !self.unanswered_pings.is_empty() => {
                    self.unanswered_pings.pop_front();
                }
                Some(request) => return Ok(Some(request)),
                None => return Err(Disconnect::Bye(bye::NOT_OUR_PROTOCOL)),
            }
        }
        // Check only after reading everything. On a slow server, the `PONG` may be waiting unread.
        match self.unanswered_pings.front() {
            Some(sent) if sent.elapsed() > self.silence_limit => Err(Disconnect::Bye(bye::SILENT)),
            _ => Ok(None),
        }
    }
}
