//! Starts the server for one scenario: writes its world files, chooses its port, and runs the command.

use std::fs;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::num::NonZeroU16;
use std::ops::Range;

use super::error::MarkerError;
use super::process_group::ProcessGroup;
use super::scenario::WorldFiles;
use super::server_under_test::{ServerUnderTest, Timeouts, connect};
use crate::common::temp_folder::TempFolder;
use crate::stag::wire::DEFAULT_PORT;

/// The ports that we choose from. The system gives out higher ports for outgoing connections, so it
/// will not take one of these while a server is starting.
const PORT_RANGE: Range<u16> = 20_000..32_000;

/// Text in the launch command that stands for a value, and the environment variable for that value.
struct Placeholder {
    text: &'static str,
    variable: &'static str,
}

const ENTITIES: Placeholder = Placeholder {
    text: "{entities}",
    variable: "STAG_ENTITIES",
};
const ACTIONS: Placeholder = Placeholder {
    text: "{actions}",
    variable: "STAG_ACTIONS",
};
const PORT: Placeholder = Placeholder {
    text: "{port}",
    variable: "STAG_PORT",
};

/// Starts servers.
pub struct Launcher {
    /// The launch command, with variables in place of its placeholders.
    script: String,
    fixed_port: Option<u16>,
    timeouts: Timeouts,
    /// Each server gets the next port, because some servers cannot reuse a port that has just closed.
    last_port: u16,
    /// We hold the UDP port with the same number as the server's TCP port. Other markers on this
    /// machine see that, and choose another number.
    reservation: Option<UdpSocket>,
}

impl Launcher {
    /// A launcher for a shell command. `port` is the value of `--port`.
    pub fn new(command: &str, port: Option<NonZeroU16>, timeouts: Timeouts) -> Launcher {
        let fixed_port = match port {
            Some(port) => Some(port.get()),
            None if command.contains(PORT.text) => None,
            None => Some(DEFAULT_PORT),
        };
        Launcher {
            script: replace_placeholders(command),
            fixed_port,
            timeouts,
            last_port: rand::random_range(PORT_RANGE),
            reservation: None,
        }
    }

    /// Starts a server, with its own copy of a world's files.
    pub fn launch(&mut self, world: &WorldFiles) -> Result<ServerUnderTest, MarkerError> {
        let port = match self.fixed_port {
            Some(port) if connect(port).is_some() => return Err(MarkerError::PortInUse(port)),
            Some(port) => port,
            None => self.reserve_free_port()?,
        };
        let folder = TempFolder::new().map_err(MarkerError::CannotWriteWorld)?;
        let entities_path = folder.path.join("entities.dot");
        let actions_path = folder.path.join("actions.xml");
        fs::write(&entities_path, &world.entities).map_err(MarkerError::CannotWriteWorld)?;
        fs::write(&actions_path, &world.actions).map_err(MarkerError::CannotWriteWorld)?;

        let variables = [
            (ENTITIES.variable, entities_path.into()),
            (ACTIONS.variable, actions_path.into()),
            (PORT.variable, port.to_string().into()),
        ];
        let processes = ProcessGroup::start(&self.script, &variables, folder)
            .map_err(MarkerError::CannotRunShell)?;
        Ok(ServerUnderTest::new(processes, port, self.timeouts))
    }

    /// Reserves the next port that nothing is using. After the end of the range, it starts again.
    fn reserve_free_port(&mut self) -> Result<u16, MarkerError> {
        for port in (self.last_port + 1..PORT_RANGE.end).chain(PORT_RANGE) {
            let address = (Ipv4Addr::LOCALHOST, port);
            self.reservation = UdpSocket::bind(address).ok();
            if self.reservation.is_some() && TcpListener::bind(address).is_ok() {
                self.last_port = port;
                return Ok(port);
            }
        }
        Err(MarkerError::NoFreePort)
    }
}

/// Replaces each placeholder with a shell variable in double quotes. The shell then treats the value
/// as one word, and never as code, even if a path contains spaces or `$`.
///
/// ```text
/// run {entities}      becomes   run "$STAG_ENTITIES"
/// run 'x={actions}'   becomes   run 'x='"$STAG_ACTIONS"''
/// ```
fn replace_placeholders(command: &str) -> String {
    let mut script = String::new();
    let mut rest = command;
    let mut open_quote: Option<char> = None;
    while let Some(c) = rest.chars().next() {
        let placeholder = [ENTITIES, ACTIONS, PORT]
            .into_iter()
            .find(|placeholder| rest.starts_with(placeholder.text));
        if let Some(Placeholder { text, variable }) = placeholder {
            match open_quote {
                // Close the open quote before the variable, and open it again afterwards.
                Some(quote) => script += &format!("{quote}\"${variable}\"{quote}"),
                None => script += &format!("\"${variable}\""),
            }
            rest = &rest[text.len()..];
            continue;
        }
        let mut length = c.len_utf8();
        if c == '\\' && open_quote != Some('\'') {
            // A backslash escapes the next character, so copy both.
            if let Some(escaped) = rest.chars().nth(1) {
                length += escaped.len_utf8();
            }
        } else if open_quote == Some(c) {
            open_quote = None;
        } else if open_quote.is_none() && (c == '\'' || c == '"') {
            open_quote = Some(c);
        }
        script += &rest[..length];
        rest = &rest[length..];
    }
    script
}
