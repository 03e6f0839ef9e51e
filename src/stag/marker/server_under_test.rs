//! Sends requests to the server that is being marked. That server may crash, never reply, or never
//! stop replying, so every wait here has a limit.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::error::MarkerError;
use super::process_group::{Poller, ProcessGroup};
use crate::common::sockets;
use crate::stag::wire::END_OF_REPLY;

const MAX_REPLY_BYTES: usize = 256 * 1024;
/// After a server closes the connection without a reply, we wait this long to see if it has crashed.
const CRASH_WAIT: Duration = Duration::from_secs(1);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

/// How long the server gets.
#[derive(Clone, Copy)]
pub struct Timeouts {
    /// To open its port.
    pub start: Duration,
    /// To send each reply.
    pub reply: Duration,
}

/// Why there is no reply to check.
pub enum ReplyError {
    /// The launch command ended before the port opened.
    ExitedBeforeListening(ExitStatus),
    /// The launch command is still running, but the port did not open in time.
    NeverListened {
        port: u16,
        timeout: Duration,
    },
    Crashed(ExitStatus),
    ClosedWithoutReply,
    TimedOut(Duration),
    /// The reply had not ended at the limit of time or size. This is the part that arrived.
    Endless(String),
}

impl ReplyError {
    /// Whether the server failed before it opened its port.
    pub fn is_failure_to_start(&self) -> bool {
        matches!(
            self,
            ReplyError::ExitedBeforeListening(_) | ReplyError::NeverListened { .. }
        )
    }
}

/// A running server that is being marked.
pub struct ServerUnderTest {
    processes: ProcessGroup,
    port: u16,
    timeouts: Timeouts,
    has_listened: bool,
}

impl ServerUnderTest {
    /// A server that has just been started, and should soon listen on `port`.
    pub fn new(processes: ProcessGroup, port: u16, timeouts: Timeouts) -> ServerUnderTest {
        ServerUnderTest {
            processes,
            port,
            timeouts,
            has_listened: false,
        }
    }

    /// Opens a new connection, sends a request, and reads the reply.
    pub fn send_request(&mut self, request: &str) -> Result<String, ReplyError> {
        let socket = self.wait_for_connection()?;
        // If the write fails, the read below fails too, and that is the error that we report.
        let _ = sockets::write_within(&socket, &format!("{request}\n"), self.timeouts.reply);
        let error = match read_reply(&socket, self.timeouts.reply) {
            Ok(reply) => return Ok(reply),
            Err(error) => error,
        };
        // If the cause is a crash, report the crash. A server that is crashing may close its sockets
        // a moment before its process ends.
        let mut poller = match error {
            ReplyError::ClosedWithoutReply => Poller::new(CRASH_WAIT),
            _ => Poller::new(Duration::ZERO),
        };
        while poller.next_try() {
            if let Some(status) = self.processes.exit_status() {
                return Err(ReplyError::Crashed(status));
            }
        }
        Err(error)
    }

    /// Stops the server, and returns the last part of its output.
    pub fn stop(&mut self) -> String {
        self.processes.stop()
    }

    /// Stops the server, and waits until its port has closed.
    pub fn stop_and_free_port(mut self) -> Result<(), MarkerError> {
        self.stop();
        let mut poller = Poller::new(self.timeouts.start);
        while poller.next_try() {
            if connect(self.port).is_none() {
                return Ok(());
            }
        }
        Err(MarkerError::PortStillOpen(self.port))
    }

    /// Connects as soon as the server listens. We never connect just to test the port, because some
    /// students' servers crash when a connection sends no request.
    fn wait_for_connection(&mut self) -> Result<TcpStream, ReplyError> {
        let timeout = if self.has_listened {
            self.timeouts.reply
        } else {
            self.timeouts.start
        };
        let mut poller = Poller::new(timeout);
        while poller.next_try() {
            if let Some(socket) = connect(self.port) {
                self.has_listened = true;
                return Ok(socket);
            }
            match self.processes.exit_status() {
                Some(status) if self.has_listened => return Err(ReplyError::Crashed(status)),
                Some(status) => return Err(ReplyError::ExitedBeforeListening(status)),
                None => {}
            }
        }
        if self.has_listened {
            Err(ReplyError::TimedOut(timeout))
        } else {
            Err(ReplyError::NeverListened {
                port: self.port,
                timeout,
            })
        }
    }
}

/// Connects to a port on this machine, by IPv4 or IPv6. Returns `None` if nothing listens there.
pub fn connect(port: u16) -> Option<TcpStream> {
    for ip in [
        IpAddr::V4(Ipv4Addr::LOCALHOST),
        IpAddr::V6(Ipv6Addr::LOCALHOST),
    ] {
        let Ok(socket) = TcpStream::connect_timeout(&SocketAddr::new(ip, port), CONNECT_TIMEOUT)
        else {
            continue;
        };
        // The system picks our own port. If it happens to pick the closed port that we are trying,
        // the socket connects to itself. That is not a server.
        if socket.local_addr().is_ok_and(|local| local.port() != port) {
            return Some(socket);
        }
    }
    None
}

/// Reads a reply, up to `END_OF_REPLY` or until the server closes the connection.
fn read_reply(socket: &TcpStream, timeout: Duration) -> Result<String, ReplyError> {
    let deadline = Instant::now() + timeout;
    let to_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut reply = Vec::new();
    let mut buffer = [0; 4096];
    while reply.len() <= MAX_REPLY_BYTES {
        let received = match sockets::read_before(socket, &mut buffer, deadline) {
            None if reply.is_empty() => return Err(ReplyError::TimedOut(timeout)),
            None => break,
            // Reading 0 bytes means that the server has closed the connection.
            Some(0) if reply.is_empty() => return Err(ReplyError::ClosedWithoutReply),
            Some(0) => return Ok(to_text(&reply)),
            Some(length) => &buffer[..length],
        };
        for &byte in received {
            if char::from(byte) == END_OF_REPLY {
                return Ok(to_text(&reply));
            }
            reply.push(byte);
        }
    }
    Err(ReplyError::Endless(to_text(&reply)))
}
