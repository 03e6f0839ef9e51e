//! Waits for the keyboard and the server at the same time.
//!
//! Reading the keyboard blocks, and so does reading the socket. But the client must hear the server
//! while the player thinks. So each of the two is read on a thread of its own, and both threads send
//! what they read into one channel. The main thread waits only on that channel.
//!
//! ```text
//! socket thread ────┐
//!                   ├──> channel ──> Inbox::next
//! keyboard thread ──┘
//! ```
//!
//! A keyboard thread is started only when a line is wanted, and it ends after that one line. If it
//! read all the time, it would take a script's answers before their questions were asked.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;
use std::{fmt, thread};

use crate::common::console::{self, Typed};
use crate::common::line_reader::{LineError, LineReader};
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::hangman::networked::notices;
use crate::hangman::networked::protocol::{self, GREETING, MAX_LINE_BYTES, Message, Request, Who};
use crate::hangman::networked::refusal::Refusal;

/// How many lines the socket thread may read ahead of the main thread.
const CHANNEL_SIZE: usize = 64;

/// A connection to the server, and the keyboard.
pub struct Inbox {
    pub socket: Arc<TcpStream>,
    pub silence_limit: Duration,
    receiver: Receiver<Received>,
    sender: SyncSender<Received>,
    /// Whether a keyboard thread is waiting for a line.
    is_reading_keyboard: bool,
    /// Messages that have arrived, and that `next` has not returned yet.
    pending: VecDeque<Message>,
}

/// What the client gets by waiting.
pub enum Input {
    Answer(String),
    Message(Message),
    /// The player wants the question before this one. Only an `Interface` with comforts gives this.
    Back,
}

/// What to do with the keyboard while waiting.
#[derive(Clone, Copy)]
pub enum Keyboard<'a> {
    /// Leave it unread, because the server is about to reply.
    Unread,
    /// On a terminal, refuse each line. If it stayed unread, it would become the player's next move.
    OutOfTurn,
    /// Return each line, although no question was asked.
    Listen,
    /// Ask this question. A message from the server may interrupt it.
    Ask(&'a str),
    /// Ask this question, and show news about other players only after it is answered. Suppose that
    /// Ann has typed `tr`, and we print some news and ask again. She sees an empty line and types
    /// `tree`. But the terminal still has the `tr`, so it sends `trtree`, and she loses.
    AskWithoutInterrupting(&'a str),
}

/// What the two threads send into the channel.
enum Received {
    FromKeyboard(Typed),
    FromServer(String),
    Failure(ConnectionError),
}

/// Why the client cannot talk to the server.
pub enum ConnectionError {
    Unreachable(io::Error),
    NotHangman,
    OtherVersion(u32),
    /// The server ended the connection, and gave this reason.
    Bye(String),
    Silent,
    Closed,
}

impl Inbox {
    /// Connects, and exchanges greetings.
    pub fn connect(
        host: &str,
        port: u16,
        silence_limit: Duration,
    ) -> Result<Inbox, ConnectionError> {
        let socket = sockets::connect(host, port).map_err(ConnectionError::Unreachable)?;
        sockets::limit_writes(&socket, silence_limit).map_err(ConnectionError::Unreachable)?;
        let (sender, receiver) = mpsc::sync_channel(CHANNEL_SIZE);
        let inbox = Inbox {
            socket: Arc::new(socket),
            silence_limit,
            receiver,
            sender: sender.clone(),
            is_reading_keyboard: false,
            pending: VecDeque::new(),
        };
        let socket = inbox.socket.clone();
        thread::spawn(move || read_socket(&socket, &sender, silence_limit));

        inbox.write(&format!("{GREETING}\n"));
        match inbox.receiver.recv() {
            Ok(Received::FromServer(line)) if line == GREETING => Ok(inbox),
            Ok(Received::FromServer(line)) => Err(wrong_greeting(&line)),
            Ok(Received::Failure(error)) => Err(error),
            _ => Err(ConnectionError::NotHangman),
        }
    }

    /// Goes on with a new connection. A line that the player is still typing is passed on to it.
    pub fn replace(&mut self, new: Inbox) {
        let old = std::mem::replace(self, new);
        if old.is_reading_keyboard {
            self.is_reading_keyboard = true;
            let sender = self.sender.clone();
            thread::spawn(move || {
                let old = old;
                let is_typed = |received: &Received| matches!(received, Received::FromKeyboard(_));
                let line = old.receiver.iter().find(is_typed);
                line.map(|typed| sender.send(typed))
            });
        }
    }

    /// Sends a request.
    pub fn send(&self, request: &Request) {
        self.write(&request.encode());
    }

    /// Waits for a message or, if there is a question to ask, for its answer. A message
    /// is skipped, and interrupts nothing, if `intercept` handles it and returns `true`.
    pub fn next(
        &mut self,
        keyboard: Keyboard,
        intercept: &mut dyn FnMut(&Message) -> bool,
    ) -> Result<Input, Stop> {
        if let Some(message) = self.pending.pop_front() {
            return Ok(Input::Message(message));
        }
        self.prompt(keyboard)?;
        // This loop ends when the server has something to say that cannot wait.
        let interruption = loop {
            match self.receiver.recv().expect("`self.sender` keeps it open") {
                Received::FromKeyboard(typed) => {
                    if let Some(answer) = self.handle_typed(typed, keyboard)? {
                        return Ok(Input::Answer(answer));
                    }
                }
                Received::FromServer(line) => match Message::decode(&line) {
                    Some(Message::Ping) => self.send(&Request::Pong),
                    Some(message) if intercept(&message) => {}
                    // The request came too late, such as a guess just as the game ended. That does not
                    // matter to the player.
                    Some(Message::Refused(Refusal::OutOfOrder)) => {}
                    Some(Message::Bye(reason)) => break Err(ConnectionError::Bye(reason)),
                    Some(message) if keyboard.delays(&message) => self.pending.push_back(message),
                    Some(message) => break Ok(message),
                    None => break Err(ConnectionError::NotHangman),
                },
                Received::Failure(error) => break Err(error),
            }
        };
        if keyboard.question().is_some() {
            // The question has no answer yet, so end its line.
            console::print_line("")?;
        }
        let message = interruption.map_err(|error| Stop::Failed(error.to_string()))?;
        // Delayed messages came earlier, so they must be returned first.
        self.pending.push_back(message);
        self.next(keyboard, intercept)
    }

    /// Prints the question if there is one, and starts a keyboard thread if one is needed.
    fn prompt(&mut self, keyboard: Keyboard) -> Result<(), Stop> {
        if let Some(question) = keyboard.question() {
            console::print_prompt(question)?;
        }
        if keyboard.is_read() && !self.is_reading_keyboard {
            self.is_reading_keyboard = true;
            let sender = self.sender.clone();
            thread::spawn(move || sender.send(Received::FromKeyboard(console::read_line())));
        }
        Ok(())
    }

    /// Returns a typed line if it answers the question. If not, says why and reads another.
    fn handle_typed(&mut self, typed: Typed, keyboard: Keyboard) -> Result<Option<String>, Stop> {
        self.is_reading_keyboard = false;
        console::end_question(&typed)?;
        match typed {
            Typed::Line(answer) if keyboard.wants_answer() => return Ok(Some(answer)),
            Typed::Line(_) => console::print_line(notices::refusal(Refusal::NotYourTurn, ""))?,
            Typed::Unreadable(why) => console::warn(why),
            Typed::End => return Err(Stop::Quietly),
        }
        self.prompt(keyboard)?;
        Ok(None)
    }

    /// Writes to the server. An error is ignored here, because the socket thread will report it.
    fn write(&self, text: &str) {
        let _ = (&*self.socket).write_all(text.as_bytes());
    }
}

impl Drop for Inbox {
    /// Ends the connection. The socket thread would keep it open for as long as the process runs.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl<'a> Keyboard<'a> {
    /// The question to ask, if there is one.
    fn question(self) -> Option<&'a str> {
        match self {
            Keyboard::Ask(question) | Keyboard::AskWithoutInterrupting(question) => Some(question),
            Keyboard::Unread | Keyboard::OutOfTurn | Keyboard::Listen => None,
        }
    }

    /// Whether a typed line is returned to the caller.
    fn wants_answer(self) -> bool {
        !matches!(self, Keyboard::Unread | Keyboard::OutOfTurn)
    }

    /// Whether to read a line.
    fn is_read(self) -> bool {
        self.wants_answer() || (matches!(self, Keyboard::OutOfTurn) && io::stdin().is_terminal())
    }

    /// Whether a message must wait until the question is answered.
    fn delays(self, message: &Message) -> bool {
        let can_wait = matches!(
            message,
            Message::Dropped(..) | Message::Returned(_) | Message::Forfeited(Who::Other(_), _)
        );
        can_wait && matches!(self, Keyboard::AskWithoutInterrupting(_)) && io::stdin().is_terminal()
    }
}

