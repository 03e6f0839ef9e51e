//! Connecting, reading, writing and hanging up, each within a limit of time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Connects to the first of a host's addresses that answers.
pub fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let mut attempt = Err(io::Error::other("the host has no address"));
    for address in (host, port).to_socket_addrs()? {
        attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let socket = attempt?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Writes a whole text within `limit`. With `write_all`, a slow reader would restart the clock.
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

/// Reads some bytes and counts them: 0 if the connection has ended, and `None` at the deadline.
pub fn read_before(mut socket: &TcpStream, buffer: &mut [u8], deadline: Instant) -> Option<usize> {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        // The time-out is refused once no time is left.
        socket.set_read_timeout(Some(left)).ok()?;
        match socket.read(buffer).map_err(|error| error.kind()) {
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            result => return Some(result.unwrap_or(0)),
        }
    }
}

/// Sends some last words, and gives the peer up to `linger` to read them and hang up.
pub fn send_and_close(mut socket: &TcpStream, last_words: &str, linger: Duration) {
    if socket.write_all(last_words.as_bytes()).is_err() {
        return;
    }
    // Closing with unread input resets the connection, which can destroy what we just sent.
    let _ = socket.shutdown(Shutdown::Write);
    let deadline = Instant::now() + linger;
    while let Some(1..) = read_before(socket, &mut [0; 1024], deadline) {}
}
