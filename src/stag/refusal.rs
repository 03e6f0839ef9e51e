//! Why a command is refused, and the words for that. They name only what the player typed or can see.

use super::player::{MAX_NAME_CHARACTERS, MAX_PLAYERS};
use super::world::{EntityId, World};

/// The reasons. A `String` is a verb as the player typed it.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    NoColon,
    BadName,
    TooManyPlayers,
    NoVerb,
    NoSubject(String),
    WrongEntities(String),
    OnlyOneEntity(String),
    NoEntities(String),
    Composite,
    /// The full commands that it could mean.
    Ambiguous(Vec<String>),
    /// A subject that the player did not name is not available.
    SomethingMissing,
    /// Another player holds something that the action would move.
    OutOfBounds,
    NotHere(EntityId),
    AlreadyHeld(EntityId),
    CannotCarry(EntityId),
    NotHeld(EntityId),
    AlreadyThere(EntityId),
    NoPath(EntityId),
}

impl Refusal {
    /// Explains the refusal to the player.
    pub fn explain(&self, world: &World) -> String {
        let name = |entity: &EntityId| &world[*entity].name;
        match self {
            Refusal::NoColon => "Start with your name and a colon, as in \"Ann: look\".".into(),
            Refusal::BadName => format!(
                "A name is 1 to {MAX_NAME_CHARACTERS} letters, spaces, apostrophes and hyphens."
            ),
            Refusal::TooManyPlayers => format!("This game is full: it has {MAX_PLAYERS} players."),
            Refusal::NoVerb => "I see nothing to do in that. \
                Use look, inv, get, drop, goto, health, or a verb and something that you can see."
                .into(),
            Refusal::NoSubject(verb) => {
                format!("\"{verb}\" needs the name of something that you can see.")
            }
            Refusal::WrongEntities(verb) => {
                format!(
                    "\"{verb}\" does not work with just what you named. Name who or what you do it to, or with."
                )
            }
            Refusal::OnlyOneEntity(verb) => format!("\"{verb}\" takes one name at a time."),
            Refusal::NoEntities(verb) => format!("Use \"{verb}\" without naming anything."),
            Refusal::Composite => "That asks for more than one thing. Do one at a time.".into(),
            Refusal::Ambiguous(commands) => format!(
                "That could mean more than one action. Which do you want?\n  {}",
                commands.join("\n  ")
            ),
            Refusal::SomethingMissing => "You need something else for that.".into(),
            Refusal::OutOfBounds => "Another player is holding something that this needs.".into(),
            Refusal::NotHere(entity) => format!("You see no {} here.", name(entity)),
            Refusal::AlreadyHeld(entity) => format!("You already have the {}.", name(entity)),
            Refusal::CannotCarry(entity) => format!("You cannot pick up the {}.", name(entity)),
            Refusal::NotHeld(entity) => format!("You are not carrying the {}.", name(entity)),
            Refusal::AlreadyThere(entity) => format!("You are at the {} already.", name(entity)),
            Refusal::NoPath(entity) => format!("No path leads from here to the {}.", name(entity)),
        }
    }
}
