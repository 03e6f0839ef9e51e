//! The actions file: an `<action>` for each action, with its triggers, subjects, consumed and
//! produced entities, and narration.

use std::collections::{BTreeSet, HashSet};

use super::entities::Layout;
use super::presentable;
use super::report::Report;
use crate::stag::action::{Action, Actions};
use crate::stag::command::{MAX_PHRASE_WORDS, Vocabulary, is_usable, normalise};
use crate::stag::parse::Position;
use crate::stag::parse::xml::{Content, Element};
use crate::stag::world::{EntityId, World};

/// What an action with no narration says.
const DEFAULT_NARRATION: &str = "Done.";

/// One action in the making.
struct Loader<'a> {
    vocabulary: &'a Vocabulary,
    report: &'a mut Report,
    /// Every trigger in the file so far.
    triggers: &'a mut Vec<(String, Position)>,
    /// Whether every entity so far is defined.
    can_run: bool,
}

/// Loads the actions that can run, one of each, and teaches the vocabulary their triggers.
pub fn load(root: &Element, layout: &mut Layout, report: &mut Report) -> Actions {
    let mut actions = Actions::default();
    let mut seen = HashSet::new();
    for element in items(root, &["action", "gameAction"], report) {
        let loader = Loader {
            vocabulary: &layout.vocabulary,
            report,
            triggers: &mut layout.positions.triggers,
            can_run: true,
        };
        if let Some(action) = loader.action(element)
            && seen.insert(action.clone())
        {
            for trigger in &action.triggers {
                layout.vocabulary.add_trigger(trigger);
            }
            layout
                .positions
                .actions
                .insert(actions.add(action), element.at);
        }
    }
    actions
}

impl Loader<'_> {
    /// Reads an action; `None` if it could never run.
    fn action(mut self, element: &Element) -> Option<Action> {
        let mut action = Action::default();
        let first_trigger = self.triggers.len();
        let sections = ["triggers", "subjects", "consumed", "produced", "narration"];
        for section in items(element, &sections, self.report) {
            match section.name.to_lowercase().as_str() {
                "triggers" => self.triggers(section, &mut action.triggers),
                "subjects" => {
                    for item in items(section, &["entity"], self.report) {
                        action.subjects.extend(self.entity(item));
                    }
                }
                "consumed" => action.health -= self.effects(section, &mut action.consumed),
                "produced" => action.health += self.effects(section, &mut action.produced),
                _ => action.narration = presentable(&section.text()),
            }
        }
        if action.narration.is_empty() {
            action.narration = DEFAULT_NARRATION.to_string();
        }
        if action.triggers.is_empty() {
            self.never_runs(element, "it has no trigger");
        }
        if action.subjects.is_empty() && self.can_run {
            self.never_runs(element, "it has no subject");
        }
        for (trigger, at) in self.triggers[first_trigger..]
            .iter()
            .filter(|_| self.can_run)
        {
            if !self
                .vocabulary
                .read(trigger)
                .entities
                .iter()
                .all(|entity| action.lists(entity))
            {
                let message = format!(
                    "the trigger `{trigger:.40}` never works: it names an entity that the action does not list"
                );
                self.report.warn(*at, &message);
            }
        }
        self.can_run.then_some(action)
    }

    /// Reads the trigger phrases.
    fn triggers(&mut self, section: &Element, triggers: &mut BTreeSet<String>) {
        for item in items(section, &["keyphrase", "keyword"], self.report) {
            let phrase = normalise(&item.text());
            if is_usable(&phrase) {
                triggers.insert(phrase.clone());
                self.triggers.push((phrase, item.at));
            } else {
                let message =
                    format!("this trigger is ignored: it needs 1 to {MAX_PHRASE_WORDS} words");
                self.report.warn(item.at, &message);
            }
        }
    }

    /// Reads consumed or produced entities, and returns how often `health` is among them.
    fn effects(&mut self, section: &Element, entities: &mut BTreeSet<EntityId>) -> i64 {
        let mut health = 0;
        for item in items(section, &["entity"], self.report) {
            if normalise(&item.text()) == "health" {
                health += 1;
                continue;
            }
            match self.entity(item) {
                Some(World::STOREROOM) => self.report.warn(
                    item.at,
                    "this is ignored: no path may lead to the storeroom",
                ),
                entity => entities.extend(entity),
            }
        }
        health
    }

    /// Looks up an entity. An empty element stands for none.
    fn entity(&mut self, item: &Element) -> Option<EntityId> {
        let text = item.text();
        let entity = self.vocabulary.entity(&normalise(&text));
        if entity.is_none() && !text.trim().is_empty() {
            self.never_runs(
                item,
                &format!("`{:.40}` is not in the entities file", text.trim()),
            );
        }
        entity
    }

    /// Gives up on the action, and says why.
    fn never_runs(&mut self, element: &Element, why: &str) {
        self.can_run = false;
        self.report
            .warn(element.at, &format!("this action can never run: {why}"));
    }
}

/// The children that have one of these names, in any case. Anything else gets a warning.
fn items<'a>(parent: &'a Element, names: &[&str], report: &mut Report) -> Vec<&'a Element> {
    let expected = || {
        format!(
            "`<{:.40}>` holds only `<{}>`",
            parent.name,
            names.join(">`, `<")
        )
    };
    let is_stray_text =
        |content: &Content| matches!(content, Content::Text(text) if !text.trim().is_empty());
    if parent.content.iter().any(is_stray_text) {
        report.warn(parent.at, &format!("loose text is ignored: {}", expected()));
    }
    let is_expected = |child: &&Element| {
        names
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&child.name))
    };
    let (wanted, others): (Vec<_>, Vec<_>) = parent.children().partition(is_expected);
    for other in others {
        report.warn(
            other.at,
            &format!("`<{:.40}>` is ignored: {}", other.name, expected()),
        );
    }
    wanted
}
