//! The server. It pairs two clients, and relays each one's messages to the other. It does not run
//! the race itself.
//!
//! Each client has a thread, which reads from that client's socket and writes to the rival's.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::protocol::{DEFAULT_PORT, MAX_LINE_BYTES, Message, SILENCE_LIMIT, VERSION};
use crate::common::args::Args;
use crate::common::console;
use crate::common::line_reader::{LineError, LineReader};
use crate::common::listener::{self, ListenOptions, MAX_CLIENTS};
use crate::common::program;
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::race::rules::Seat;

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
const WRONG_VERSION: &str = "This server speaks version 1 of the Space Race protocol.";
const RIVAL_LEFT: &str = "The other player has left.";
const RIVAL_LOST: &str = "The other player's connection was lost.";
const TOO_SILENT: &str = "Your game went silent for too long, so the race is off.";
/// How long a client has to read `BYE` before its socket is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Why the server stopped relaying a client's messages.
#[derive(Clone, Copy)]
enum Disconnect {
    /// The client closed its connection.
    Left,
    /// The client sent nothing for too long.
    TimedOut,
    /// The client sent a line that is not allowed.
    BrokeProtocol,
    /// The client's message could not be passed on.
    SendFailed,
}

impl Disconnect {
    /// What to tell this client.
    fn reason_for_client(self) -> &'static str {
        match self {
            Disconnect::Left | Disconnect::SendFailed => RIVAL_LEFT,
            Disconnect::TimedOut => TOO_SILENT,
            Disconnect::BrokeProtocol => NOT_OUR_PROTOCOL,
        }
    }

    /// What to tell this client's rival.
    fn reason_for_rival(self) -> &'static str {
        match self {
            Disconnect::Left => RIVAL_LEFT,
            Disconnect::TimedOut | Disconnect::BrokeProtocol | Disconnect::SendFailed => RIVAL_LOST,
        }
    }
}

/// The sockets of two players, by seat. Each is set once, when that player joins. A `OnceLock` can
/// then be read by any thread without locking.
type Pair = [OnceLock<TcpStream>; 2];

/// What the clients' threads share.
struct Server {
    /// The players who are here now. It is `None` when there are none.
    current_pair: Mutex<Option<Arc<Pair>>>,
    silence_limit: Duration,
    log: fn(&str),
}

/// Runs the server with the command-line arguments after `race`, until it fails or is killed.
pub fn run_server(args: &[OsString]) -> ExitCode {
    program::run("server race", HELP, args, start)
}

/// Reads the options, opens the port, and serves clients.
fn start(mut args: Args) -> Result<(), Stop> {
    let listen = ListenOptions::from_args(&mut args)?;
    let port = args.port(DEFAULT_PORT)?;
    let silence_limit = args.seconds("--silence-seconds")?.unwrap_or(SILENCE_LIMIT);
    args.finish()?;
    let listener = listen.bind(port)?;
    listen.announce(&listener);
    serve(&listener, listen.max_clients, silence_limit, |line| {
        console::warn(line)
    });
    Ok(())
}

/// Starts a server on a thread of this program, and returns its port. It prints nothing.
pub fn host() -> Result<u16, Stop> {
    listener::in_background(|listener| serve(listener, MAX_CLIENTS, SILENCE_LIMIT, |_| {}))
}

/// Accepts clients for ever, and serves each on a thread of its own.
fn serve(listener: &TcpListener, max_clients: usize, silence_limit: Duration, log: fn(&str)) {
    let server = Server {
        current_pair: Mutex::new(None),
        silence_limit,
        log,
    };
    listener::serve(listener, max_clients, &bye(BUSY), |socket| {
        let reason = server.serve_client(socket);
        sockets::send_and_close(socket, &bye(reason), CLOSE_TIMEOUT);
    });
}

impl Server {
    /// Serves one client from its greeting to the end. Returns the reason to put in its `BYE`.
    fn serve_client(&self, socket: &TcpStream) -> &'static str {
        let mut lines = LineReader::new(socket, MAX_LINE_BYTES);
        let _ = socket.set_write_timeout(Some(self.silence_limit));
        match self.read_message(&mut lines) {
            Ok(Message::Hello(VERSION)) => {}
            Ok(Message::Hello(_)) => return WRONG_VERSION,
            _ => return NOT_OUR_PROTOCOL,
        }
        let _ = send(socket, &Message::Hello(VERSION));

