//! Prepares each start of the server under test: its files, its port and its command line.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::num::NonZeroU16;
use std::ops::Range;
use std::time::Duration;

use super::exchange::{Server, connect};
use super::scenario::WorldFiles;
use super::submission::Submission;
use crate::common::temp_folder::TempFolder;
use crate::stag::wire::DEFAULT_PORT;

/// Below the ports that systems hand out by themselves, so none is taken while a server starts.
const FREE_PORTS: Range<u16> = 20_000..32_000;

/// Each placeholder, and the environment variable that carries its value.
const PLACEHOLDERS: [(&str, &str); 3] = [
    ("{entities}", "STAG_ENTITIES"),
    ("{actions}", "STAG_ACTIONS"),
    ("{port}", "STAG_PORT"),
];

/// How to start the server.
pub struct Launcher {
    script: String,
    fixed_port: Option<u16>,
    start_limit: Duration,
    reply_limit: Duration,
    /// Each start gets the next port, since not every server can reuse one at once.
    last_port: u16,
    /// The UDP port of the same number tells other markers on this machine to keep off.
    reservation: Option<UdpSocket>,
}

impl Launcher {
    /// A launcher for a shell command.
    pub fn new(
        command: &str,
        port: Option<NonZeroU16>,
        start_limit: Duration,
        reply_limit: Duration,
    ) -> Launcher {
        let course_port = (!command.contains("{port}")).then_some(DEFAULT_PORT);
        Launcher {
            script: with_variables(command),
            fixed_port: port.map(u16::from).or(course_port),
            start_limit,
            reply_limit,
            last_port: rand::random_range(FREE_PORTS),
            reservation: None,
        }
    }

    /// Starts a server on its own copy of a world.
    pub fn launch(&mut self, world: &WorldFiles) -> Result<Server, String> {
        let port = match self.fixed_port {
            Some(port) if connect(port).is_some() => {
                return Err(format!(
                    "something already answers on port {port}. Stop it first, or it would be marked instead."
                ));
            }
            Some(port) => port,
            None => self.free_port().ok_or("there is no free port.")?,
        };
        let cannot_write =
            |error| format!("cannot write the world to a temporary folder: {error}.");
        let folder = TempFolder::new().map_err(cannot_write)?;
        let [entities, actions] =
            ["entities.dot", "actions.xml"].map(|name| folder.path.join(name));
        fs::write(&entities, &world.entities)
            .and(fs::write(&actions, &world.actions))
            .map_err(cannot_write)?;

        let values = [entities.into(), actions.into(), port.to_string().into()];
        let variables = PLACEHOLDERS
            .iter()
            .map(|(_, variable)| *variable)
            .zip(values);
        let submission = Submission::start(&self.script, variables, folder)
            .map_err(|error| format!("cannot run `sh`: {error}. Marking needs Unix or WSL."))?;
        Ok(Server::new(
            submission,
            port,
            self.start_limit,
            self.reply_limit,
        ))
    }

    /// Reserves the next port that nothing is using.
    fn free_port(&mut self) -> Option<u16> {
        for port in (self.last_port + 1..FREE_PORTS.end).chain(FREE_PORTS) {
            let address = (Ipv4Addr::LOCALHOST, port);
            self.reservation = UdpSocket::bind(address).ok();
            if self.reservation.is_some() && TcpListener::bind(address).is_ok() {
                self.last_port = port;
                return Some(port);
            }
        }
        None
    }
}

/// Turns placeholders into variables that stay one word, whatever quotes they stand in. The shell
/// never reads a value as code.
fn with_variables(command: &str) -> String {
    let (mut script, mut rest, mut quote) = (String::new(), command, None);
    while let Some(c) = rest.chars().next() {
        if let Some((name, variable)) = PLACEHOLDERS.iter().find(|(name, _)| rest.starts_with(name))
        {
            // Close any open quote, and open it again afterwards.
            let quote = quote.map(String::from).unwrap_or_default();
            script += &format!("{quote}\"${variable}\"{quote}");
            rest = &rest[name.len()..];
            continue;
        }
        let mut length = c.len_utf8();
        match (c, quote) {
            ('\\', None | Some('"')) => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8)
            }
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        script += &rest[..length];
        rest = &rest[length..];
    }
    script
}
