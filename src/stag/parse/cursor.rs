//! A reading position in a text, with the few moves that both parsers need.

use super::{Parsed, Position};

/// The text that is still to be read, and where it starts.
pub struct Cursor<'a> {
    pub rest: &'a str,
    pub at: Position,
}

impl<'a> Cursor<'a> {
    /// Starts at the beginning of a text.
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor {
            rest: text,
            at: Position::START,
        }
    }

    /// The next character.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Moves past some bytes, and returns them.
    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        for c in passed.chars() {
            if c == '\n' {
                self.at.line += 1;
                self.at.column = 1;
            } else {
                self.at.column += 1;
            }
        }
        passed
    }

    /// Moves past `text` if it comes next, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.starts_with(text);
        if found {
            self.advance(text.len());
        }
        found
    }

    /// Moves past `text`, which must come next.
    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            return Ok(());
        }
        self.unexpected(&format!("`{text}`"))
    }

    /// Moves past the characters that pass a test, and returns them.
    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    /// If `open` comes next, moves past the `close` that ends it and returns what lies between.
    pub fn between(&mut self, open: &str, close: &str) -> Parsed<Option<&'a str>> {
        let start = self.at;
        if !self.eat(open) {
            return Ok(None);
        }
        let Some(length) = self.rest.find(close) else {
            return start.error(format!("this `{open}` is never closed by `{close}`"));
        };
        Ok(Some(&self.advance(length + close.len())[..length]))
    }

    /// Fails because the next character is not what the grammar wants.
    pub fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        match self.peek() {
            Some(c) => self.at.error(format!("expected {wanted}, found {c:?}")),
            None => self
                .at
                .error(format!("expected {wanted}, found the end of the file")),
        }
    }
}