/// The socket thread: sends the server's lines into the channel until there are no more.
fn read_socket(socket: &TcpStream, sender: &SyncSender<Received>, silence_limit: Duration) {
    let mut reader = LineReader::new(socket, MAX_LINE_BYTES);
    let error = loop {
        match reader.read(silence_limit) {
            Ok(Some(line)) => {
                if sender.send(Received::FromServer(line)).is_err() {
                    return;
                }
            }
            Ok(None) => break ConnectionError::Silent,
            Err(LineError::Closed) => break ConnectionError::Closed,
            Err(LineError::TooLong | LineError::NotText) => break ConnectionError::NotHangman,
        }
    };
    let _ = sender.send(Received::Failure(error));
}

/// The error for a first line that is not our greeting.
fn wrong_greeting(line: &str) -> ConnectionError {
    if let Some(Message::Bye(reason)) = Message::decode(line) {
        ConnectionError::Bye(reason)
    } else if let Some(version) = protocol::version_in(line) {
        ConnectionError::OtherVersion(version)
    } else {
        ConnectionError::NotHangman
    }
}

impl fmt::Display for ConnectionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const RECONNECT: &str = "Start the client again to reconnect.";
        match self {
            Self::Unreachable(error) => write!(f, "{error}. Is the server running?"),
            Self::NotHangman => {
                write!(f, "what answers there does not speak the Hangman protocol.")
            }
            Self::OtherVersion(version) => write!(
                f,
                "the server speaks version {version} of the protocol. Use its own client."
            ),
            Self::Bye(reason) => write!(f, "{reason}"),
            Self::Silent => write!(f, "the server is not answering. {RECONNECT}"),
            Self::Closed => write!(f, "lost the connection to the server. {RECONNECT}"),
        }
    }
}