        let Some((pair, seat)) = self.take_seat(socket) else {
            return BUSY;
        };
        (self.log)(&format!("Player {} has joined.", seat.number()));
        if seat == Seat::Two {
            announce_seats(&pair);
        }
        let disconnect = self.relay(&mut lines, socket, &pair[seat.other()]);
        self.end_pair(&pair, seat, disconnect);
        disconnect.reason_for_client()
    }

    /// Puts a client in the first free seat. Returns `None` if both seats are taken.
    fn take_seat(&self, socket: &TcpStream) -> Option<(Arc<Pair>, Seat)> {
        // The rival's thread writes to this copy of the socket.
        let socket_copy = socket.try_clone().ok()?;
        let mut current_pair = lock(&self.current_pair);
        let pair = current_pair.get_or_insert_default();
        let seat = Seat::BOTH
            .into_iter()
            .find(|&seat| pair[seat].get().is_none())?;
        pair[seat].set(socket_copy).ok()?;
        Some((Arc::clone(pair), seat))
    }

    /// Passes a client's messages to its rival until something stops that.
    fn relay(
        &self,
        lines: &mut LineReader,
        socket: &TcpStream,
        rival: &OnceLock<TcpStream>,
    ) -> Disconnect {
        loop {
            let message = match self.read_message(lines) {
                Ok(message) => message,
                Err(disconnect) => return disconnect,
            };
            let destination = match rival.get() {
                Some(rival) if is_for_rival(&message) => rival,
                // A player who is alone gets each `PING` back, to show that the server is alive.
                None if message == Message::Ping => socket,
                _ => return Disconnect::BrokeProtocol,
            };
            if send(destination, &message).is_err() {
                return Disconnect::SendFailed;
            }
        }
    }

    /// Waits for a client's next message.
    fn read_message(&self, lines: &mut LineReader) -> Result<Message, Disconnect> {
        match lines.read(self.silence_limit) {
            Ok(Some(line)) => Message::decode(&line).ok_or(Disconnect::BrokeProtocol),
            Ok(None) => Err(Disconnect::TimedOut),
            Err(LineError::Closed) => Err(Disconnect::Left),
            Err(_) => Err(Disconnect::BrokeProtocol),
        }
    }

    /// Frees both seats after the player in `seat` has gone, and tells the rival.
    fn end_pair(&self, pair: &Arc<Pair>, seat: Seat, disconnect: Disconnect) {
        // Both players' threads come here, and only the first has work to do. By the time the
        // second comes, new players may have the seats, so check that the pair is still ours.
        let mut current_pair = lock(&self.current_pair);
        // `Arc::ptr_eq` asks whether these are the same object, like `==` in Java.
        match &*current_pair {
            Some(current) if Arc::ptr_eq(current, pair) => *current_pair = None,
            _ => return,
        }
        drop(current_pair);
        (self.log)(&format!(
            "Player {} has gone. Waiting for two more.",
            seat.number()
        ));
        if let Some(rival) = pair[seat.other()].get() {
            let _ = send(
                rival,
                &Message::Bye(disconnect.reason_for_rival().to_string()),
            );
            let _ = rival.shutdown(Shutdown::Write);
        }
    }
}

/// Tells both players their seats.
fn announce_seats(pair: &Pair) {
    // Player 2 first. Player 1 may reply at once, and that reply must not reach player 2 before `SEAT`.
    for seat in [Seat::Two, Seat::One] {
        if let Some(socket) = pair[seat].get() {
            let _ = send(socket, &Message::Seat(seat));
        }
    }
}

/// Whether a client may send this message to its rival. It may not pretend to be the server.
fn is_for_rival(message: &Message) -> bool {
    match message {
        Message::Ping | Message::Ready { .. } | Message::Tick { .. } | Message::Check { .. } => {
            true
        }
        Message::Hello(_) | Message::Seat(_) | Message::Bye(_) => false,
    }
}

/// Sends one message.
fn send(mut socket: &TcpStream, message: &Message) -> io::Result<()> {
    socket.write_all(message.encode().as_bytes())
}

/// A `BYE` line.
fn bye(reason: &str) -> String {
    Message::Bye(reason.to_string()).encode()
}
