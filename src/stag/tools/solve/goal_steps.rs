//! The solver's entry point for `stag scenarios`, which needs steps and not commands.

use super::DEFAULT_MAX_MIB;
use super::search::{MemoryUse, SearchError, search};
use super::shorten::remove_needless_steps;
use super::simulation::{Goal, Simulation, Step, Strategy};
use crate::stag::load::LoadedWorld;

/// Finds steps that reach every entity of a goal. Each step that it tries takes 1 from `tries_left`.
/// That is a limit on work and not on time, so the result is the same on every machine.
pub fn steps_to_goal(
    loaded: &LoadedWorld,
    goal: &Goal,
    tries_left: &mut usize,
) -> Result<Vec<Step>, SearchError> {
    let mut is_within_limits = |memory: MemoryUse| {
        *tries_left = tries_left.saturating_sub(1);
        *tries_left > 0 && memory.mib() < DEFAULT_MAX_MIB
    };
    // Starting a search is work too.
    if !is_within_limits(MemoryUse::default()) {
        return Err(SearchError::LimitReached);
    }
    let mut simulation = Simulation::new(loaded);
    let mut result = search(
        &mut simulation,
        Strategy::CollectAll,
        goal,
        &mut is_within_limits,
    );
    if matches!(result, Err(SearchError::Impossible)) {
        // The exhaustive search is slow, so first see whether the lenient rules prove the goal impossible.
        search(
            &mut simulation,
            Strategy::Lenient,
            goal,
            &mut is_within_limits,
        )?;
        result = search(
            &mut simulation,
            Strategy::Exhaustive,
            goal,
            &mut is_within_limits,
        );
    }
    let steps = result?;
    Ok(remove_needless_steps(
        &mut simulation,
        steps,
        goal,
        &mut is_within_limits,
    ))
}
