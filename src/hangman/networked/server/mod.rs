//! The server. Each client's thread runs one `Session` through `login`, `menu` and `play`. Three
//! more threads write results to the store, print the log and watch the games' clocks.
//!
//! Code that runs for every move sizes its buffers in advance. A buffer that grows leaves scraps in
//! its thread's cache of freed memory, and over thousands of threads those add up.

mod link;
mod lobby;
mod log;
mod log_lines;
mod login;
mod menu;
mod options;
mod play;
mod session;
mod table;
mod view;

use std::ffi::OsString;
use std::net::TcpListener;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::accounts::{self, Address, Hasher, Ledger, Pool, Store};
use super::config::{Config, Key};
use super::protocol::Message;
use super::{messages, notices};
use crate::common::args::Args;
use crate::common::program;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::common::{console, listener};
use crate::hangman::word::Word;
use crate::hangman::word_list;
use lobby::Lobby;
use log::Log;
use options::Options;

/// How many passwords are hashed at once, at 19 MiB each.
const HASHERS: usize = 2;
/// How often the games' clocks are checked.
const CLOCK_TICK: Duration = Duration::from_millis(250);

/// All that the clients' threads share.
struct Server {
    options: Options,
    store: Box<dyn Store>,
    ledger: Arc<Ledger>,
    hashers: Pool<Hasher>,
    lobby: Lobby,
    log: Arc<Log>,
    /// Never empty.
    words: Vec<Word>,
    random: Mutex<StdRng>,
}

/// Runs the server with these command-line arguments, until it fails or is killed.
pub fn run_server(args: &[OsString]) -> ExitCode {
    program::run("server", options::HELP, args, start)
}

/// Reads the configuration, opens the words, the port and the store, and serves.
fn start(args: Args) -> Result<(), Stop> {
    let options = Options::from_args(args)?;
    let config = match Config::obtain(options.config.clone()) {
        Err(Stop::Quietly) => Err(Stop::Failed(
            "no configuration file was named. Try `server --config config.txt`.".to_string(),
        )),
        other => other,
    }?;
    let port = config.port()?;
    let connection = config.require(Key::DbConnection)?;
    let user = config.require(Key::DbUsername)?;
    let password = config.require(Key::DbPassword)?;
    let word_file = config.require(Key::SecretWordFile)?;
    config.print(options.redact)?;

    let words = word_list::load(&config.folder().join(word_file))?;
    let listener = options.listen.bind(port)?;

    console::print_prompt(messages::TRYING_DATABASE)?;
    let opened = Address::parse(connection, config.folder()).and_then(|address| {
        accounts::open(address, user, password).map_err(|error| format!("{error}."))
    });
    let store = match opened {
        Ok(store) => store,
        Err(cause) => return report_no_database(&config, options.redact, &cause),
    };
    console::print_line(messages::CONNECTED)?;
    options.listen.announce(&listener);
    // The games go on even if the log's reader has gone.
    serve(&listener, options, store, words, |lines| {
        _ = console::print_lines(lines)
    });
    Ok(())
}

/// Starts a server inside this program, with the built-in words, and returns its port.
pub fn host(accounts: &Path, print: impl Fn(Vec<String>) + Send + 'static) -> Result<u16, Stop> {
    let options = Options::from_args(Args::new(&[]))?;
    let store = accounts::open(Address::File(accounts.into()), "", "")
        .map_err(|error| Stop::Failed(format!("{error}.")))?;
    listener::in_background(|listener| {
        serve(listener, options, store, word_list::built_in(), print)
    })
}

/// Serves for ever, and gives the log's lines to `print`.
fn serve(
    listener: &TcpListener,
    options: Options,
    store: Box<dyn Store>,
    words: Vec<Word>,
    print: impl Fn(Vec<String>) + Send,
) {
    let seed = options.seed.unwrap_or_else(rand::random);
    let server = Server {
        options,
        store,
        ledger: Arc::default(),
        hashers: Pool::new(HASHERS),
        lobby: Lobby::default(),
        log: Arc::default(),
        words,
        random: Mutex::new(StdRng::seed_from_u64(seed)),
    };
    let max_clients = server.options.listen.max_clients;
    let refusal = Message::Bye(notices::bye::FULL.into()).encode();
    thread::scope(|scope| {
        scope.spawn(|| server.ledger.write_for_ever(&*server.store));
        scope.spawn(|| server.log.print_for_ever(print));
        scope.spawn(|| server.watch_clocks());
        listener::serve(listener, max_clients, &refusal, |socket| {
            session::run(&server, socket);
        });
    });
}

/// Prints the assignment's message for a store that will not open, and fails with the cause.
fn report_no_database(config: &Config, redact: bool, cause: &str) -> Result<(), Stop> {
    let [url, user, password] =
        [Key::DbConnection, Key::DbUsername, Key::DbPassword].map(|key| config.shown(key, redact));
    console::print_line(messages::no_database(&url, &user, &password))?;
    let place = config.place(Key::DbConnection);
    Err(Stop::Failed(format!("{place} is '{url}'.\n{cause}")))
}

impl Server {
    /// Picks a secret word.
    fn random_word(&self) -> Word {
        let word = self.words.choose(&mut lock(&self.random));
        word.expect("the word list is never empty").clone()
    }

    /// The clocks' thread, which lets a game end even when all its players have gone.
    fn watch_clocks(&self) {
        loop {
            thread::sleep(CLOCK_TICK);
            self.lobby.tick();
        }
    }
}
