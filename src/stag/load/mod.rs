//! Gives the parsers' trees their meaning. A world that breaks a rule but can still be played loads
//! with warnings; one that cannot is refused, with all its problems named.

mod actions;
mod entities;
mod paths;
mod report;

use std::collections::HashMap;
use std::fmt;
use std::io;
use std::path::Path;

use super::action::{ActionId, Actions};
use super::command::Vocabulary;
use super::parse::{Position, dot, xml};
use super::world::{EntityId, World};
use crate::common::text::visible;
use crate::common::text_file;
pub use report::{Problem, Report};

/// The text of a file, or why it could not be read.
pub struct Source {
    pub name: String,
    pub text: io::Result<String>,
}

impl Source {
    /// Reads a file.
    pub fn file(path: &Path) -> Source {
        Source {
            name: path.display().to_string(),
            text: text_file::read(path),
        }
    }

    /// Wraps a text that is compiled in.
    pub fn text(name: &str, text: &str) -> Source {
        Source {
            name: name.to_string(),
            text: Ok(text.to_string()),
        }
    }
}

/// A world that is ready to play.
pub struct Loaded {
    pub world: World,
    pub start: EntityId,
    pub actions: Actions,
    pub vocabulary: Vocabulary,
    pub positions: Positions,
    pub warnings: Vec<Problem>,
}

/// Where things were written, for tools that point at the files.
#[derive(Default)]
pub struct Positions {
    pub entities: HashMap<EntityId, Position>,
    pub actions: HashMap<ActionId, Position>,
    /// Every trigger, even those of actions that were left out.
    pub triggers: Vec<(String, Position)>,
}

impl Positions {
    /// The trigger that an action's author wrote first, which tends to read best.
    pub fn first_trigger(&self, action: ActionId) -> &str {
        let earlier = self
            .triggers
            .partition_point(|(_, at)| *at < self.actions[&action]);
        &self.triggers[earlier].0
    }
}

/// Why a world cannot be played: every problem in its files, one a line.
#[derive(Debug)]
pub struct LoadError(Vec<Problem>);

impl fmt::Display for LoadError {
    /// Writes the problems, each as `file:line:column: …`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for LoadError {}

/// Loads both files, unless either has an error.
pub fn load(entities: &Source, actions: &Source) -> Result<Loaded, LoadError> {
    let (loaded, reports) = attempt(entities, actions);
    let refused = reports.iter().any(Report::has_errors);
    let problems = reports.into_iter().flat_map(Report::finish).collect();
    match loaded {
        Some(loaded) if !refused => Ok(Loaded {
            warnings: problems,
            ..loaded
        }),
        _ => Err(LoadError(problems)),
    }
}

/// Goes as far as it can with each file. Returns what there is of a world, and a report on each.
pub fn attempt(entities: &Source, actions: &Source) -> (Option<Loaded>, [Report; 2]) {
    let (mut entities_report, document) = Report::parse(entities, dot::parse);
    let layout = document.map(|document| entities::load(&document, &mut entities_report));
    let (mut actions_report, root) = Report::parse(actions, xml::parse);
    let loaded = layout.zip(root).and_then(|(mut layout, root)| {
        let actions = actions::load(&root, &mut layout, &mut actions_report);
        Some(Loaded {
            world: layout.world,
            start: layout.start?,
            actions,
            vocabulary: layout.vocabulary,
            positions: layout.positions,
            warnings: Vec::new(),
        })
    });
    (loaded, [entities_report, actions_report])
}

/// An author's text as players see it: on one line, and safe for the wire and the terminal.
fn presentable(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    visible(&words.join(" ")).into_owned()
}
