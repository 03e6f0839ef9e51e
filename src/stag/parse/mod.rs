//! Hand-written parsers for DOT and XML. They build generic trees and know nothing of games.

mod cursor;
pub mod dot;
mod dot_tokens;
#[cfg(test)]
mod tests;
pub mod xml;

/// How deep subgraphs or elements may nest. The parsers recurse, so this protects the stack.
const MAX_DEPTH: usize = 100;

/// A place in a file, counting lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// The first character of a file.
    pub const START: Position = Position { line: 1, column: 1 };

    /// Fails if what starts here is nested too deep.
    fn check_depth(self, depth: usize) -> Parsed<()> {
        if depth > MAX_DEPTH {
            return self.error(format!(
                "this is nested deeper than the limit of {MAX_DEPTH}"
            ));
        }
        Ok(())
    }

    /// Fails with a message about this place.
    fn error<T>(self, message: impl Into<String>) -> Parsed<T> {
        let message = message.into();
        Err(SyntaxError { at: self, message })
    }
}

/// Text that breaks its grammar.
#[derive(Debug, PartialEq)]
pub struct SyntaxError {
    pub at: Position,
    pub message: String,
}

/// What a grammar rule gives back.
type Parsed<T> = Result<T, SyntaxError>;
