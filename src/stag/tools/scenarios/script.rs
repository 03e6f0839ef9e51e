//! A finished scenario: its group, its text in the marker's format, and its replay on our server.

use std::fmt;

use crate::stag::GameServer;
use crate::stag::command::normalise;

/// The groups of the bundled scenarios, in the same order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    BuiltIns,
    Entities,
    Actions,
    Case,
    Decorated,
    Ordering,
    Partial,
    Extraneous,
    Ambiguous,
    Composite,
    Players,
    Health,
    BothExtensions,
}

impl Group {
    /// The name that the marker shows.
    pub fn name(self) -> &'static str {
        match self {
            Group::BuiltIns => "Built-in commands",
            Group::Entities => "Game entities",
            Group::Actions => "Game actions",
            Group::Case => "Case insensitivity",
            Group::Decorated => "Decorated commands",
            Group::Ordering => "Word ordering",
            Group::Partial => "Partial commands",
            Group::Extraneous => "Extraneous entities",
            Group::Ambiguous => "Ambiguous commands",
            Group::Composite => "Composite commands",
            Group::Players => "Multiple players",
            Group::Health => "Health",
            Group::BothExtensions => "Both extensions",
        }
    }

    /// The marks for each scenario. The optional parts of the assignment are worth less.
    pub fn weight(self) -> usize {
        match self {
            Group::Players | Group::Health | Group::BothExtensions => 1,
            _ => 2,
        }
    }
}

/// One thing that must be true of a reply.
#[derive(Clone)]
pub enum Check {
    Expect(String),
    /// Only the whole word is forbidden, so a server may say "yourself" in a world that has an elf.
    Forbid(String),
    Number(i64),
}

impl Check {
    /// Whether a reply from our own server passes.
    fn passes(&self, reply: &str) -> bool {
        let has_word = |word: &str| normalise(reply).split(' ').any(|other| other == word);
        match self {
            Check::Expect(name) => has_word(&name.to_lowercase()),
            Check::Forbid(name) => !has_word(&name.to_lowercase()),
            Check::Number(number) => has_word(&number.to_string()),
        }
    }
}

/// A line to send, and the checks on its reply.
#[derive(Clone)]
pub struct Request {
    pub line: String,
    pub checks: Vec<Check>,
}

/// A scenario that is ready to write.
pub struct Script {
    pub group: Group,
    pub title: String,
    pub rule: &'static str,
    pub requests: Vec<Request>,
}

impl Script {
    /// Whether a new server passes every check.
    pub fn passes_on(&self, mut server: GameServer) -> bool {
        self.requests.iter().all(|request| {
            let reply = server.handle_command(&request.line);
            request.checks.iter().all(|check| check.passes(&reply))
        })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "= {}\nrule {}", self.title, self.rule)?;
        for request in &self.requests {
            writeln!(f, "> {}", request.line)?;
            for check in &request.checks {
                match check {
                    Check::Expect(name) => writeln!(f, "  + {name}")?,
                    Check::Forbid(name) => writeln!(f, "  no-word {name}")?,
                    Check::Number(number) => writeln!(f, "  number {number}")?,
                }
            }
        }
        Ok(())
    }
}
