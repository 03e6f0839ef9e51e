//! The numbers that identify entities, players and actions.
//!
//! Where Java would hold a reference to an object, we hold an id: an index into a `Vec`. Each kind
//! of id has its own type, so the compiler rejects a player's id where an entity's id is needed.

/// An entity's index in `World`. Entities are numbered in the order of the entities file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub usize);

/// A player's index in `Players`. Players are numbered in the order that they join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub usize);

/// An action's index in `Actions`. Actions are numbered in the order of the actions file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActionId(pub usize);
