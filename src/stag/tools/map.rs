//! `stag map`: a world as a Graphviz drawing, with a table for each place and an arrow for each path.

use std::collections::{BTreeMap, BTreeSet};

use super::outlook::{Outlook, Spot};
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::text::wrap;
use crate::stag::load::Loaded;
use crate::stag::replies::full_command;
use crate::stag::world::{EntityId, Kind, Place, World};

const WRAP_AT: usize = 40;
const OPENS: &str = "#1b7837";
const CLOSES: &str = "#c0392b";

/// Where a path starts; `None` for that of an action which never runs.
type Origin = Option<Spot>;

/// The commands that open a path, and those that close it.
#[derive(Default)]
struct Changes {
    opened_by: Vec<String>,
    closed_by: Vec<String>,
}

/// Prints the drawing.
pub fn run(loaded: &Loaded) -> Result<(), Stop> {
    let outlook = Outlook::at_start(loaded).map_err(|why| Stop::Failed(why.to_string()))?;
    console::print_lines(draw(loaded, &outlook))
}

/// The lines of the drawing.
fn draw(loaded: &Loaded, outlook: &Outlook) -> Vec<String> {
    let world = &loaded.world;
    let places: Vec<_> = world
        .ids()
        .filter(|&e| world[e].kind == Kind::Location)
        .collect();
    // Numbers name the nodes, so that no author's text stands outside a label.
    let node = |origin: Origin| match origin {
        Some(Spot::At(place)) => format!("place{}", places.partition_point(|&p| p < place)),
        Some(Spot::Anywhere) => "anywhere".to_string(),
        None => "never".to_string(),
    };
    let at = |place| Some(Spot::At(place));
    let mut lines = vec![
        "digraph map {".to_string(),
        r#"  node [shape=plain, fontname="Helvetica", fontsize=11];"#.to_string(),
        r#"  edge [fontname="Helvetica", fontsize=10];"#.to_string(),
    ];
    // The storeroom has the lowest number, and belongs last.
    for &place in places[1..].iter().chain(&places[..1]) {
        lines.push(format!(
            "  {} [label=<{}>];",
            node(at(place)),
            table(loaded, place)
        ));
    }
    let changes = changes(loaded, outlook);
    let is_plain = |from, to| world.has_path(from, to) && !changes.contains_key(&(at(from), to));
    for &from in &places {
        for to in world.exits(from).filter(|&to| is_plain(from, to)) {
            let arrow = format!("  {} -> {}", node(at(from)), node(at(to)));
            if !is_plain(to, from) || from == to {
                lines.push(format!("{arrow};"));
            } else if from < to {
                lines.push(format!("{arrow} [dir=both];"));
            }
        }
    }
    for (&(from, to), changes) in &changes {
        let is_there = matches!(from, Some(Spot::At(from)) if world.has_path(from, to));
        let opens = changes
            .opened_by
            .iter()
            .map(|command| text(OPENS, &format!("opened by: {command}")));
        let closes = changes
            .closed_by
            .iter()
            .map(|command| text(CLOSES, &format!("closed by: {command}")));
        lines.push(format!(
            r#"  {} -> {} [style={}, color="{}", label=<{}>];"#,
            node(from),
            node(at(to)),
            if is_there { "solid" } else { "dashed" },
            if changes.closed_by.is_empty() {
                OPENS
            } else {
                CLOSES
            },
            opens.chain(closes).collect::<String>(),
        ));
    }
    lines.push("}".to_string());
    lines
}

/// The paths that actions open or close, from each spot where they can run.
fn changes(loaded: &Loaded, outlook: &Outlook) -> BTreeMap<(Origin, EntityId), Changes> {
    let world = &loaded.world;
    let mut changes = BTreeMap::<_, Changes>::new();
    for id in loaded.actions.ids() {
        let action = &loaded.actions[id];
        let mut origins: BTreeSet<_> = outlook
            .meeting_spots(&action.subjects)
            .into_iter()
            .map(Some)
            .collect();
        if origins.is_empty() {
            origins.insert(None);
        }
        let command = || full_command(world, loaded.positions.first_trigger(id), action);
        for to in action
            .affected()
            .filter(|&e| world[e].kind == Kind::Location)
        {
            for &from in &origins {
                let path = changes.entry((from, to)).or_default();
                // An action consumes first, so a path that it also produces ends up open.
                if action.produced.contains(&to) {
                    path.opened_by.push(command());
                } else {
                    path.closed_by.push(command());
                }
            }
        }
    }
    changes
}

/// A place and what is in it, as one of Graphviz's HTML-like labels.
fn table(loaded: &Loaded, place: EntityId) -> String {
    let world = &loaded.world;
    let (role, shade) = match place {
        World::STOREROOM => (" (out of play)", "#dddddd"),
        _ if place == loaded.start => (" (start)", "#ffe08a"),
        _ => ("", "#cfe3f5"),
    };
    let row = |entity: EntityId, role: &str, shade: &str| {
        let entity = &world[entity];
        let name = text("black", &format!("{}{role}", entity.name));
        let description = text("#555555", &entity.description);
        format!(r#"<tr><td align="left" bgcolor="{shade}"><b>{name}</b>{description}</td></tr>"#)
    };
    let mut rows = row(place, role, shade);
    for thing in world.contents(Place::In(place)) {
        let role = match world[thing].kind {
            Kind::Artefact => " (artefact)",
            Kind::Character => " (character)",
            _ => " (furniture)",
        };
        rows += &row(thing, role, "white");
    }
    format!(r#"<table cellborder="0" cellspacing="0" cellpadding="4">{rows}</table>"#)
}

/// Some text as coloured lines, with nothing left in it that Graphviz would act on.
fn text(colour: &str, text: &str) -> String {
    let escape = |line: &String| {
        let line = line
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        // Graphviz reads `\N` as the node's name, and XML has no place for these two characters.
        let line = line
            .replace('\\', r"\\")
            .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        format!(r#"<font color="{colour}">{line}</font><br align="left"/>"#)
    };
    wrap(text, WRAP_AT, "").iter().map(escape).collect()
}
