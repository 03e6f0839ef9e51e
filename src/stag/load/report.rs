//! The problems found in one file.

use super::Source;
use crate::common::text::visible;
use crate::stag::parse::{Position, SyntaxError};

/// Past this many warnings, the rest are only counted.
const MAX_WARNINGS: usize = 1000;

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
        source: Source,
        parse: fn(&str) -> Result<T, SyntaxError>,
    ) -> (Report, Option<T>) {
        let mut report = Report {
            file: source.name,
            problems: Vec::new(),
            errors: 0,
            unlisted: 0,
        };
        match source.text.map(|text| parse(&text)) {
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

    /// Whether the file is refused.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The problems in the file's order, as `file:line:column: …`.
    pub fn into_lines(mut self) -> Vec<String> {
        self.problems.sort_by_key(|(at, _)| *at);
        if self.unlisted > 0 {
            self.problems
                .push((None, format!("warning: and {} more", self.unlisted)));
        }
        let file = &self.file;
        let line = |(at, problem)| match at {
            Some(Position { line, column }) => format!("{file}:{line}:{column}: {problem}"),
            None => format!("{file}: {problem}"),
        };
        self.problems
            .into_iter()
            .map(line)
            .map(|line| visible(&line).into_owned())
            .collect()
    }
}
