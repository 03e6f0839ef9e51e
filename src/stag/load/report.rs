//! Collects the warnings and errors that are found in one file.

use std::fmt;

use crate::common::text::visible;
use crate::stag::parse::Position;

/// When a report has this many problems, later warnings are only counted.
const MAX_WARNINGS: usize = 1000;

/// A warning or an error. It prints as `file:line:column: …`.
#[derive(Debug)]
pub struct Problem {
    file: String,
    /// `None` if the problem is about the whole file.
    pub position: Option<Position>,
    text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", visible(&self.file))?;
        if let Some(Position { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", visible(&self.text))
    }
}

/// The problems in one file.
pub struct Report {
    file: String,
    problems: Vec<Problem>,
    has_errors: bool,
    omitted_warnings: usize,
}

impl Report {
    /// An empty report on the file with this name.
    pub fn new(file: &str) -> Report {
        Report {
            file: file.to_string(),
            problems: Vec::new(),
            has_errors: false,
            omitted_warnings: 0,
        }
    }

    /// Adds a warning: the world can still be played.
    pub fn warn(&mut self, position: Position, message: &str) {
        if self.problems.len() < MAX_WARNINGS {
            self.add(Some(position), format!("warning: {message}"));
        } else {
            self.omitted_warnings += 1;
        }
    }

    /// Adds an error: the world cannot be played.
    pub fn error(&mut self, position: Option<Position>, message: &str) {
        self.has_errors = true;
        self.add(position, format!("error: {message}"));
    }

    /// Whether the report already has a problem at a position.
    pub fn has_problem_at(&self, position: Position) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.position == Some(position))
    }

    /// Whether any of the problems is an error.
    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The problems, in the order of the file.
    pub fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.position);
        if self.omitted_warnings > 0 {
            self.add(None, format!("warning: and {} more", self.omitted_warnings));
        }
        self.problems
    }

    /// Adds a problem to the list.
    fn add(&mut self, position: Option<Position>, text: String) {
        let file = self.file.clone();
        self.problems.push(Problem {
            file,
            position,
            text,
        });
    }
}
