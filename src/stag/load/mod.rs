//! Gives the parsers' trees their meaning. A world that breaks a rule but can still be played loads
//! with warnings; one that cannot is refused, with all its problems named.

mod actions;
mod entities;
mod paths;
mod report;

use std::fmt;
use std::io;
use std::path::Path;

use super::action::Actions;
use super::command::Vocabulary;
use super::parse::{dot, xml};
use super::world::{EntityId, World};
use crate::common::text::visible;
use crate::common::text_file;
use report::Report;

/// The text of a file, or why it could not be read.
pub struct Source {
    name: String,
    text: io::Result<String>,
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
    pub warnings: Vec<String>,
}

/// Why a world cannot be played: every problem in its files, one a line.
#[derive(Debug)]
pub struct LoadError(Vec<String>);

impl fmt::Display for LoadError {
    /// Writes the problems, each as `file:line:column: …`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for LoadError {}

/// Loads both files, going as far as it can with each.
pub fn load(entities: Source, actions: Source) -> Result<Loaded, LoadError> {
    let (mut entities_report, document) = Report::parse(entities, dot::parse);
    let mut layout = document.map(|document| entities::load(&document, &mut entities_report));
    let (mut actions_report, root) = Report::parse(actions, xml::parse);
    let actions = match (&mut layout, root) {
        (Some(layout), Some(root)) => actions::load(&root, layout, &mut actions_report),
        _ => Actions::default(),
    };
    let refused = entities_report.has_errors() || actions_report.has_errors();
    let problems = [entities_report.into_lines(), actions_report.into_lines()].concat();
    match layout {
        Some(entities::Layout {
            world,
            vocabulary,
            start: Some(start),
        }) if !refused => Ok(Loaded {
            world,
            start,
            actions,
            vocabulary,
            warnings: problems,
        }),
        _ => Err(LoadError(problems)),
    }
}

/// An author's text as players see it: on one line, and safe for the wire and the terminal.
fn presentable(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    visible(&words.join(" ")).into_owned()
}
