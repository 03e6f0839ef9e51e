//! The client: its command line, and connecting. It asks the assignment's questions and shows what
//! the server says. The server makes every decision.

pub mod inbox;
pub mod interface;
mod screen;
mod session;

use std::path::PathBuf;

use super::config::{self, Config};
use super::messages::{self, ConfigKey};
use super::protocol::DEFAULT_SILENCE_LIMIT;
use crate::common::args::{Args, DEFAULT_HOST};
use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use inbox::Inbox;
use interface::{Interface, Plain};
use session::Session;

pub const HELP: &str = "\
Plays Networked Hangman. Start `server` first.

Usage: client [hangman] [OPTIONS]

  --config FILE        Read this configuration file, and do not ask for one
  --port N [--host H]  Connect here, with no configuration file [localhost]
  --again              Return to the menu after each game
  --plain              Print the assignment's text alone, and show the password
  --silence-seconds N  Time until a silent server counts as lost [20]
  --help, --version

Other games: client stag --help, client race --help";

/// Reads the command line and the configuration, connects, and runs the session. On a
/// terminal, `with_comforts` makes the interface that replaces the plain one.
pub fn start(
    mut args: Args,
    with_comforts: fn(Style, &Inbox) -> Box<dyn Interface>,
) -> Result<(), Stop> {
    let config_file = args.value("--config", "a file")?;
    let host = args.optional_host()?;
    let port = args.optional_port()?;
    if port.is_some() && config_file.is_some() {
        return Err(Stop::Usage("give --config or --port, not both".into()));
    }
    if host.is_some() && port.is_none() {
        return Err(Stop::Usage("--host needs --port".into()));
    }
    let silence_limit = args.seconds("--silence-seconds")?;
    let style = Style::detect(args.flag("--plain"));
    let play_again = args.flag("--again");
    // `client hangman` means the same as `client`.
    args.flag("hangman");
    args.finish()?;

    let (host, port) = match port {
        Some(port) => (host.unwrap_or(DEFAULT_HOST.into()), port),
        None => host_and_port_from_config(config_file, style)?,
    };

    console::print_prompt(messages::TRYING_SERVER)?;
    let inbox = match Inbox::connect(&host, port, silence_limit.unwrap_or(DEFAULT_SILENCE_LIMIT)) {
        Ok(inbox) => inbox,
        Err(error) => {
            console::print_line(messages::no_server(&host, port))?;
            return Err(Stop::Failed(error.to_string()));
        }
    };
    console::print_lines([messages::CONNECTED, ""])?;
    let interface = if style.comforts {
        with_comforts(style, &inbox)
    } else {
        Box::new(Plain(style))
    };
    Session {
        inbox,
        interface,
        play_again,
    }
    .run()
}

/// Reads the configuration file, prints it, and returns the server's host and port.
fn host_and_port_from_config(file: Option<PathBuf>, style: Style) -> Result<(String, u16), Stop> {
    let hint = config::hint(style, " Or start again with --host H --port N.");
    let config = Config::read_or_ask(file, &hint)?;
    let host = config.require(ConfigKey::ServerHostname)?.to_string();
    let port = config.port()?;
    config.print(false)?;
    Ok((host, port))
}
