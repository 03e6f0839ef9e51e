//! Gathers the scenarios to run, ours or a teacher's, and numbers them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::scenario::{self, Scenario, WorldFiles};
use crate::common::text_file;

/// Pairs each of some files in `res/scenarios` with its text.
macro_rules! compiled_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../res/scenarios/", $name)))),*] };
}

const OURS: &[(&str, &str)] = compiled_in![
    "1-built-in-commands.txt",
    "2-entities.txt",
    "3-actions.txt",
    "4-command-flexibility.txt",
    "5-invalid-commands.txt",
    "6-multiple-players.txt",
    "7-health.txt",
    "8-players-and-health.txt",
    "manor.dot",
    "manor.xml",
    "apiary.dot",
    "apiary.xml"
];

/// The scenarios in a folder, or else the assignment's, narrowed to some lists if there are any.
pub fn load(folder: Option<&Path>, only: &[String]) -> Result<Vec<Scenario>, String> {
    let mut scenarios = Vec::new();
    for file in scenario_files(folder)? {
        let read_world = |name: &str| {
            // Either one name for both files, or the two files' names.
            let (entities, actions) = match name.split_once(".dot ") {
                Some((entities, actions)) => (entities, actions.trim().trim_end_matches(".xml")),
                None => (name, name),
            };
            Ok(WorldFiles {
                entities: read(folder, &format!("{entities}.dot"))?,
                actions: read(folder, &format!("{actions}.xml"))?,
            })
        };
        let path = folder.unwrap_or(Path::new("")).join(&file);
        let group = path.file_stem().unwrap_or_default().to_string_lossy();
        let parsed = scenario::parse(&read(folder, &file)?, &group, read_world);
        scenarios
            .extend(parsed.map_err(|(line, why)| format!("{}:{line}: {why}.", path.display()))?);
    }
    if scenarios.is_empty() {
        return Err("there is no .txt file with a scenario in that folder.".to_string());
    }
    let mut scenarios = in_groups(scenarios);
    if !only.is_empty() {
        let items: Vec<_> = only
            .iter()
            .flat_map(|list| list.split(','))
            .map(|item| item.trim().to_lowercase())
            .collect();
        if let Some(item) = items
            .iter()
            .find(|item| !scenarios.iter().any(|s| is_selected(s, item)))
        {
            return Err(format!("no scenario matches `{item}`."));
        }
        scenarios.retain(|scenario| items.iter().any(|item| is_selected(scenario, item)));
    }
    Ok(scenarios)
}

/// The names of the scenario files, in order.
fn scenario_files(folder: Option<&Path>) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = match folder {
        None => OURS.iter().map(|(name, _)| name.to_string()).collect(),
        Some(folder) => fs::read_dir(folder)
            .and_then(|entries| {
                entries
                    .map(|entry| Ok(entry?.file_name().to_string_lossy().into()))
                    .collect()
            })
            .map_err(|error| format!("cannot read {}: {error}.", folder.display()))?,
    };
    // Editors and macOS leave hidden files beside the real ones.
    names.retain(|name| name.to_lowercase().ends_with(".txt") && !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// The text of one file.
fn read(folder: Option<&Path>, name: &str) -> Result<String, String> {
    match folder.map(|folder| folder.join(name)) {
        Some(path) => text_file::read(&path)
            .map_err(|error| format!("cannot read {}: {error}", path.display())),
        None => {
            let file = OURS.iter().find(|(ours, _)| *ours == name);
            file.map(|(_, text)| text.to_string())
                .ok_or(format!("{name} is not compiled in"))
        }
    }
}

/// Brings each group's scenarios together, in the order that the groups first appear, and numbers them.
fn in_groups(scenarios: Vec<Scenario>) -> Vec<Scenario> {
    let (mut groups, mut indexes) = (Vec::<Vec<Scenario>>::new(), HashMap::new());
    for mut scenario in scenarios {
        let index = *indexes
            .entry(scenario.group.clone())
            .or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        scenario.number = format!("{}.{}", index + 1, groups[index].len() + 1);
        groups[index].push(scenario);
    }
    groups.into_iter().flatten().collect()
}

/// Whether an item of `--only` is a scenario's number or its group's, or words from either's name.
fn is_selected(scenario: &Scenario, item: &str) -> bool {
    if item.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return scenario.number == item || scenario.number.starts_with(&format!("{item}."));
    }
    [&scenario.group, &scenario.title]
        .iter()
        .any(|name| name.to_lowercase().contains(item))
}
