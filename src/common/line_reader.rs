//! Lines of text on a socket, bounded in length and in time. `BufRead::read_line` has neither
//! bound: a peer could fill the memory, or hold a thread for ever with a byte a second.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::time::{Duration, Instant};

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

/// Reads lines from a socket that others may write to.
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

    /// Waits up to `limit` for a whole line. After `None`, the next call carries on with that line.
    pub fn read(&mut self, limit: Duration) -> Result<Option<String>, LineError> {
        let deadline = Instant::now() + limit;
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
            let end = arrived.iter().position(|&byte| byte == b'\n');
            let length = end.unwrap_or(arrived.len());
            self.partial.extend(&arrived[..length]);
            self.reader.consume(length + usize::from(end.is_some()));

            let ends_in_cr = self.partial.ends_with(b"\r");
            if self.partial.len() - usize::from(ends_in_cr) > self.max_bytes {
                return Err(LineError::TooLong);
            }
            if end.is_some() {
                return self.take_line();
            }
        }
    }

    /// Like `read`, but the end of the stream ends a line too.
    pub fn read_line_or_rest(&mut self, limit: Duration) -> Result<Option<String>, LineError> {
        match self.read(limit) {
            Err(LineError::Closed) if !self.partial.is_empty() => self.take_line(),
            other => other,
        }
    }

    /// Whether more has arrived than has been read as lines.
    pub fn has_more(&self) -> bool {
        !self.reader.buffer().is_empty()
    }

    /// Hands over the line that has been gathered, without its ending.
    fn take_line(&mut self) -> Result<Option<String>, LineError> {
        self.partial.pop_if(|last| *last == b'\r');
        let line = String::from_utf8(std::mem::take(&mut self.partial));
        line.map(Some).map_err(|_| LineError::NotText)
    }

    /// Counts the buffered bytes, after waiting until `deadline` for some if there are none.
    fn fill_buffer(&mut self, deadline: Instant) -> io::Result<usize> {
        let socket = *self.reader.get_ref();
        let left = deadline.saturating_duration_since(Instant::now());
        if !self.reader.buffer().is_empty() {
            Ok(self.reader.buffer().len())
        } else if left.is_zero() {
            // std refuses a time-out of zero, so this is how to look without waiting.
            socket.set_nonblocking(true)?;
            let filled = self.reader.fill_buf().map(|bytes| bytes.len());
            socket.set_nonblocking(false)?;
            filled
        } else {
            socket.set_read_timeout(Some(left))?;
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
