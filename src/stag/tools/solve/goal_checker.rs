//! Runs many small searches for `stag check`, with one limit on their total work.

use std::collections::HashSet;

use super::DEFAULT_MAX_MIB;
use super::search::{MemoryUse, SearchError, search};
use super::simulation::{Goal, Simulation, Step, Strategy};
use crate::stag::ids::{ActionId, EntityId};
use crate::stag::load::LoadedWorld;

/// The total work for all the searches. Trying one step costs 1 for each entity and each action in
/// the world, so a larger world gets fewer tries.
const WORK_BUDGET: usize = 10_000_000;
/// This limit stops one hard search from using the whole budget.
const MAX_TRIES_PER_SEARCH: usize = 5_000;

/// Tests goals by playing the game. This finds problems that `Reachability` cannot, because in its
/// relaxed game nothing is used up.
pub struct GoalChecker<'a> {
    simulation: Simulation<'a>,
    /// The actions that some search has performed. They need no search of their own.
    pub performed: HashSet<ActionId>,
    /// The locations that some search has shown to be reachable.
    pub visited: HashSet<EntityId>,
    tries_left: usize,
    /// How many searches stopped at a limit, with no answer.
    pub undecided: usize,
}

impl<'a> GoalChecker<'a> {
    /// A checker with its whole budget left.
    pub fn new(loaded: &'a LoadedWorld) -> GoalChecker<'a> {
        let world_size = loaded.world.ids().count() + loaded.actions.ids().count();
        GoalChecker {
            simulation: Simulation::new(loaded),
            performed: HashSet::new(),
            visited: HashSet::new(),
            tries_left: WORK_BUDGET / world_size,
            undecided: 0,
        }
    }

    /// Whether a search proves that a goal is impossible. A search that reaches a limit proves nothing.
    pub fn proves_impossible(&mut self, goal: &Goal) -> bool {
        let tries_for_later = self.tries_left.saturating_sub(MAX_TRIES_PER_SEARCH);
        let mut is_within_limits = |memory: MemoryUse| {
            self.tries_left = self.tries_left.saturating_sub(1);
            self.tries_left > tries_for_later && memory.mib() < DEFAULT_MAX_MIB
        };
        // Starting a search is work too, so it counts as one try.
        let result = if is_within_limits(MemoryUse::default()) {
            search(
                &mut self.simulation,
                Strategy::Lenient,
                goal,
                &mut is_within_limits,
            )
        } else {
            Err(SearchError::LimitReached)
        };
        match result {
            Ok(steps) => self.record_solution(&steps),
            Err(SearchError::LimitReached | SearchError::TooComplex) => self.undecided += 1,
            Err(SearchError::Impossible) => return true,
        }
        false
    }

    /// Records the actions of a solution, and the locations that the player can walk to after it.
    fn record_solution(&mut self, steps: &[Step]) {
        for step in steps {
            if let Step::Perform { action, .. } = step {
                self.performed.insert(*action);
            }
        }
        let mut seen = HashSet::new();
        let mut pending = vec![self.simulation.here()];
        while let Some(location) = pending.pop() {
            if seen.insert(location) {
                pending.extend(self.simulation.game.world.exits(location));
            }
        }
        self.visited.extend(seen);
    }
}
