//! The server: one game behind one lock, and a thread for each connection.

use std::ffi::OsString;
use std::net::{TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use super::engine::GameServer;
use super::load::{LoadError, Source};
use super::wire::{self, DEFAULT_PORT, MAX_REQUEST_BYTES};
use crate::common::args::Args;
use crate::common::console;
use crate::common::line_reader::{LineError, LineReader};
use crate::common::listener::{self, ListenOptions, MAX_CLIENTS};
use crate::common::program;
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::common::sync::lock;

/// The entities and the actions that are served when no files are named.
pub const BUNDLED_WORLD: [&str; 2] = [
    include_str!("../../res/worlds/lighthouse.dot"),
    include_str!("../../res/worlds/lighthouse.xml"),
];

const HELP: &str = "\
Hosts a text adventure: the bundled one, or the one that two files describe.

Usage: server stag [ENTITIES.dot ACTIONS.xml] [OPTIONS]

  --port N             Listen on this port; 0 picks a free one [8888]
  --bind ADDR          Listen here; 0.0.0.0 lets other machines in [127.0.0.1]
  --max-clients N      Turn away connections past this many at once [10000]
  --timeout-seconds N  Time for a client to send its command, and again to read the reply [10]
  --help, --version";

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a client that is still sending gets to read its reply.
const LINGER: Duration = Duration::from_secs(1);

/// Runs the server with the command-line arguments after `stag`, until it fails or is killed.
pub fn run_server(args: &[OsString]) -> ExitCode {
    program::run("server stag", HELP, args, start)
}

/// Loads the world, opens the port, and serves.
fn start(mut args: Args) -> Result<(), Stop> {
    let listen = ListenOptions::from_args(&mut args)?;
    let port = args.port(DEFAULT_PORT)?;
    let timeout = args
        .seconds("--timeout-seconds")?
        .unwrap_or(DEFAULT_TIMEOUT);
    let loaded = match &args.into_words()?[..] {
        [entities, actions] => GameServer::new(entities, actions),
        [] => bundled_game(),
        _ => {
            return Err(Stop::Usage(
                "name an entities file and an actions file, or neither".into(),
            ));
        }
    };
    let game = loaded
        .map_err(|problems| Stop::Failed(format!("this world cannot be played.\n{problems}")))?;
    game.warnings().iter().for_each(console::warn);

    let listener = listen.bind(port)?;
    listen.announce(&listener);
    serve(&listener, game, listen.max_clients, timeout);
    Ok(())
}

/// Starts a server for the bundled world inside this program, and returns its port.
pub fn host() -> Result<u16, Stop> {
    let game = bundled_game().map_err(|problems| Stop::Failed(problems.to_string()))?;
    listener::in_background(|listener| serve(listener, game, MAX_CLIENTS, DEFAULT_TIMEOUT))
}

/// A fresh game of the world that is compiled in.
fn bundled_game() -> Result<GameServer, LoadError> {
    GameServer::load(
        Source::text("lighthouse.dot", BUNDLED_WORLD[0]),
        Source::text("lighthouse.xml", BUNDLED_WORLD[1]),
    )
}

/// Serves a game for ever.
fn serve(listener: &TcpListener, game: GameServer, max_clients: usize, timeout: Duration) {
    let game = Mutex::new(game);
    let refusal = wire::frame("The server is busy. Please try again.".to_string());
    listener::serve(listener, max_clients, &refusal, |socket| {
        answer(&game, socket, timeout)
    });
}

/// Reads one command and sends its reply. The game is locked only in between.
fn answer(game: &Mutex<GameServer>, socket: &TcpStream, timeout: Duration) {
    let mut request = LineReader::new(socket, MAX_REQUEST_BYTES);
    // The course's client fails on a connection with no reply, so every refusal is a reply too.
    let refusal = match request.read_line_or_rest(timeout) {
        Ok(Some(line)) => {
            let reply = wire::frame(lock(game).handle_command(&line));
            if sockets::write_within(socket, &reply, timeout).is_ok() && request.has_more() {
                sockets::send_and_close(socket, "", LINGER);
            }
            return;
        }
        Ok(None) => "No whole line arrived in time.",
        Err(LineError::Closed) => "No command arrived.",
        Err(LineError::TooLong) => "That line is longer than the limit of 64 KiB.",
        Err(LineError::NotText) => "That line is not UTF-8 text.",
    };
    sockets::send_and_close(socket, &wire::frame(refusal.to_string()), LINGER);
}
