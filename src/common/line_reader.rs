//! Reads lines of text from a socket, with a limit on their length and on the time they take.
//!
//! TCP carries bytes, not messages: one read may return half a line, or three lines. So we collect
//! bytes until a newline arrives. `BufRead::read_line` does that too, but it has no limits. A peer
//! could fill our memory with one endless line, or keep a thread busy by sending a byte a second.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::sockets;

/// Small, because a server holds one buffer for each of thousands of clients.
const BUFFER_BYTES: usize = 1024;

/// Why no more lines can be read.
#[derive(Debug, PartialEq)]
pub enum LineError {
    /// The peer has gone.
    Closed,
    /// The line passed the limit.
    TooLong,
    /// The line is not UTF-8.
    NotText,
}

/// Reads lines from a socket. It only borrows the socket, so other code can still write to it.
pub struct LineReader<'a> {
    reader: BufReader<&'a TcpStream>,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    max_bytes: usize,
}

impl<'a> LineReader<'a> {
    /// Reads lines of up to `max_bytes`, not counting the LF or CRLF.
    pub fn new(socket: &'a TcpStream, max_bytes: usize) -> LineReader<'a> {
        LineReader {
            reader: BufReader::with_capacity(BUFFER_BYTES, socket),
            partial: Vec::new(),
            max_bytes,
        }
    }

    /// Waits up to `timeout` for a whole line. `None` means that the time ran out. No bytes are lost
    /// then: the next call continues the same line.
    pub fn read(&mut self, timeout: Duration) -> Result<Option<String>, LineError> {
        let deadline = Instant::now() + timeout;
        loop {
            match self.fill_buffer(deadline) {
                Ok(0) => return Err(LineError::Closed),
                Ok(_) => {}
                Err(error) => match error.kind() {
                    ErrorKind::Interrupted => continue,
                    ErrorKind::WouldBlock | ErrorKind::TimedOut => return Ok(None),
                    _ => return Err(LineError::Closed),
                },
            }
            let arrived = self.reader.buffer();
            let newline = arrived.iter().position(|&byte| byte == b'\n');
            let length = newline.unwrap_or(arrived.len());
            self.partial.extend(&arrived[..length]);
            self.reader.consume(length);

            // A CR at the end may be the first half of CRLF, so it does not count.
            let ends_in_cr = self.partial.ends_with(b"\r");
            if self.partial.len() - usize::from(ends_in_cr) > self.max_bytes {
                return Err(LineError::TooLong);
            }
            if newline.is_some() {
                self.reader.consume(1);
                return self.take_line();
            }
        }
    }

    /// Like `read`, but if the peer closes the connection, returns what it sent without a newline.
    pub fn read_line_or_rest(&mut self, timeout: Duration) -> Result<Option<String>, LineError> {
        match self.read(timeout) {
            Err(LineError::Closed) if !self.partial.is_empty() => self.take_line(),
            other => other,
        }
    }

    /// Whether the buffer holds bytes that have not been returned as lines.
    pub fn has_more(&self) -> bool {
        !self.reader.buffer().is_empty()
    }

    /// Returns the line that has been collected, without its ending.
    fn take_line(&mut self) -> Result<Option<String>, LineError> {
        self.partial.pop_if(|last| *last == b'\r');
        let line = String::from_utf8(std::mem::take(&mut self.partial));
        line.map(Some).map_err(|_| LineError::NotText)
    }

    /// Returns how many bytes are in the buffer. If it is empty, first waits for some until `deadline`.
    fn fill_buffer(&mut self, deadline: Instant) -> io::Result<usize> {
        let socket = *self.reader.get_ref();
        let left = deadline.saturating_duration_since(Instant::now());
        if !self.reader.buffer().is_empty() {
            Ok(self.reader.buffer().len())
        } else if left.is_zero() {
            // std does not allow a time-out of zero. A non-blocking read has the same effect.
            socket.set_nonblocking(true)?;
            let filled = self.reader.fill_buf().map(|bytes| bytes.len());
            socket.set_nonblocking(false)?;
            filled
        } else {
            sockets::limit_next_read(socket, left)?;
            Ok(self.reader.fill_buf()?.len())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::sockets::connect;
    use std::io::Write;
    use std::net::TcpListener;

    const TIMEOUT: Duration = Duration::from_secs(30);

    fn pair() -> (TcpStream, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let near = connect("localhost", listener.local_addr().unwrap().port()).unwrap();
        (near, listener.accept().unwrap().0)
    }

    #[test]
    fn lines_end_in_lf_or_crlf_and_may_fill_the_limit() {
        let (mut peer, socket) = pair();
        peer.write_all(b"abc\r\n\na\rc\ncut").unwrap();
        drop(peer);
        let mut lines = LineReader::new(&socket, 3);
        for expected in ["abc", "", "a\rc"] {
            assert_eq!(lines.read(TIMEOUT), Ok(Some(expected.to_string())));
        }
        assert_eq!(lines.read(TIMEOUT), Err(LineError::Closed));
    }

    #[test]
    #[cfg_attr(
        not(unix),
        ignore = "needs Unix: Windows discards unread bytes at a reset"
    )]
    fn a_line_that_arrived_before_a_reset_is_still_read() {
        let (mut peer, mut socket) = pair();
        peer.write_all(b"bye\n").unwrap();
        socket.peek(&mut [0]).unwrap();
        // Closing with input unread resets the connection. After that, our writes fail.
        socket.write_all(b"unread").unwrap();
        peer.peek(&mut [0]).unwrap();
        drop(peer);
        while socket.write_all(b"more").is_ok() {}
        let line = LineReader::new(&socket, 3).read(TIMEOUT);
        assert_eq!(line, Ok(Some("bye".to_string())));
    }

    #[test]
    fn half_a_character_survives_a_time_out() {
        let (mut peer, socket) = pair();
        let mut lines = LineReader::new(&socket, 10);
        peer.write_all(b"caf\xc3").unwrap();
        assert_eq!(lines.read(Duration::from_millis(10)), Ok(None));
        assert_eq!(lines.read(Duration::ZERO), Ok(None));
        peer.write_all(b"\xa9\n").unwrap();
        assert_eq!(lines.read(TIMEOUT), Ok(Some("café".to_string())));
    }

    #[test]
    fn a_long_line_is_refused_before_it_ends() {
        let (mut peer, socket) = pair();
        peer.write_all(b"abcd").unwrap();
        let refusal = LineReader::new(&socket, 3).read(TIMEOUT);
        assert_eq!(refusal, Err(LineError::TooLong));
    }

    #[test]
    fn bytes_that_are_not_text_are_refused() {
        let (mut peer, socket) = pair();
        peer.write_all(b"\xff\n").unwrap();
        let refusal = LineReader::new(&socket, 3).read(TIMEOUT);
        assert_eq!(refusal, Err(LineError::NotText));
    }
}
