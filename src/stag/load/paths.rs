//! The paths of an entities file: every edge in it, usually in `subgraph paths`.

use std::collections::BTreeSet;

use super::entities::Layout;
use super::report::Report;
use crate::stag::command::normalise;
use crate::stag::parse::dot::{Document, Node, Statement};
use crate::stag::world::{EntityId, Kind, World};

/// `{a b} -> {c d}` makes four paths, so a small file could ask for more than memory holds.
const MAX_PATHS: usize = 2_000_000;

/// What the walk through the tree needs.
struct Loader<'a> {
    layout: &'a mut Layout,
    report: &'a mut Report,
    directed: bool,
    paths: usize,
}

/// Adds a path for each edge between two locations.
pub fn load(document: &Document, layout: &mut Layout, report: &mut Report) {
    let mut loader = Loader {
        layout,
        report,
        directed: document.directed,
        paths: 0,
    };
    loader.walk_all(&document.graph.statements, false);
    if loader.paths > MAX_PATHS {
        report.error(
            None,
            &format!("there are more paths than the limit of {MAX_PATHS}"),
        );
    }
}

impl Loader<'_> {
    /// Adds the paths in a statement. If it is part of an edge, returns the locations that it names.
    fn walk(&mut self, statement: &Statement, in_edge: bool) -> BTreeSet<EntityId> {
        match statement {
            Statement::Node(node) if in_edge => self.location(node).into_iter().collect(),
            Statement::Node(_) => BTreeSet::new(),
            Statement::Subgraph(graph) => self.walk_all(&graph.statements, in_edge),
            Statement::Edges(chain) => {
                let ends: Vec<_> = chain.iter().map(|end| self.walk_all(end, true)).collect();
                for pair in ends.windows(2) {
                    self.connect(&pair[0], &pair[1]);
                }
                ends.into_iter().flatten().filter(|_| in_edge).collect()
            }
        }
    }

    /// Walks several statements.
    fn walk_all(&mut self, statements: &[Statement], in_edge: bool) -> BTreeSet<EntityId> {
        statements
            .iter()
            .flat_map(|s| self.walk(s, in_edge))
            .collect()
    }

    /// Joins each of some locations to each of some others.
    fn connect(&mut self, origins: &BTreeSet<EntityId>, destinations: &BTreeSet<EntityId>) {
        self.paths = self
            .paths
            .saturating_add(origins.len().saturating_mul(destinations.len()));
        if self.paths > MAX_PATHS {
            return;
        }
        for &from in origins {
            for &to in destinations {
                self.layout.world.open_path(from, to);
                if !self.directed {
                    self.layout.world.open_path(to, from);
                }
            }
        }
    }

    /// The location at one end of an edge, if a path may go there.
    fn location(&mut self, node: &Node) -> Option<EntityId> {
        let why = match self.layout.vocabulary.entity(&normalise(&node.name)) {
            Some(World::STOREROOM) => "no path may lead to or from the storeroom".to_string(),
            Some(id) if self.layout.world[id].kind == Kind::Location => return Some(id),
            _ => format!("`{:.40}` is not a location", node.name),
        };
        self.report
            .warn(node.at, &format!("this path is ignored: {why}"));
        None
    }
}
