//! No files import each other in a circle, so a reader can always finish one file before the next.
//! A file may use what its parent module defines: that is the one exception.

use std::collections::{BTreeMap, BTreeSet};

use crate::files;

/// A path from the crate's root, such as `["stag", "world", "World"]`.
type ItemPath = Vec<String>;

/// For each module, the modules that it imports from.
type Graph = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// For each module, every path that its code names, as written.
type Modules = BTreeMap<ItemPath, Vec<ItemPath>>;

/// The module of a file: `src/stag/engine/mod.rs` gives `["stag", "engine"]`.
fn module_of(file: &str) -> ItemPath {
    let parts = file.trim_end_matches(".rs").split('/').skip(1);
    parts
        .filter(|part| !["mod", "lib"].contains(part))
        .map(String::from)
        .collect()
}

/// Every path in some code, with braces expanded: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(code: &str) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    let mut path = ItemPath::new();
    // The path in front of each brace that is still open.
    let mut prefixes: Vec<ItemPath> = Vec::new();
    let code = code.replace("::{", "«").replace("::", "·");
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        if !word.is_empty() {
            path.push(word.to_string());
        }
        match &piece[word.len()..] {
            "·" => {}
            "«" => prefixes.push(path.clone()),
            separator => {
                if !word.is_empty() && path.len() > 1 {
                    paths.push(path);
                }
                if separator == "}" {
                    prefixes.pop();
                }
                path = prefixes.last().cloned().unwrap_or_default();
            }
        }
    }
    paths
}

/// The module that defines what `path` names, when the path is written in module `from`.
fn defining_module(modules: &Modules, from: &ItemPath, path: &[String]) -> ItemPath {
    let mut module = from.clone();
    for (index, part) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(part)].concat();
        if part == "crate" {
            module.clear();
        } else if part == "super" {
            module.pop();
        } else if modules.contains_key(&child) {
            module = child;
        } else {
            // A module may pass on an item from another, with `use`.
            let mut written = modules[&module].iter();
            return match written.find(|other| index > 0 && passes_on(modules, &module, other, part))
            {
                Some(original) => defining_module(modules, &module, original),
                None => module,
            };
        }
    }
    module
}

/// Whether `path`, written in `module`, brings in `item` from one of that module's children.
fn passes_on(modules: &Modules, module: &ItemPath, path: &ItemPath, item: &String) -> bool {
    path.last() == Some(item) && modules.contains_key(&[&module[..], &path[..1]].concat())
}

/// Who imports whom among some source files. Comments and tests do not count.
fn import_graph(sources: &[(String, String)]) -> Graph {
    let mut modules = Modules::new();
    for (file, text) in sources {
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        let code: String = lines.map(|line| format!("{line}\n")).collect();
        modules.insert(module_of(file), paths_in(&code));
    }
    let mut graph = Graph::new();
    for (module, paths) in &modules {
        let parent = &module[..module.len().saturating_sub(1)];
        let imported = paths
            .iter()
            .map(|path| defining_module(&modules, module, path))
            .filter(|other| other != module && other != parent);
        graph.insert(module.clone(), imported.collect());
    }
    graph
}

/// The modules that lead back to themselves, each with the shortest way round.
fn circles(graph: &Graph) -> Vec<String> {
    let mut circles = Vec::new();
    for start in graph.keys() {
        // A breadth-first search, which remembers the route to each module.
        let mut routes = std::collections::VecDeque::from([vec![start]]);
        let mut seen = BTreeSet::new();
        while let Some(route) = routes.pop_front() {
            let imported = &graph[route[route.len() - 1]];
            if imported.contains(start) {
                let names: Vec<_> = route.iter().map(|module| module.join("::")).collect();
                circles.push(names.join(" -> "));
                break;
            }
            for next in imported {
                if seen.insert(next) {
                    routes.push_back([&route[..], &[next]].concat());
                }
            }
        }
    }
    circles
}

#[test]
fn no_source_files_import_each_other_in_a_circle() {
    let mut sources = files("src", "rs");
    sources.retain(|(file, _)| !file.contains("tests") && !file.starts_with("src/bin/"));
    let circles = circles(&import_graph(&sources));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_braces_and_through_a_parents_use() {
    let sources = [
        ("src/lib.rs", "mod a; mod b;"),
        ("src/a.rs", "use crate::b::{Limit, Thing};"),
        ("src/b/mod.rs", "mod c; pub use c::Thing; struct Limit;"),
        ("src/b/c.rs", "use super::Limit; fn f() { crate::a::g() }"),
    ];
    let sources = sources.map(|(file, text)| (file.to_string(), text.to_string()));
    assert_eq!(
        circles(&import_graph(&sources)),
        ["a -> b::c", "b -> b::c -> a", "b::c -> a"]
    );
}
