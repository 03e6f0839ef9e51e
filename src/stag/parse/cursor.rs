//! A cursor that moves through a text and counts lines and columns. Both parsers use it.

use super::{ParseResult, Position};

/// The text that has not been read yet, and its position in the file.
pub struct Cursor<'a> {
    pub rest: &'a str,
    pub position: Position,
}

impl<'a> Cursor<'a> {
    /// Starts at the beginning of a text.
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor {
            rest: text,
            position: Position::START,
        }
    }

    /// The next character. The cursor does not move.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Moves past some bytes, and returns them.
    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        for c in passed.chars() {
            if c == '\n' {
                self.position.line += 1;
                self.position.column = 1;
            } else {
                self.position.column += 1;
            }
        }
        passed
    }

    /// Moves past `text` if it comes next, and says whether it did.
    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.rest.starts_with(text);
        if found {
            self.advance(text.len());
        }
        found
    }

    /// Moves past `text`, or returns an error if something else comes next.
    pub fn expect(&mut self, text: &str) -> ParseResult<()> {
        if self.accept(text) {
            return Ok(());
        }
        self.unexpected(&format!("`{text}`"))
    }

    /// Moves past the characters that pass a test, and returns them.
    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !test(c)).unwrap_or(self.rest.len());
        self.advance(length)
    }

    /// If `open` comes next, moves past the next `close`, and returns the text between the two.
    pub fn take_between(&mut self, open: &str, close: &str) -> ParseResult<Option<&'a str>> {
        let start = self.position;
        if !self.accept(open) {
            return Ok(None);
        }
        let Some(length) = self.rest.find(close) else {
            return start.error(format!("this `{open}` is never closed by `{close}`"));
        };
        let inside = self.advance(length);
        self.advance(close.len());
        Ok(Some(inside))
    }

    /// Returns an error that says what the grammar wanted, and which character came instead.
    pub fn unexpected<T>(&self, wanted: &str) -> ParseResult<T> {
        let message = match self.peek() {
            Some(c) => format!("expected {wanted}, found {c:?}"),
            None => format!("expected {wanted}, found the end of the file"),
        };
        self.position.error(message)
    }
}
