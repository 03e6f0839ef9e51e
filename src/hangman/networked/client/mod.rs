//! The client. It asks the assignment's questions and shows what the server says; it decides nothing.

mod inbox;
mod keys;
mod login;
mod menu;
mod play;
mod screen;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use super::config::{Config, Key};
use super::protocol::{DEFAULT_SILENCE, Message, Request};
use super::refusal::Refusal;
use super::{messages, notices};
use crate::common::args::{Args, DEFAULT_HOST};
use crate::common::console::{self, Style};
use crate::common::program;
use crate::common::stop::Stop;
use inbox::{Inbox, Input};
use keys::Keys;
use screen::Screen;

const HELP: &str = "\
Plays Networked Hangman. Start `server` first.

Usage: client [hangman] [OPTIONS]

  --config FILE        Read this configuration file, and do not ask for one
  --port N [--host H]  Connect here, with no configuration file [localhost]
  --plain              Print the assignment's text alone, and show the password as it is typed
  --silence-seconds N  Time until a server that has gone silent counts as lost [20]
  --help, --version

Other games: client stag --help, client race --help";

/// A connected client. `login.rs`, `menu.rs` and `play.rs` each add one stage's methods.
struct Client {
    inbox: Inbox,
    style: Style,
}

/// Runs the client with these command-line arguments, for one game.
pub fn run_client(args: &[OsString]) -> ExitCode {
    program::run("client", HELP, args, start)
}

/// Reads the configuration, connects, and goes through the stages in order.
fn start(mut args: Args) -> Result<(), Stop> {
    let given = args.value("--config", "a file")?;
    let host = args.given_host()?;
    let address = match (args.given_port()?, host) {
        (Some(_), _) if given.is_some() => {
            return Err(Stop::Usage("give --config or --port, not both".into()));
        }
        (Some(port), host) => Some((host.unwrap_or(DEFAULT_HOST.into()), port)),
        (None, Some(_)) => return Err(Stop::Usage("--host needs --port".into())),
        (None, None) => None,
    };
    let silence = args.seconds("--silence-seconds")?;
    let style = Style::detect(args.flag("--plain"));
    args.flag("hangman");
    args.finish()?;

    let (host, port) = address.map_or_else(|| configured_address(given), Ok)?;

    console::print_prompt(messages::TRYING_SERVER)?;
    let inbox = match Inbox::connect(&host, port, silence.unwrap_or(DEFAULT_SILENCE)) {
        Ok(inbox) => inbox,
        Err(cause) => {
            console::print_line(messages::no_server(&host, port))?;
            return Err(Stop::Failed(cause));
        }
    };
    console::print_lines([messages::CONNECTED, ""])?;

    let mut client = Client { inbox, style };
    let (user, resumed) = client.log_in()?;
    if !resumed {
        client.choose_game()?;
    }
    client.play(Screen::new(user, style, resumed))
}

/// The server's host and port, from a configuration file that is also printed.
fn configured_address(given: Option<PathBuf>) -> Result<(String, u16), Stop> {
    let config = Config::obtain(given)?;
    let address = (
        config.require(Key::ServerHostname)?.to_string(),
        config.port()?,
    );
    config.print(false)?;
    Ok(address)
}

impl Client {
    /// Asks a question outside a game, where the server has nothing to say unless it is leaving.
    fn ask(&mut self, question: &str) -> Result<String, Stop> {
        match self.inbox.next(Keys::Answer(question))? {
            Input::Answer(answer) => Ok(answer),
            Input::Message(message) => Err(unexpected(&message)),
        }
    }

    /// Sends a request, and waits for the reply.
    fn request(&mut self, request: Request) -> Result<Message, Stop> {
        self.inbox.send(&request);
        loop {
            if let Input::Message(reply) = self.inbox.next(Keys::Later)? {
                return Ok(reply);
            }
        }
    }

    /// Asks a question and sends the answer. If the server refuses it, explains and returns why.
    fn submit(
        &mut self,
        question: &str,
        request: fn(String) -> Request,
    ) -> Result<Result<String, Refusal>, Stop> {
        let answer = self.ask(question)?;
        match self.request(request(answer.clone()))? {
            Message::Ok => Ok(Ok(answer)),
            Message::Refused(why) => {
                console::print_line(notices::refusal(why, &answer))?;
                Ok(Err(why))
            }
            other => Err(unexpected(&other)),
        }
    }
}

/// The failure for a message that makes no sense at this stage.
fn unexpected(message: &Message) -> Stop {
    Stop::Failed(format!("the server said something unexpected: {message:?}"))
}
