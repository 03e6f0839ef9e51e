//! The problems found in one file.

use std::fmt;

use super::Source;
use crate::common::text::visible;
use crate::stag::parse::{Position, SyntaxError};

/// Past this many warnings, the rest are only counted.
const MAX_WARNINGS: usize = 1000;

/// A warning or an error.
#[derive(Debug)]
pub struct Problem {
    file: String,
    pub at: Option<Position>,
    text: String,
}

impl fmt::Display for Problem {
    /// Writes `file:line:column: …`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", visible(&self.file))?;
        if let Some(Position { line, column }) = self.at {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", visible(&self.text))
    }
}

/// A list of problems.
pub struct Report {
    file: String,
    problems: Vec<(Option<Position>, String)>,
    errors: usize,
    unlisted: usize,
}

impl Report {
    /// Parses a source, and begins its report with any failure to do so.
    pub fn parse<T>(
        source: &Source,
        parse: fn(&str) -> Result<T, SyntaxError>,
    ) -> (Report, Option<T>) {
        let mut report = Report {
            file: source.name.clone(),
            problems: Vec::new(),
            errors: 0,
            unlisted: 0,
        };
        match source.text.as_deref().map(parse) {
            Ok(Ok(tree)) => return (report, Some(tree)),
            Ok(Err(syntax)) => report.error(Some(syntax.at), &syntax.message),
            Err(error) => report.error(None, &format!("cannot read this file: {error}")),
        }
        (report, None)
    }

    /// Notes a problem that the game can be played with.
    pub fn warn(&mut self, at: Position, message: &str) {
        if self.problems.len() < MAX_WARNINGS {
            self.problems
                .push((Some(at), format!("warning: {message}")));
        } else {
            self.unlisted += 1;
        }
    }

    /// Notes a problem that it cannot.
    pub fn error(&mut self, at: Option<Position>, message: &str) {
        self.errors += 1;
        self.problems.push((at, format!("error: {message}")));
    }

    /// Whether a problem has been noted at a position.
    pub fn mentions(&self, at: Position) -> bool {
        self.problems.iter().any(|(other, _)| *other == Some(at))
    }

    /// Whether the file is refused.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The problems in the file's order.
    pub fn finish(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|(at, _)| *at);
        if self.unlisted > 0 {
            self.problems
                .push((None, format!("warning: and {} more", self.unlisted)));
        }
        let problem = |(at, text)| Problem {
            file: self.file.clone(),
            at,
            text,
        };
        self.problems.into_iter().map(problem).collect()
    }
}
