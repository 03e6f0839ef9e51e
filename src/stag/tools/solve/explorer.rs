//! Many small searches on one budget, for `stag check`.

use std::collections::HashSet;

use super::DEFAULT_MIB;
use super::play::{Goal, Play, Step, Strategy};
use super::search::{Effort, Failure, search};
use crate::stag::action::ActionId;
use crate::stag::load::Loaded;
use crate::stag::world::EntityId;

/// The searches of one check share this budget. A try costs one for each entity and action.
const BUDGET: usize = 10_000_000;
/// So that one hard search leaves some of the budget for the others.
const MAX_TRIES: usize = 5_000;

/// Plays the game to settle what the outlook only hopes for.
pub struct Explorer<'a> {
    play: Play<'a>,
    pub performed: HashSet<ActionId>,
    pub visited: HashSet<EntityId>,
    tries_left: usize,
    /// How many searches ran out of tries.
    pub undecided: usize,
}

impl<'a> Explorer<'a> {
    /// Has seen nothing yet.
    pub fn new(loaded: &'a Loaded) -> Explorer<'a> {
        Explorer {
            play: Play::new(loaded),
            performed: HashSet::new(),
            visited: HashSet::new(),
            tries_left: BUDGET / (loaded.world.ids().count() + loaded.actions.ids().count()),
            undecided: 0,
        }
    }

    /// Whether a search proves a goal impossible.
    pub fn rules_out(&mut self, goal: &Goal) -> bool {
        let floor = self.tries_left.saturating_sub(MAX_TRIES);
        let mut may_go_on = |effort: Effort| {
            self.tries_left = self.tries_left.saturating_sub(1);
            self.tries_left > floor && effort.bytes >> 20 < DEFAULT_MIB
        };
        let found = match may_go_on(Effort::default()) {
            true => search(&mut self.play, Strategy::Lenient, goal, &mut may_go_on),
            false => Err(Failure::Limit),
        };
        match found {
            Ok(steps) => self.remember(&steps),
            Err(Failure::Limit | Failure::TooIntricate) => self.undecided += 1,
            Err(Failure::Impossible) => return true,
        }
        false
    }

    /// Notes the actions on a way that was found, and the places within a walk of its end.
    fn remember(&mut self, steps: &[Step]) {
        for step in steps {
            if let Step::Act(id, _) = step {
                self.performed.insert(*id);
            }
        }
        let (mut seen, mut next) = (HashSet::new(), vec![self.play.here()]);
        while let Some(place) = next.pop() {
            if seen.insert(place) {
                next.extend(self.play.game.world.exits(place));
            }
        }
        self.visited.extend(seen);
    }
}
