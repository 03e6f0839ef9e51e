//! The server: a pipe between two clients. Each client's thread reads its lines and writes them to
//! the other. It knows nothing of the race.

use std::ffi::OsString;
use std::io::Write;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::protocol::{DEFAULT_PORT, MAX_LINE_BYTES, Message, SILENCE, VERSION};
use crate::common::args::Args;
use crate::common::console;
use crate::common::line_reader::{LineError, LineReader};
use crate::common::listener::{self, ListenOptions, MAX_CLIENTS};
use crate::common::program;
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::common::sync::lock;

const HELP: &str = "\
Connects two players of Space Race, and then the next two.

Usage: server race [OPTIONS]

  --port N             Listen on this port; 0 picks a free one [7777]
  --bind ADDR          Listen here; 0.0.0.0 lets other machines in [127.0.0.1]
  --max-clients N      Turn away connections past this many at once [10000]
  --silence-seconds N  Time until a silent client is dropped; its rival gives up after 2.5 [2]
  --help, --version";

const BUSY: &str = "Two players are already racing here. Try again when they have finished.";
const NOT_OUR_PROTOCOL: &str = "This is a Space Race server, and that is not its protocol.";
const LINGER: Duration = Duration::from_secs(1);

/// The sockets of two players, by seat. The second is unset while the first waits.
type Pair = [OnceLock<TcpStream>; 2];

/// What the clients' threads share.
struct Server {
    /// The pair that is forming or racing.
    current: Mutex<Option<Arc<Pair>>>,
    silence: Duration,
    log: fn(&str),
}

/// Runs the server with the command-line arguments after `race`, until it fails or is killed.
pub fn run_server(args: &[OsString]) -> ExitCode {
    program::run("server race", HELP, args, start)
}

/// Opens the port, and serves.
fn start(mut args: Args) -> Result<(), Stop> {
    let listen = ListenOptions::from_args(&mut args)?;
    let port = args.port(DEFAULT_PORT)?;
    let silence = args.seconds("--silence-seconds")?.unwrap_or(SILENCE);
    args.finish()?;
    let listener = listen.bind(port)?;
    listen.announce(&listener);
    serve(&listener, listen.max_clients, silence, |news| {
        console::warn(news)
    });
    Ok(())
}

/// Starts a server inside this program, where it prints nothing, and returns its port.
pub fn host() -> Result<u16, Stop> {
    listener::in_background(|listener| serve(listener, MAX_CLIENTS, SILENCE, |_| {}))
}

/// Serves for ever.
fn serve(listener: &TcpListener, max_clients: usize, silence: Duration, log: fn(&str)) {
    let server = Server {
        current: Mutex::new(None),
        silence,
        log,
    };
    listener::serve(listener, max_clients, &bye(BUSY), |socket| {
        sockets::send_and_close(socket, &bye(server.serve(socket)), LINGER);
    });
}

impl Server {
    /// Serves one client, and returns the last words for it.
    fn serve(&self, socket: &TcpStream) -> &'static str {
        let mut lines = LineReader::new(socket, MAX_LINE_BYTES);
        let _ = socket.set_write_timeout(Some(self.silence));
        match lines
            .read(self.silence)
            .ok()
            .flatten()
            .and_then(|line| Message::decode(&line))
        {
            Some(Message::Hello(VERSION)) => _ = send(socket, &Message::Hello(VERSION)),
            Some(Message::Hello(_)) => {
                return "This server speaks version 1 of the Space Race protocol.";
            }
            _ => return NOT_OUR_PROTOCOL,
        }
        let Some((pair, seat)) = self.seat(socket) else {
            return BUSY;
        };
        (self.log)(&format!("Player {} has joined.", seat + 1));
        if seat == 1 {
            // The newcomer first, so that it has its seat before the other can send it anything.
            for seat in [1, 0] {
                if let Some(socket) = pair[seat].get() {
                    send(socket, &Message::Seat(seat));
                }
            }
        }
        let (last_words, news) = self.relay(&mut lines, socket, &pair[1 - seat]);

        // Whichever of the two threads gets here first ends the pair and tells the other player.
        if lock(&self.current)
            .take_if(|current| Arc::ptr_eq(current, &pair))
            .is_some()
        {
            (self.log)(&format!(
                "Player {} has gone. Waiting for two more.",
                seat + 1
            ));
            if let Some(rival) = pair[1 - seat].get() {
                send(rival, &Message::Bye(news.to_string()));
                let _ = rival.shutdown(Shutdown::Write);
            }
        }
        last_words
    }

    /// Takes the next free seat, if there is one.
    fn seat(&self, socket: &TcpStream) -> Option<(Arc<Pair>, usize)> {
        let copy = socket.try_clone().ok()?;
        let mut current = lock(&self.current);
        let pair = current.get_or_insert_default();
        let seat = pair.iter().position(|seat| seat.get().is_none())?;
        pair[seat].set(copy).ok()?;
        Some((pair.clone(), seat))
    }

    /// Passes lines on until that ends, and returns what to tell this client and the other.
    fn relay(
        &self,
        lines: &mut LineReader,
        socket: &TcpStream,
        rival: &OnceLock<TcpStream>,
    ) -> (&'static str, &'static str) {
        let (left, lost) = (
            "The other player has left.",
            "The other player's connection was lost.",
        );
        loop {
            let message = match lines.read(self.silence) {
                Ok(Some(line)) => Message::decode(&line),
                Ok(None) => {
                    return (
                        "Your game went silent for too long, so the race is off.",
                        lost,
                    );
                }
                Err(LineError::Closed) => return (left, left),
                Err(_) => None,
            };
            let delivered = match (message, rival.get()) {
                // A player who waits alone gets their own heartbeats back.
                (Some(Message::Ping), None) => send(socket, &Message::Ping),
                (
                    Some(
                        message @ (Message::Ping
                        | Message::Ready { .. }
                        | Message::Tick { .. }
                        | Message::Check { .. }),
                    ),
                    Some(rival),
                ) => send(rival, &message),
                _ => return (NOT_OUR_PROTOCOL, lost),
            };
            if !delivered {
                return (left, lost);
            }
        }
    }
}

/// Sends a message, and says whether that worked.
fn send(mut socket: &TcpStream, message: &Message) -> bool {
    socket.write_all(message.encode().as_bytes()).is_ok()
}

/// A `BYE` line.
fn bye(reason: &str) -> String {
    Message::Bye(reason.to_string()).encode()
}
