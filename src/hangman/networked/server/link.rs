//! The server's end of one connection: the greeting, requests in, messages out, and a heartbeat
//! that finds a client who has vanished without closing it.

use std::collections::VecDeque;
use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::common::line_reader::{LineError, LineReader};
use crate::hangman::networked::notices::bye;
use crate::hangman::networked::protocol::{self, GREETING, MAX_LINE_BYTES, Message, Request};
use crate::hangman::networked::refusal::Refusal;

const PING_EVERY: Duration = Duration::from_secs(3);
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);

/// Why a connection ends.
pub enum End {
    /// The client has gone, or does not read.
    Gone,
    /// The server hangs up, and says why.
    Bye(&'static str),
}

impl From<LineError> for End {
    /// Finds the words for a line that could not be read.
    fn from(error: LineError) -> End {
        match error {
            LineError::Closed => End::Gone,
            LineError::TooLong => End::Bye(bye::LINE_TOO_LONG),
            LineError::NotText => End::Bye(bye::NOT_OUR_PROTOCOL),
        }
    }
}

/// A connection to a client that has greeted us.
pub struct Link<'a> {
    socket: &'a TcpStream,
    lines: LineReader<'a>,
    /// How long a `PING` may go unanswered.
    silence: Duration,
    last_ping: Instant,
    /// When each `PING` that still awaits its `PONG` was sent, oldest first.
    unanswered: VecDeque<Instant>,
}

impl<'a> Link<'a> {
    /// Exchanges greetings.
    pub fn open(mut socket: &'a TcpStream, silence: Duration) -> Result<Link<'a>, End> {
        let greeted = socket
            .set_write_timeout(Some(silence))
            .and_then(|()| socket.write_all(format!("{GREETING}\n").as_bytes()));
        greeted.map_err(|_| End::Gone)?;
        let mut lines = LineReader::new(socket, MAX_LINE_BYTES);
        let line = lines.read(GREETING_TIMEOUT.min(silence))?;
        match line.unwrap_or_default().as_str() {
            GREETING => Ok(Link {
                socket,
                lines,
                silence,
                last_ping: Instant::now(),
                unanswered: VecDeque::new(),
            }),
            other if protocol::version_in(other).is_some() => Err(End::Bye(bye::OTHER_VERSION)),
            _ => Err(End::Bye(bye::NOT_OUR_PROTOCOL)),
        }
    }

    /// Sends messages, in one write.
    pub fn send(&mut self, messages: &[Message]) -> Result<(), End> {
        let lines: Vec<_> = messages.iter().map(Message::encode).collect();
        self.socket
            .write_all(lines.concat().as_bytes())
            .or(Err(End::Gone))
    }

    /// Says no to a request.
    pub fn refuse(&mut self, why: Refusal) -> Result<(), End> {
        self.send(&[Message::Refused(why)])
    }

    /// Shows the client that the server is alive, if it is time to.
    pub fn ping_if_due(&mut self) -> Result<(), End> {
        if self.last_ping.elapsed() < PING_EVERY.min(self.silence / 4) {
            return Ok(());
        }
        self.last_ping = Instant::now();
        self.unanswered.push_back(self.last_ping);
        self.send(&[Message::Ping])
    }

    /// Waits up to `limit` for a request, and keeps the heartbeat going.
    pub fn receive(&mut self, limit: Duration) -> Result<Option<Request>, End> {
        self.ping_if_due()?;
        let deadline = Instant::now() + limit;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        while let Some(line) = self.lines.read(time_left())? {
            match Request::decode(&line) {
                Some(Request::Pong) if self.unanswered.pop_front().is_some() => {}
                Some(request) => return Ok(Some(request)),
                None => return Err(End::Bye(bye::NOT_OUR_PROTOCOL)),
            }
        }
        // Judged only with nothing left to read, so that a slow server never blames its client.
        match self.unanswered.front() {
            Some(sent) if sent.elapsed() > self.silence => Err(End::Bye(bye::SILENT)),
            _ => Ok(None),
        }
    }
}
