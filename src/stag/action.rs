//! A world's own actions, and the two indexes that find them without looking at them all.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Index;

use super::world::EntityId;

/// An action's number, in the order of the actions file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActionId(usize);

/// One action. It has at least one trigger and one subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Action {
    /// Phrases in the form that `command::normalise` gives.
    pub triggers: BTreeSet<String>,
    pub subjects: BTreeSet<EntityId>,
    pub consumed: BTreeSet<EntityId>,
    pub produced: BTreeSet<EntityId>,
    /// The points of health produced, less those consumed.
    pub health: i64,
    pub narration: String,
}

impl Action {
    /// The entities that the action moves, and the locations whose paths it changes.
    pub fn affected(&self) -> impl Iterator<Item = EntityId> {
        self.consumed.union(&self.produced).copied()
    }

    /// Whether the action lists an entity anywhere.
    pub fn lists(&self, entity: &EntityId) -> bool {
        [&self.subjects, &self.consumed, &self.produced]
            .iter()
            .any(|set| set.contains(entity))
    }
}

/// All of a world's actions.
#[derive(Default)]
pub struct Actions {
    all: Vec<Action>,
    /// The assignment's map, from a trigger phrase to a set of actions.
    by_trigger: HashMap<String, HashSet<ActionId>>,
    /// The actions that list each entity, for worlds where thousands share a trigger such as "open".
    by_entity: HashMap<EntityId, Vec<ActionId>>,
}

impl Actions {
    /// Adds an action.
    pub fn add(&mut self, action: Action) -> ActionId {
        let id = ActionId(self.all.len());
        for trigger in &action.triggers {
            self.by_trigger
                .entry(trigger.clone())
                .or_default()
                .insert(id);
        }
        let others = action.affected().filter(|e| !action.subjects.contains(e));
        for entity in action.subjects.iter().copied().chain(others) {
            self.by_entity.entry(entity).or_default().push(id);
        }
        self.all.push(action);
        id
    }

    /// Every action.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ActionId> + use<> {
        (0..self.all.len()).map(ActionId)
    }

    /// The actions that list an entity.
    pub fn listing(&self, entity: EntityId) -> &[ActionId] {
        self.by_entity.get(&entity).map_or(&[], Vec::as_slice)
    }

    /// The actions that have a trigger.
    pub fn with_trigger(&self, trigger: &str) -> Option<&HashSet<ActionId>> {
        self.by_trigger.get(trigger)
    }

    /// The actions that list whichever of these entities the fewest list.
    pub fn listing_rarest(&self, entities: &[EntityId]) -> &[ActionId] {
        entities
            .iter()
            .map(|&entity| self.listing(entity))
            .min_by_key(|list| list.len())
            .unwrap_or_default()
    }
}

impl Index<ActionId> for Actions {
    type Output = Action;

    /// Lets `actions[id]` look an action up.
    fn index(&self, id: ActionId) -> &Action {
        &self.all[id.0]
    }
}
