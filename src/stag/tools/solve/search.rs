//! A best-first search through a game's positions. The outlook from each one says whether the goal
//! is lost, how far off it seems, and which steps lead towards it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use super::moves::Useful;
use super::play::{Goal, Play, State, Step, Strategy};
use crate::stag::tools::outlook::{Outlook, Sketch, Spot, TooIntricate};

/// What keeping a position costs besides its state: its node, its hash and the allocator's share.
const OVERHEAD_BYTES: usize = 200;

/// Why there is no walkthrough.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Every position has been tried or ruled out.
    Impossible,
    /// `may_go_on` said no.
    Limit,
    TooIntricate,
}

impl From<TooIntricate> for Failure {
    /// Lets `?` pass it on.
    fn from(_: TooIntricate) -> Failure {
        Failure::TooIntricate
    }
}

/// What a search has used so far.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub positions: usize,
    pub bytes: usize,
}

impl Effort {
    /// Counts one more position, whose state takes some bytes.
    pub fn count(&mut self, bytes: usize) {
        self.positions += 1;
        self.bytes += bytes + OVERHEAD_BYTES;
    }
}

/// A position that has been reached, and how.
struct Node {
    state: Rc<State>,
    parent: Option<usize>,
    steps: Vec<Step>,
}

/// A step that has not been tried. The fields are in order of priority, least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    is_detour: bool,
    distance: usize,
    node: usize,
    order: usize,
    /// `None` stands for all of a position's detours, which are many and seldom needed.
    step: Option<Step>,
}

/// Finds steps from the start to a goal, and leaves the game there. Asks `may_go_on` before each try.
pub fn search(
    play: &mut Play,
    strategy: Strategy,
    goal: &Goal,
    may_go_on: &mut dyn FnMut(Effort) -> bool,
) -> Result<Vec<Step>, Failure> {
    play.strategy = strategy;
    play.restart();
    let useful = Useful::towards(goal, play);
    let (mut nodes, mut seen, mut leads) = (Vec::new(), HashSet::new(), BinaryHeap::new());
    let (mut parent, mut steps, mut effort) = (None, Vec::new(), Effort::default());
    loop {
        if strategy != Strategy::Thorough {
            useful.hoard(play, &mut steps);
        }
        if play.has_reached(goal) {
            return Ok(trace_back(&nodes, parent, steps));
        }
        let state = Rc::new(play.save());
        if seen.insert(state.clone()) {
            effort.count(state.bytes());
            leads.extend(leads_from(play, &useful, goal, nodes.len(), false)?);
            nodes.push(Node {
                state,
                parent,
                steps,
            });
        }
        (parent, steps) = loop {
            let Reverse(lead) = leads.pop().ok_or(Failure::Impossible)?;
            let bytes = effort.bytes + leads.len() * size_of::<Lead>();
            if !may_go_on(Effort { bytes, ..effort }) {
                return Err(Failure::Limit);
            }
            play.restore(&nodes[lead.node].state);
            match lead.step {
                Some(step) if play.take(step).is_some() => break (Some(lead.node), vec![step]),
                Some(_) => {}
                None => leads.extend(leads_from(play, &useful, goal, lead.node, true)?),
            }
        };
    }
}

/// The direct steps, or else the detours, from the position just now; none if the goal is out of reach.
fn leads_from(
    play: &Play,
    useful: &Useful,
    goal: &Goal,
    node: usize,
    detours: bool,
) -> Result<Vec<Reverse<Lead>>, TooIntricate> {
    let outlook = Outlook::new(play.loaded, &play.game.world, play.here(), play.held())?;
    let Some(sketch) = outlook.sketch(goal) else {
        return Ok(Vec::new());
    };
    let mut steps = useful.steps(play, goal)?;
    let is_forced = steps.len() == 1;
    steps.retain(|&step| (is_forced || follows(&sketch, step)) != detours);
    let steps = steps
        .into_iter()
        .map(Some)
        .chain((!detours).then_some(None));
    let lead = |(order, step): (usize, Option<Step>)| Lead {
        is_detour: detours || step.is_none(),
        distance: sketch.effort,
        node,
        order,
        step,
    };
    Ok(steps.enumerate().map(lead).map(Reverse).collect())
}

/// Whether a step is part of a sketch.
fn follows(sketch: &Sketch, step: Step) -> bool {
    match step {
        Step::Go(entity) | Step::Get(entity) => sketch.entities.contains(&entity),
        Step::Drop(_) => false,
        Step::Act(id, place) => [Spot::At(place), Spot::Anywhere]
            .iter()
            .any(|&spot| sketch.actions.contains(&(id, spot))),
    }
}

/// The steps that led to a node, and then some more.
fn trace_back(nodes: &[Node], mut node: Option<usize>, last: Vec<Step>) -> Vec<Step> {
    let mut stages = vec![&last[..]];
    while let Some(index) = node {
        stages.push(&nodes[index].steps);
        node = nodes[index].parent;
    }
    stages.reverse();
    stages.concat()
}
