//! A finished scenario: its group, its text in the marker's format, and its replay on our server.

use std::fmt;

use crate::stag::GameServer;
use crate::stag::extras::marker::scenario::{Purpose, Request};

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

/// A scenario that is ready to write.
pub struct WrittenScenario {
    pub group: Group,
    pub title: String,
    pub rule: &'static str,
    pub requests: Vec<Request>,
}

impl WrittenScenario {
    /// Whether a new server passes every check.
    pub fn passes_on(&self, mut server: GameServer) -> bool {
        let mut replies = String::new();
        self.requests
            .iter()
            .all(|request| request.accepts(&server.handle_command(&request.line), &mut replies))
    }
}

impl fmt::Display for WrittenScenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "= {}\nrule {}", self.title, self.rule)?;
        let mut purpose = Purpose::Test;
        for request in &self.requests {
            if request.purpose != purpose {
                purpose = request.purpose;
                writeln!(f, "{}", purpose.keyword())?;
            }
            let keyword = if request.is_joined { "also" } else { ">" };
            writeln!(f, "{keyword} {}", request.line)?;
            for check in &request.checks {
                writeln!(f, "  {}", check.to_line())?;
            }
        }
        Ok(())
    }
}
