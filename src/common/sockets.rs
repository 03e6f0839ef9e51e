//! Connecting, reading, writing and closing a socket, each with a time limit.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Connects to the first of a host's addresses that answers.
pub fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut attempt = Err(io::Error::other("the host has no address"));
    for address in (host, port).to_socket_addrs()? {
        attempt = TcpStream::connect_timeout(&address, CONNECT_TIMEOUT);
        if attempt.is_ok() {
            break;
        }
    }
    let socket = attempt?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Writes a whole text within `limit`. A socket's own time-out is not enough, because it starts again
/// each time that a slow peer takes a few bytes.
pub fn write_within(mut socket: &TcpStream, text: &str, limit: Duration) -> io::Result<()> {
    let deadline = Instant::now() + limit;
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        socket.set_write_timeout(Some(left))?;
        match socket.write(rest) {
            Ok(length) => rest = &rest[length..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Reads some bytes and returns how many. That is 0 if the connection has ended, and `None` if the
/// deadline passes first.
pub fn read_before(mut socket: &TcpStream, buffer: &mut [u8], deadline: Instant) -> Option<usize> {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        // std does not allow a time-out of zero, so this returns `None` when no time is left.
        socket.set_read_timeout(Some(left)).ok()?;
        match socket.read(buffer).map_err(|error| error.kind()) {
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            result => return Some(result.unwrap_or(0)),
        }
    }
}

/// Sends a last message, and waits up to `linger` for the peer to read it and close its end.
pub fn send_and_close(mut socket: &TcpStream, message: &str, linger: Duration) {
    if socket.write_all(message.as_bytes()).is_err() {
        return;
    }
    // If we closed the socket with input unread, TCP would reset the connection, and the peer might
    // never get the message. So read and discard its input first.
    let _ = socket.shutdown(Shutdown::Write);
    let deadline = Instant::now() + linger;
    while let Some(1..) = read_before(socket, &mut [0; 1024], deadline) {}
}
