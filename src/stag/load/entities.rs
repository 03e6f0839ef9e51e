//! The entities file: a subgraph `locations` holds one subgraph for each location, and that holds
//! the location's own node and the subgraphs `artefacts`, `furniture` and `characters`.

use super::report::Report;
use super::{Positions, paths, presentable};
use crate::stag::built_in::RESERVED;
use crate::stag::command::{MAX_PHRASE_WORDS, Vocabulary, is_usable, normalise};
use crate::stag::parse::dot::{Document, Graph, Node, Statement};
use crate::stag::world::{Entity, EntityId, Kind, Place, World};

/// What an entities file describes.
pub struct Layout {
    pub world: World,
    pub vocabulary: Vocabulary,
    /// The first location other than the storeroom.
    pub start: Option<EntityId>,
    pub positions: Positions,
}

/// A layout in the making.
struct Loader<'a> {
    layout: Layout,
    report: &'a mut Report,
}

/// Builds the layout, and reports what is wrong with it.
pub fn load(document: &Document, report: &mut Report) -> Layout {
    let mut loader = Loader {
        layout: Layout {
            world: World::new(),
            vocabulary: Vocabulary::new(),
            start: None,
            positions: Positions::default(),
        },
        report,
    };
    loader
        .layout
        .vocabulary
        .add_entity("storeroom", World::STOREROOM);
    for graph in subgraphs(&document.graph) {
        match lower_case_name(graph).as_str() {
            "locations" => loader.locations(graph),
            "paths" => {}
            _ if subgraphs(graph).next().is_none()
                && nodes(graph).all(|n| description(n).is_empty()) => {}
            _ => loader.report.warn(
                graph.at,
                "this is outside `subgraph locations`, so it defines nothing",
            ),
        }
    }
    let mut layout = loader.layout;
    if layout.start.is_none() {
        let message = "there is nowhere to start: `subgraph locations` needs a location other than the storeroom";
        report.error(Some(document.graph.at), message);
    }
    paths::load(document, &mut layout, report);
    layout
}

impl Loader<'_> {
    /// Loads every location.
    fn locations(&mut self, graph: &Graph) {
        for stray in nodes(graph) {
            self.ignore(stray, "a location needs a subgraph of its own");
        }
        for cluster in subgraphs(graph) {
            self.location(cluster);
        }
    }

    /// Loads one location and what is in it.
    fn location(&mut self, cluster: &Graph) {
        let Some(node) = nodes(cluster).next() else {
            return self.report.warn(
                cluster.at,
                "this subgraph has no node to name its location, so it is ignored",
            );
        };
        for stray in nodes(cluster).skip(1) {
            self.ignore(
                stray,
                "it is in none of `artefacts`, `furniture` and `characters`",
            );
        }
        // The things in a location whose name is taken join the location with that name, if any.
        let location = self.define(node, Kind::Location).or_else(|| {
            let first = self.layout.vocabulary.entity(&normalise(&node.name))?;
            (self.layout.world[first].kind == Kind::Location).then_some(first)
        });
        let location = location.unwrap_or(World::STOREROOM);
        if location != World::STOREROOM && self.layout.start.is_none() {
            self.layout.start = Some(location);
            if self
                .layout
                .positions
                .entities
                .contains_key(&World::STOREROOM)
            {
                let message = format!(
                    "the storeroom comes first, so the game starts at `{}`",
                    node.name
                );
                self.report.warn(node.at, &message);
            }
        }
        for group in subgraphs(cluster) {
            match lower_case_name(group).as_str() {
                "artefacts" | "artifacts" => self.things(group, Kind::Artefact, location),
                "furniture" => self.things(group, Kind::Furniture, location),
                "characters" => self.things(group, Kind::Character, location),
                _ => self.report.warn(
                    group.at,
                    "this is none of `artefacts`, `furniture` and `characters`, so it is ignored",
                ),
            }
        }
    }

    /// Loads the things of one kind in a location, at any depth.
    fn things(&mut self, group: &Graph, kind: Kind, location: EntityId) {
        for node in nodes(group) {
            if let Some(thing) = self.define(node, kind) {
                self.layout.world.put(thing, Place::In(location));
            }
        }
        for inner in subgraphs(group) {
            self.things(inner, kind, location);
        }
    }

    /// Adds an entity, unless its name cannot be used.
    fn define(&mut self, node: &Node, kind: Kind) -> Option<EntityId> {
        let name = normalise(&node.name);
        if RESERVED.iter().any(|(word, _)| *word == name) {
            let message = format!("`{name}` is a built-in command, so it cannot be a name");
            self.report.error(Some(node.at), &message);
            return None;
        }
        let defined = &mut self.layout.positions.entities;
        let why_not = match self.layout.vocabulary.entity(&name) {
            Some(first) if defined.contains_key(&first) => {
                format!("it is already defined on line {}", defined[&first].line)
            }
            Some(storeroom) if kind == Kind::Location => {
                defined.insert(storeroom, node.at);
                return Some(storeroom);
            }
            Some(_) => "only a location can have that name".to_string(),
            None if !is_usable(&name) => {
                format!("a name has 1 to {MAX_PHRASE_WORDS} words")
            }
            None => {
                let id = self.layout.world.add(Entity {
                    name: presentable(&node.name),
                    description: description(node),
                    kind,
                });
                self.layout.vocabulary.add_entity(&name, id);
                defined.insert(id, node.at);
                return Some(id);
            }
        };
        self.ignore(node, &why_not);
        None
    }

    /// Warns that a node is left out.
    fn ignore(&mut self, node: &Node, why: &str) {
        self.report.warn(
            node.at,
            &format!("`{:.40}` is ignored here: {why}", node.name),
        );
    }
}

/// A node's description, with Graphviz's line breaks as spaces.
fn description(node: &Node) -> String {
    let is_description = |(key, _): &&(String, String)| key.eq_ignore_ascii_case("description");
    let text = node
        .attributes
        .iter()
        .rfind(is_description)
        .map_or("", |(_, text)| text);
    let unbreak = |part: &str| {
        part.replace("\\n", " ")
            .replace("\\l", " ")
            .replace("\\r", " ")
    };
    presentable(
        &text
            .split("\\\\")
            .map(unbreak)
            .collect::<Vec<_>>()
            .join("\\"),
    )
}

/// The nodes directly in a graph.
fn nodes(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph
        .statements
        .iter()
        .filter_map(|statement| match statement {
            Statement::Node(node) => Some(node),
            _ => None,
        })
}

/// The subgraphs directly in a graph.
fn subgraphs(graph: &Graph) -> impl Iterator<Item = &Graph> {
    graph
        .statements
        .iter()
        .filter_map(|statement| match statement {
            Statement::Subgraph(subgraph) => Some(subgraph),
            _ => None,
        })
}

/// A subgraph's name in lower case, or nothing.
fn lower_case_name(graph: &Graph) -> String {
    graph.name.as_deref().unwrap_or_default().to_lowercase()
}
