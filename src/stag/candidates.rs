//! Finds the few actions that a command could match.
//!
//! The interpreter would give the same answers if it tested every action, but a large world has
//! thousands. A matching action has one of the command's triggers, and lists every entity that the
//! command names. So it is in both indexes of `Actions`, and we need only read the shorter list.
//!
//! ```text
//! open door7 with key     actions with the trigger "open":  5,000
//!                         actions that list "key":            300
//!                         actions that list "door7":            2   <- the candidates
//! ```

use std::collections::BTreeSet;

use super::action::Actions;
use super::ids::{ActionId, EntityId};

/// A short list that includes every action that matches these triggers and entities. It may include
/// other actions too. They are in the order of the actions file, each once.
pub fn find(actions: &Actions, triggers: &BTreeSet<&str>, entities: &[EntityId]) -> Vec<ActionId> {
    let trigger_sets = triggers
        .iter()
        .filter_map(|trigger| actions.with_trigger(trigger));
    let count_by_trigger: usize = trigger_sets.clone().map(|set| set.len()).sum();
    let by_entity = with_rarest_entity(actions, entities);
    if by_entity.len() <= count_by_trigger {
        return by_entity.to_vec();
    }
    let mut by_trigger: Vec<ActionId> = trigger_sets.flatten().copied().collect();
    by_trigger.sort();
    by_trigger.dedup();
    by_trigger
}

/// The actions that list the rarest of some entities. The rarest is the one with the fewest actions.
pub fn with_rarest_entity<'a>(actions: &'a Actions, entities: &[EntityId]) -> &'a [ActionId] {
    let lists = entities.iter().map(|&entity| actions.with_entity(entity));
    lists.min_by_key(|list| list.len()).unwrap_or_default()
}
