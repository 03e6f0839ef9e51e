//! The keyboard and the server, feeding one channel: a thread listens to the server, and another is
//! started for each line that is wanted. So the client hears the server while it waits for an answer.

use std::collections::VecDeque;
use std::io::Write;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use super::keys::Keys;
use crate::common::console::{self, Typed};
use crate::common::line_reader::{LineError, LineReader};
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::hangman::networked::notices;
use crate::hangman::networked::protocol::{self, GREETING, MAX_LINE_BYTES, Message, Request};
use crate::hangman::networked::refusal::Refusal;

/// How far the socket's thread may run ahead of the screen.
const BACKLOG: usize = 64;
const NOT_HANGMAN: &str = "what answers there does not speak the Hangman protocol.";

/// What the client waits for.
pub enum Input {
    Answer(String),
    Message(Message),
}

/// What the threads send.
enum Arrival {
    Typed(Typed),
    /// The greeting, or a later line.
    Heard(String),
    /// The connection has ended, for this reason.
    Lost(&'static str),
}

/// A connection to the server, and the keyboard.
pub struct Inbox {
    socket: Arc<TcpStream>,
    arrivals: Receiver<Arrival>,
    sender: SyncSender<Arrival>,
    /// Whether a thread is waiting for a line from the keyboard.
    reading: bool,
    /// Messages that have come, and are still to be handed out.
    held: VecDeque<Message>,
}

impl Inbox {
    /// Connects and exchanges greetings, or says why that failed.
    pub fn connect(host: &str, port: u16, silence: Duration) -> Result<Inbox, String> {
        let socket = sockets::connect(host, port)
            .and_then(|socket| socket.set_write_timeout(Some(silence)).map(|()| socket))
            .map_err(|error| format!("{error}. Is the server running?"))?;
        let (sender, arrivals) = mpsc::sync_channel(BACKLOG);
        let inbox = Inbox {
            socket: Arc::new(socket),
            arrivals,
            sender,
            reading: false,
            held: VecDeque::new(),
        };
        let (socket, sender) = (inbox.socket.clone(), inbox.sender.clone());
        thread::spawn(move || listen(&socket, &sender, silence));

        inbox.write(&format!("{GREETING}\n"));
        match inbox.arrivals.recv() {
            Ok(Arrival::Heard(line)) if line == GREETING => Ok(inbox),
            Ok(Arrival::Heard(line)) => Err(explain_greeting(&line)),
            Ok(Arrival::Lost(why)) => Err(why.to_string()),
            _ => Err(NOT_HANGMAN.to_string()),
        }
    }

    /// Sends a request.
    pub fn send(&self, request: &Request) {
        self.write(&request.encode());
    }

    /// Waits for a message or, if there is a question to ask, for its answer.
    pub fn next(&mut self, keys: Keys) -> Result<Input, Stop> {
        if let Some(message) = self.held.pop_front() {
            return Ok(Input::Message(message));
        }
        self.prompt(keys)?;
        loop {
            let heard = match self.arrivals.recv().expect("we hold a sender") {
                Arrival::Typed(typed) => match self.take_typed(typed, keys)? {
                    Some(answer) => return Ok(Input::Answer(answer)),
                    None => continue,
                },
                Arrival::Heard(line) => match Message::decode(&line) {
                    Some(Message::Ping) => {
                        self.send(&Request::Pong);
                        continue;
                    }
                    Some(Message::Bye(reason)) => Err(reason),
                    Some(message) if keys.holds_back(&message) => {
                        self.held.push_back(message);
                        continue;
                    }
                    Some(message) => Ok(message),
                    None => Err(NOT_HANGMAN.to_string()),
                },
                Arrival::Lost(why) => Err(why.to_string()),
            };
            if keys.question().is_some() {
                // The question is cut short, so end its line.
                console::print_line("")?;
            }
            self.held.push_back(heard.map_err(Stop::Failed)?);
            return self.next(keys);
        }
    }

    /// Prints the question, if any, and has one line read if one is wanted.
    fn prompt(&mut self, keys: Keys) -> Result<(), Stop> {
        if let Some(question) = keys.question() {
            console::print_prompt(question)?;
        }
        if keys.are_read() && !self.reading {
            self.reading = true;
            let sender = self.sender.clone();
            thread::spawn(move || sender.send(Arrival::Typed(console::read_line())));
        }
        Ok(())
    }

    /// Returns a typed line if it answers the question; otherwise says why not, and reads on.
    fn take_typed(&mut self, typed: Typed, keys: Keys) -> Result<Option<String>, Stop> {
        self.reading = false;
        console::end_question(&typed)?;
        match typed {
            Typed::Line(answer) if keys.question().is_some() => return Ok(Some(answer)),
            Typed::Line(_) => console::print_line(notices::refusal(Refusal::NotYourTurn, ""))?,
            Typed::Unreadable(why) => console::warn(why),
            Typed::End => return Err(Stop::Quietly),
        }
        self.prompt(keys)?;
        Ok(None)
    }

    /// Writes to the server. If that fails, the socket's thread is about to say why.
    fn write(&self, text: &str) {
        let _ = (&*self.socket).write_all(text.as_bytes());
    }
}

/// The socket's thread: passes on the server's lines until there are no more.
fn listen(socket: &TcpStream, sender: &SyncSender<Arrival>, silence: Duration) {
    let mut lines = LineReader::new(socket, MAX_LINE_BYTES);
    let why = loop {
        match lines.read(silence) {
            Ok(Some(line)) => {
                if sender.send(Arrival::Heard(line)).is_err() {
                    return;
                }
            }
            Ok(None) => break "the server is not answering. Start the client again to reconnect.",
            Err(LineError::Closed) => {
                break "lost the connection to the server. Start the client again to reconnect.";
            }
            Err(LineError::TooLong | LineError::NotText) => break NOT_HANGMAN,
        }
    };
    let _ = sender.send(Arrival::Lost(why));
}

/// Explains a first line that is not our greeting.
fn explain_greeting(line: &str) -> String {
    match (Message::decode(line), protocol::version_in(line)) {
        (Some(Message::Bye(reason)), _) => reason,
        (_, Some(version)) => {
            format!("the server speaks version {version} of the protocol. Use its own client.")
        }
        _ => NOT_HANGMAN.to_string(),
    }
}
