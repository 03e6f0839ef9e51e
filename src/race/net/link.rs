//! The client's connection. It is polled once a tick and never waits, so the client needs no thread
//! for it.

use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::protocol::{MAX_LINE_BYTES, Message, SILENCE, VERSION};
use crate::common::line_reader::{LineError, LineReader};

const PING_EVERY: Duration = Duration::from_millis(250);
/// A little longer than the server's, which can say which player went silent.
const PATIENCE: Duration = SILENCE.saturating_add(Duration::from_millis(500));
/// Far more than a tick brings, so that a flood cannot hold up the frames.
const MAX_LINES_PER_POLL: usize = 100;
const NOT_A_RACE: &str = "what answers there does not speak the Space Race protocol.";

/// A connection to a server that has greeted us.
pub struct Link<'a> {
    socket: &'a TcpStream,
    lines: LineReader<'a>,
    last_sent: Instant,
    last_heard: Instant,
    /// Why the connection ended, held back until the messages before that have been taken.
    ending: Option<String>,
}

impl<'a> Link<'a> {
    /// Exchanges greetings, or says why the server will not do.
    pub fn open(socket: &'a TcpStream) -> Result<Link<'a>, String> {
        socket
            .set_write_timeout(Some(SILENCE))
            .map_err(|error| error.to_string())?;
        let (lines, now) = (LineReader::new(socket, MAX_LINE_BYTES), Instant::now());
        let mut link = Link {
            socket,
            lines,
            last_sent: now,
            last_heard: now,
            ending: None,
        };
        link.send(&[Message::Hello(VERSION)]);
        match link.read(PATIENCE)? {
            Some(Message::Hello(VERSION)) => Ok(link),
            Some(Message::Hello(other)) => Err(format!(
                "the server speaks version {other}, and this client {VERSION}."
            )),
            Some(_) => Err(NOT_A_RACE.to_string()),
            None => Err("the server is not answering.".to_string()),
        }
    }

    /// Sends messages, or a heartbeat if one is due. If that fails, `poll` is about to say why.
    pub fn send(&mut self, messages: &[Message]) {
        let messages = match messages {
            [] if self.last_sent.elapsed() < PING_EVERY => return,
            [] => &[Message::Ping],
            some => some,
        };
        self.last_sent = Instant::now();
        let _ = self.socket.write_all(
            messages
                .iter()
                .map(Message::encode)
                .collect::<String>()
                .as_bytes(),
        );
    }

    /// The messages that have arrived, heartbeats aside, or why no more will.
    pub fn poll(&mut self) -> Result<Vec<Message>, String> {
        if let Some(ending) = self.ending.take() {
            return Err(ending);
        }
        let mut messages = Vec::new();
        for _ in 0..MAX_LINES_PER_POLL {
            match self.read(Duration::ZERO) {
                Ok(Some(Message::Ping)) => {}
                Ok(Some(message)) => messages.push(message),
                Ok(None) => break,
                Err(ending) => {
                    self.ending = Some(ending);
                    return Ok(messages);
                }
            }
        }
        if self.last_heard.elapsed() > PATIENCE {
            return Err("the connection has gone silent.".to_string());
        }
        Ok(messages)
    }

    /// Waits up to `limit` for one message.
    fn read(&mut self, limit: Duration) -> Result<Option<Message>, String> {
        let line = match self.lines.read(limit) {
            Ok(Some(line)) => line,
            Ok(None) => return Ok(None),
            Err(LineError::Closed) => return Err("lost the connection to the server.".to_string()),
            Err(_) => return Err(NOT_A_RACE.to_string()),
        };
        self.last_heard = Instant::now();
        match Message::decode(&line) {
            Some(Message::Bye(reason)) => Err(reason),
            Some(message) => Ok(Some(message)),
            None => Err(NOT_A_RACE.to_string()),
        }
    }
}
