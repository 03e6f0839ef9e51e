//! Starts a server inside another program, on a thread of its own.

use std::sync::{Arc, Mutex};

use crate::common::listener::{self, MAX_CLIENTS};
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::stag::engine::GameServer;
use crate::stag::server::{DEFAULT_TIMEOUT, bundled_game, serve};

/// A server that runs inside this program.
pub struct Hosted {
    pub port: u16,
    game: Arc<Mutex<GameServer>>,
}

impl Hosted {
    /// The name of everyone who has sent a command.
    pub fn player_names(&self) -> Vec<String> {
        lock(&self.game).game.players.names()
    }
}

/// Starts a server for the bundled world inside this program.
pub fn host() -> Result<Hosted, Stop> {
    let game = bundled_game().map_err(|error| Stop::Failed(error.to_string()))?;
    let game = Arc::new(Mutex::new(game));
    let served = game.clone();
    let port = listener::in_background(move |listener| {
        serve(listener, &served, MAX_CLIENTS, DEFAULT_TIMEOUT)
    })?;
    Ok(Hosted { port, game })
}
