//! The server: starting up, and what all its threads share.
//!
//! Each client has a thread of its own, which runs `session.rs`. Three more threads run beside them:
//! one stores results, one prints the log, and one checks the games' time limits.

mod connection;
mod errors;
mod lobby;
mod log;
mod log_lines;
pub mod options;
mod player_connection;
mod session;
mod shared_game;
mod turn_loop;
mod view;

use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::accounts::{Address, Hasher, Pool, ResultQueue, Store, StoreError};
use super::config::{self, Config};
use super::game::{GameInfo, GameSize};
use super::messages::{self, ConfigKey};
use super::notices;
use super::protocol::{Message, Request};
use super::refusal::Refusal;
use crate::common::args::Args;
use crate::common::console::{self, Style};
use crate::common::listener;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::hangman::word::Word;
use crate::hangman::word_list;
use lobby::Lobby;
use log::Log;
use options::Options;
use shared_game::SharedGame;

/// How many passwords are hashed at the same time. Each needs 19 MiB.
const HASHERS: usize = 2;
/// How often the games' time limits are checked.
const DEADLINE_CHECK_INTERVAL: Duration = Duration::from_millis(250);
const NO_CONFIG: &str = "no configuration file was named. Try `server --config config.txt`.";

/// Opens the store at an address, with a username and a password.
pub type OpenStore = fn(Address, &str, &str) -> Result<Box<dyn Store>, StoreError>;
/// Makes the `Extension` for a new client.
pub type NewExtension = fn(&Server) -> Box<dyn Extension + '_>;

/// Lets other code add to the protocol, for one client. The assignment needs none of this.
pub trait Extension {
    /// The reply to a request outside a game, if the extension handles that request itself.
    fn answer(&mut self, request: &Request, is_logged_in: bool) -> Option<Vec<Message>>;

    /// A refusal, in a form that this client knows.
    fn reword(&self, refusal: Refusal) -> Refusal;

    /// A message to send now, to a player who must move before `deadline`.
    fn during_turn(&mut self, deadline: Instant) -> Option<Message>;
}

/// All that the clients' threads share.
pub struct Server {
    new_extension: NewExtension,
    pub options: Options,
    store: Box<dyn Store>,
    results: Arc<ResultQueue>,
    hashers: Pool<Hasher>,
    pub lobby: Lobby,
    log: Arc<Log>,
    /// Never empty.
    words: Vec<Word>,
    random: Mutex<StdRng>,
}

/// Reads the configuration and the words, opens the port and the store, and serves.
pub fn start(args: Args, open: OpenStore, new_extension: NewExtension) -> Result<(), Stop> {
    let options = Options::from_args(args)?;
    let hint = config::hint(Style::detect(false), "");
    let config = match Config::read_or_ask(options.config.clone(), &hint) {
        // The input ended before a file was named, as it does for a server started by a script.
        Err(Stop::Quietly) => return Err(Stop::Failed(NO_CONFIG.into())),
        other => other?,
    };
    let port = config.port()?;
    // A missing parameter must be reported before any is printed.
    config.require(ConfigKey::DbConnection)?;
    config.require(ConfigKey::DbUsername)?;
    config.require(ConfigKey::DbPassword)?;
    let word_file = config.require(ConfigKey::SecretWordFile)?;
    config.print(options.redact)?;

    let words = word_list::load(&config.folder().join(word_file))?;
    let listener = options.listen.bind(port)?;

    let store = open_store(&config, options.redact, open)?;
    options.listen.announce(&listener);
    serve(&listener, options, store, words, new_extension, |lines| {
        // The games go on even if the log cannot be printed.
        let _ = console::print_lines(lines);
    });
    Ok(())
}

/// Opens the store that the configuration names, and prints the assignment's messages about it.
pub fn open_store(config: &Config, redact: bool, open: OpenStore) -> Result<Box<dyn Store>, Stop> {
    let connection = config.require(ConfigKey::DbConnection)?;
    let user = config.require(ConfigKey::DbUsername)?;
    let password = config.require(ConfigKey::DbPassword)?;
    console::print_prompt(messages::TRYING_DATABASE)?;
    let address = Address::parse(connection, config.folder())
        .map_err(|cause| report_no_database(config, redact, &cause))?;
    let store = open(address, user, password)
        .map_err(|error| report_no_database(config, redact, &format!("{error}.")))?;
    console::print_line(messages::CONNECTED)?;
    Ok(store)
}

/// Starts the threads, and never returns. The log's lines go to `print`.
pub fn serve(
    listener: &TcpListener,
    options: Options,
    store: Box<dyn Store>,
    words: Vec<Word>,
    new_extension: NewExtension,
    print: impl Fn(Vec<String>) + Send,
) {
    let seed = options.seed.unwrap_or_else(rand::random);
    let server = Server {
        new_extension,
        options,
        store,
        results: Arc::default(),
        hashers: Pool::new(HASHERS),
        lobby: Lobby::default(),
        log: Arc::default(),
        words,
        random: Mutex::new(StdRng::seed_from_u64(seed)),
    };
    let max_clients = server.options.listen.max_clients;
    let refusal = Message::Bye(notices::bye::FULL.into()).encode();
    thread::scope(|scope| {
        scope.spawn(|| server.results.write_forever(&*server.store));
        scope.spawn(|| server.log.print_forever(server.options.hide_words, print));
        scope.spawn(|| server.check_deadlines_forever());
        listener::serve(listener, max_clients, &refusal, |socket| {
            session::run(&server, socket);
        });
    });
}

/// Prints the assignment's message for a store that will not open, and returns the error.
fn report_no_database(config: &Config, redact: bool, cause: &str) -> Stop {
    let url = config.printable(ConfigKey::DbConnection, redact);
    let user = config.printable(ConfigKey::DbUsername, redact);
    let password = config.printable(ConfigKey::DbPassword, redact);
    if let Err(stop) = console::print_line(messages::no_database(&url, &user, &password)) {
        return stop;
    }
    let location = config.location(ConfigKey::DbConnection);
    Stop::Failed(format!("{location} is '{url}'.\n{cause}"))
}

impl Server {
    /// Makes a game with a random secret word and no players.
    fn new_game(&self, name: &str, size: GameSize) -> Arc<SharedGame> {
        let word = self.words.choose(&mut lock(&self.random));
        let info = GameInfo {
            name: name.to_string(),
            size,
            word: word.expect("the word list is never empty").clone(),
        };
        let limits = self.options.time_limits;
        SharedGame::new(info, limits, self.results.clone(), self.log.clone())
    }

    /// Checks the time limits on a thread of its own, so that a game ends even if all its players
    /// have gone.
    fn check_deadlines_forever(&self) {
        loop {
            thread::sleep(DEADLINE_CHECK_INTERVAL);
            self.lobby.check_deadlines();
        }
    }
}
