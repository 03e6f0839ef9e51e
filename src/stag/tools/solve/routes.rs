//! Breadth-first walks along a world's paths.

use std::collections::{HashMap, HashSet};

use crate::stag::world::{EntityId, World};

/// The locations on the shortest way to one that is wanted, not counting `from`.
pub fn to_nearest(
    world: &World,
    from: EntityId,
    is_wanted: impl Fn(EntityId) -> bool,
) -> Option<Vec<EntityId>> {
    let (mut found, mut came_from) = (vec![from], HashMap::from([(from, from)]));
    let mut next = 0;
    while !is_wanted(*found.get(next)?) {
        let here = found[next];
        for exit in world.exits(here) {
            came_from.entry(exit).or_insert_with(|| {
                found.push(exit);
                here
            });
        }
        next += 1;
    }
    let backwards = std::iter::successors(Some(found[next]), |place| Some(came_from[place]));
    let mut route: Vec<_> = backwards.take_while(|&place| place != from).collect();
    route.reverse();
    Some(route)
}

/// The locations that a player can walk to and back from.
pub struct Region {
    pub nearest_first: Vec<EntityId>,
    pub members: HashSet<EntityId>,
}

impl Region {
    /// The region that a location is in.
    pub fn around(world: &World, here: EntityId) -> Region {
        let (mut nearest_first, mut entrances) = (vec![here], HashMap::from([(here, Vec::new())]));
        let mut next = 0;
        while let Some(&from) = nearest_first.get(next) {
            for exit in world.exits(from) {
                if !entrances.contains_key(&exit) {
                    nearest_first.push(exit);
                }
                entrances.entry(exit).or_default().push(from);
            }
            next += 1;
        }
        let (mut members, mut leads_back) = (HashSet::new(), vec![here]);
        while let Some(place) = leads_back.pop() {
            if members.insert(place) {
                leads_back.extend(&entrances[&place]);
            }
        }
        nearest_first.retain(|place| members.contains(place));
        Region {
            nearest_first,
            members,
        }
    }
}
