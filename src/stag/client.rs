//! The client: sends each line that is typed, and prints the reply. It knows no rules.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use super::wire::{DEFAULT_PORT, END_OF_REPLY};
use crate::common::args::Args;
use crate::common::console::{self, Typed};
use crate::common::line_reader::{LineError, LineReader};
use crate::common::program;
use crate::common::sockets;
use crate::common::stop::Stop;
use crate::common::text_file;

const HELP: &str = "\
Plays a text adventure, one command a line. Start `server stag` first.

Usage: client stag NAME [OPTIONS]

  --host H             The server's name or address [localhost]
  --port N             Its port [8888]
  --timeout-seconds N  Time to wait for a reply [30]
  --help, --version";

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// A description can be as long as the file that holds it.
const MAX_LINE_BYTES: usize = text_file::MAX_BYTES as usize;

/// Runs the client with the command-line arguments after `stag`, until its input ends.
pub fn run_client(args: &[OsString]) -> ExitCode {
    program::run("client stag", HELP, args, start)
}

/// Passes on commands. Only a person at a terminal is prompted.
fn start(mut args: Args) -> Result<(), Stop> {
    let (host, port) = (args.host()?, args.port(DEFAULT_PORT)?);
    let timeout = args
        .seconds("--timeout-seconds")?
        .unwrap_or(DEFAULT_TIMEOUT);
    let [name] = &args.into_words()?[..] else {
        return Err(Stop::Usage(
            "give one player's name, in quotes if it has spaces".into(),
        ));
    };
    let is_person = io::stdin().is_terminal();
    if is_person {
        console::warn("Type `look` to begin. Ctrl-D leaves.");
    }
    loop {
        let command = if is_person {
            console::print_line("")?;
            console::ask(&format!("{name}:> "))?
        } else {
            match console::read_line() {
                Typed::Line(line) => line,
                Typed::Unreadable(why) => {
                    console::warn(why);
                    continue;
                }
                Typed::End => return Ok(()),
            }
        };
        exchange(&host, port, &format!("{name}: {command}\n"), timeout)?;
    }
}

/// Sends one request on a connection of its own, and prints the reply up to its end mark.
fn exchange(host: &str, port: u16, request: &str, timeout: Duration) -> Result<(), Stop> {
    let failure = |cause: &str| Stop::Failed(format!("{host}, port {port}: {cause}"));
    let socket = sockets::connect(host, port)
        .and_then(|socket| sockets::write_within(&socket, request, timeout).map(|()| socket))
        .map_err(|error| failure(&format!("{error}. Is `server stag` running?")))?;
    let mut reply = LineReader::new(&socket, MAX_LINE_BYTES);
    let mut heard_anything = false;
    loop {
        let line = match reply.read_line_or_rest(timeout) {
            // Other people's servers indent with tabs.
            Ok(Some(line)) => line.replace('\t', "    "),
            Err(LineError::Closed) if heard_anything => return Ok(()),
            Err(LineError::Closed) => return Err(failure("the server hung up without a reply.")),
            Ok(None) => return Err(failure("the server is not answering.")),
            Err(_) => return Err(failure("the reply is not lines of UTF-8 text.")),
        };
        heard_anything = true;
        match line.split_once(END_OF_REPLY) {
            Some(("", _)) => return Ok(()),
            Some((last, _)) => return console::print_line(last),
            None => console::print_line(line)?,
        }
    }
}
