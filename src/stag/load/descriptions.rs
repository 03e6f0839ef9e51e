//! Finds the description of each node in the entities file.
//!
//! It is usually written with the name. But in DOT, a node can be declared first and described
//! later. We call that a late description. These two statements make one node:
//!
//! ```text
//! trowel;
//! trowel [description = "A trowel"];
//! ```

use std::collections::{HashMap, HashSet};

use super::clean_text;
use crate::stag::command::normalise;
use crate::stag::parse::Position;
use crate::stag::parse::dot::{Document, Graph, Node, Statement};

/// The late descriptions in a file. Names are normalised.
#[derive(Default)]
pub struct Descriptions {
    /// The names that were declared in `subgraph locations` with no description.
    undescribed: HashSet<String>,
    /// The first description that each of those names got afterwards.
    late: HashMap<String, LateDescription>,
}

/// A late description, and the position of the node that gives it.
struct LateDescription {
    text: String,
    position: Position,
}

impl Descriptions {
    /// Finds the late descriptions in a file.
    pub fn new(document: &Document) -> Descriptions {
        let mut descriptions = Descriptions::default();
        descriptions.collect(&document.graph, false);
        descriptions
    }

    /// A node's own description, or else its late one. It is empty if there is neither.
    pub fn of(&self, node: &Node) -> String {
        let own = own_description(node);
        match self.late.get(&normalise(&node.name)) {
            Some(late) if own.is_empty() => late.text.clone(),
            _ => own,
        }
    }

    /// Whether this node gives the late description of an earlier node.
    pub fn is_late(&self, node: &Node) -> bool {
        let late = self.late.get(&normalise(&node.name));
        late.is_some_and(|late| late.position == node.position)
    }

    /// Visits the nodes of a graph and its subgraphs, in the order of the file.
    fn collect(&mut self, graph: &Graph, is_in_locations: bool) {
        let is_in_locations = is_in_locations || graph.lower_case_name() == "locations";
        for statement in &graph.statements {
            match statement {
                Statement::Node(node) => self.add(node, is_in_locations),
                Statement::Subgraph(inner) => self.collect(inner, is_in_locations),
                Statement::Edges(_) => {}
            }
        }
    }

    /// Records a node if it has no description, or if it has a late one.
    fn add(&mut self, node: &Node, is_in_locations: bool) {
        let name = normalise(&node.name);
        let text = own_description(node);
        if text.is_empty() {
            if is_in_locations {
                self.undescribed.insert(name);
            }
        } else if self.undescribed.contains(&name) {
            let position = node.position;
            let late = LateDescription { text, position };
            self.late.entry(name).or_insert(late);
        }
    }
}

/// The description written with a node, on one line. If there are several, the last one counts.
pub fn own_description(node: &Node) -> String {
    let mut text = "";
    for attribute in &node.attributes {
        if attribute.key.eq_ignore_ascii_case("description") {
            text = &attribute.value;
        }
    }
    // In Graphviz, `\n`, `\l` and `\r` are line breaks, and `\\` is one backslash. Split at `\\`
    // first, so that `\\n` is not mistaken for a line break.
    let mut parts = Vec::new();
    for part in text.split(r"\\") {
        let part = part.replace(r"\n", " ").replace(r"\l", " ");
        parts.push(part.replace(r"\r", " "));
    }
    clean_text(&parts.join(r"\"))
}
