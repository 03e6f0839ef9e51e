//! One request and its reply, with a server that may crash, stall or never stop talking.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::submission::{Submission, poll};
use crate::common::sockets;
use crate::stag::wire::END_OF_REPLY;

const MAX_REPLY_BYTES: usize = 256 * 1024;
/// How long a server that has hung up gets to finish crashing.
const DYING: Duration = Duration::from_secs(1);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

/// Why there is no reply to check.
pub enum Fault {
    /// The port never opened. The command ended like this, or else ran out of time.
    NeverListened(Result<ExitStatus, (u16, Duration)>),
    Crashed(ExitStatus),
    HungUp,
    TimedOut(Duration),
    /// The reply was still going at the limit of time or size; this is what came.
    Endless(String),
}

/// A server under test.
pub struct Server {
    submission: Submission,
    port: u16,
    start_limit: Duration,
    reply_limit: Duration,
    has_listened: bool,
}

impl Server {
    /// Wraps a process that is about to listen on a port.
    pub fn new(
        submission: Submission,
        port: u16,
        start_limit: Duration,
        reply_limit: Duration,
    ) -> Server {
        Server {
            submission,
            port,
            start_limit,
            reply_limit,
            has_listened: false,
        }
    }

    /// Sends a request on a connection of its own, and reads the reply.
    pub fn ask(&mut self, request: &str) -> Result<String, Fault> {
        let socket = self.wait_for_connection()?;
        // A failure to write shows as a failure to read.
        let _ = sockets::write_within(&socket, &format!("{request}\n"), self.reply_limit);
        read_reply(&socket, self.reply_limit).map_err(|fault| {
            let patience = if matches!(fault, Fault::HungUp) {
                DYING
            } else {
                Duration::ZERO
            };
            poll(patience, || self.submission.ending()).map_or(fault, Fault::Crashed)
        })
    }

    /// Stops the server, and returns the end of its output.
    pub fn stop(&mut self) -> String {
        self.submission.stop()
    }

    /// Stops the server, and waits until its port has closed.
    pub fn finish(mut self) -> Result<(), String> {
        self.stop();
        poll(self.start_limit, || {
            connect(self.port).is_none().then_some(())
        })
        .ok_or(format!(
            "port {} still answers after the server was stopped. The command must not detach it.",
            self.port
        ))
    }

    /// Connects once the server listens. There is no trial connection, which some could not survive.
    fn wait_for_connection(&mut self) -> Result<TcpStream, Fault> {
        let limit = if self.has_listened {
            self.reply_limit
        } else {
            self.start_limit
        };
        let outcome = poll(limit, || {
            connect(self.port)
                .map(Ok)
                .or_else(|| self.submission.ending().map(Err))
        });
        match (outcome, std::mem::replace(&mut self.has_listened, true)) {
            (Some(Ok(socket)), _) => Ok(socket),
            (Some(Err(status)), true) => Err(Fault::Crashed(status)),
            (None, true) => Err(Fault::TimedOut(limit)),
            (Some(Err(status)), false) => Err(Fault::NeverListened(Ok(status))),
            (None, false) => Err(Fault::NeverListened(Err((self.port, limit)))),
        }
    }
}

/// Connects to a port on this machine, if anything listens there.
pub fn connect(port: u16) -> Option<TcpStream> {
    let addresses: [IpAddr; 2] = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
    let attempt = |ip| TcpStream::connect_timeout(&(ip, port).into(), CONNECT_TIMEOUT).ok();
    // Knock often enough at a closed port, and the system connects a socket to itself.
    let is_real = |socket: &TcpStream| socket.local_addr().is_ok_and(|ours| ours.port() != port);
    addresses.into_iter().filter_map(attempt).find(is_real)
}

/// Reads up to the end mark, or to the end of the stream.
fn read_reply(socket: &TcpStream, limit: Duration) -> Result<String, Fault> {
    let (deadline, mut reply, mut buffer) = (Instant::now() + limit, Vec::new(), [0; 4096]);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    while reply.len() <= MAX_REPLY_BYTES
        && let Some(length) = sockets::read_before(socket, &mut buffer, deadline)
    {
        let arrived = match length {
            0 if reply.is_empty() => return Err(Fault::HungUp),
            0 => return Ok(text(&reply)),
            _ => &buffer[..length],
        };
        let end = arrived
            .iter()
            .position(|&byte| char::from(byte) == END_OF_REPLY);
        reply.extend(&arrived[..end.unwrap_or(arrived.len())]);
        if end.is_some() {
            return Ok(text(&reply));
        }
    }
    if reply.is_empty() {
        Err(Fault::TimedOut(limit))
    } else {
        Err(Fault::Endless(text(&reply)))
    }
}
