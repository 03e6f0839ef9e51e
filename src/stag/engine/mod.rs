//! The assignment's `GameServer`: takes one line from a player through every step to its reply.

mod choice;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::action::Actions;
use super::command::{self, Command, Vocabulary};
use super::game::{Fate, Game};
use super::interpreter::{self, Intent};
use super::load::{self, LoadError, Loaded, Source};
use super::player::{PlayerId, Players};
use super::refusal::Refusal;
use super::{replies, typo};

/// One game, for any number of players. It knows nothing of sockets, and never writes a file.
///
/// ```
/// use classroom_games::stag::GameServer;
///
/// let mut game = GameServer::new("res/worlds/garden.dot", "res/worlds/garden.xml")?;
/// game.handle_command("Ann: please get the trowel");
/// assert_eq!(game.handle_command("Ann: inv"), "You have: trowel");
/// # Ok::<(), classroom_games::stag::LoadError>(())
/// ```
pub struct GameServer {
    pub(super) game: Game,
    actions: Actions,
    vocabulary: Vocabulary,
    warnings: Vec<String>,
}

impl GameServer {
    /// Loads a fresh game from an entities file (DOT) and an actions file (XML).
    pub fn new(
        entities: impl AsRef<Path>,
        actions: impl AsRef<Path>,
    ) -> Result<GameServer, LoadError> {
        GameServer::load(
            Source::file(entities.as_ref()),
            Source::file(actions.as_ref()),
        )
    }

    /// What was wrong with the files but did not stop them loading, each as `file:line:column: …`.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Carries out `name: command`, and returns the reply. A refused command changes nothing.
    pub fn handle_command(&mut self, line: &str) -> String {
        let (player, text) = match self.identify(line) {
            Ok(request) => request,
            Err(refusal) => return refusal.explain(&self.game.world),
        };
        let text = command::normalise(text);
        let command = self.vocabulary.read(&text);
        self.obey(player, &command).unwrap_or_else(|refusal| {
            let explanation = refusal.explain(&self.game.world);
            match typo::suggest(&refusal, &command, &self.game, &self.actions, player) {
                Some(word) => format!("{explanation} Did you mean \"{word}\"?"),
                None => explanation,
            }
        })
    }

    /// Loads a fresh game from two texts.
    pub(super) fn load(entities: Source, actions: Source) -> Result<GameServer, LoadError> {
        load::load(&entities, &actions).map(GameServer::start)
    }

    /// Starts a game in a loaded world.
    pub(super) fn start(loaded: Loaded) -> GameServer {
        GameServer {
            game: Game {
                world: loaded.world,
                players: Players::new(loaded.start),
            },
            actions: loaded.actions,
            vocabulary: loaded.vocabulary,
            warnings: loaded.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    /// Splits a line at its first colon, and finds or creates the player.
    fn identify<'a>(&mut self, line: &'a str) -> Result<(PlayerId, &'a str), Refusal> {
        let (name, text) = line.split_once(':').ok_or(Refusal::NoColon)?;
        Ok((self.game.players.find_or_add(name.trim())?, text))
    }

    /// Does what a command asks.
    fn obey(&mut self, player: PlayerId, command: &Command) -> Result<String, Refusal> {
        let game = &mut self.game;
        match interpreter::interpret(command, &self.actions)? {
            Intent::Look => Ok(replies::look(game, player)),
            Intent::Inventory => Ok(replies::inventory(&game.world, player)),
            Intent::Health => Ok(replies::health(game, player)),
            Intent::Get(thing) => game
                .get(player, thing)
                .map(|()| replies::got(&game.world, thing)),
            Intent::Drop(thing) => game
                .drop(player, thing)
                .map(|()| replies::dropped(&game.world, thing)),
            Intent::Goto(place) => game
                .goto(player, place)
                .map(|()| replies::look(game, player)),
            Intent::Act(matches) => {
                let chosen = self.choose(player, command, &matches)?;
                let action = &self.actions[chosen];
                Ok(match self.game.perform(player, action) {
                    Fate::Lived => action.narration.clone(),
                    Fate::Died => format!("{}\n{}", action.narration, replies::DEATH),
                })
            }
        }
    }
}
