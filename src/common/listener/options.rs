//! The options that every server takes, `--bind` and `--max-clients`, and opening the port.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::thread;

use crate::common::args::Args;
use crate::common::console;
use crate::common::stop::Stop;

/// On Linux's default settings a process aborts inside std near 16,000 threads.
pub const MAX_CLIENTS: usize = 10_000;

/// Who may connect, and how many.
pub struct ListenOptions {
    address: IpAddr,
    pub max_clients: usize,
}

impl ListenOptions {
    /// Takes `--bind` and `--max-clients` from the command line.
    pub fn from_args(args: &mut Args) -> Result<ListenOptions, Stop> {
        let address = args.value("--bind", "an IP address such as 0.0.0.0")?;
        let expected = format!("a number from 1 to {MAX_CLIENTS}");
        let max_clients = args.value("--max-clients", &expected)?;
        let max_clients = max_clients.unwrap_or(MAX_CLIENTS);
        if !(1..=MAX_CLIENTS).contains(&max_clients) {
            return Err(Stop::Usage(format!("--max-clients needs {expected}")));
        }
        Ok(ListenOptions {
            address: address.unwrap_or(Ipv4Addr::LOCALHOST.into()),
            max_clients,
        })
    }

    /// Whether other machines can connect.
    pub fn is_public(&self) -> bool {
        !self.address.is_loopback()
    }

    /// Opens the port. Port 0 means any free one.
    pub fn bind(&self, port: u16) -> Result<TcpListener, Stop> {
        let address = SocketAddr::new(self.address, port);
        TcpListener::bind(address).map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::AddrInUse => {
                    format!("port {port} is in use. Stop what is using it, or choose another port")
                }
                _ => format!("{error}. Check the port and --bind"),
            };
            Stop::Failed(format!("cannot listen on {address}: {cause}."))
        })
    }

    /// Says where the server listens, and how to let other machines in.
    pub fn announce(&self, listener: &TcpListener) {
        let who = if self.is_public() {
            "open to other machines"
        } else {
            "for this machine only; `--bind 0.0.0.0` lets others in"
        };
        if let Ok(address) = listener.local_addr() {
            console::warn(format!("Listening on {address} ({who})."));
        }
    }
}

/// Runs a server on a thread until the program ends, for this machine only. Returns its port.
/// The demo needs this, to run a server inside another program.
pub fn in_background(server: impl FnOnce(&TcpListener) + Send + 'static) -> Result<u16, Stop> {
    let failure = |error| Stop::Failed(format!("cannot open a port: {error}."));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failure)?;
    let port = listener.local_addr().map_err(failure)?.port();
    thread::spawn(move || server(&listener));
    Ok(port)
}
