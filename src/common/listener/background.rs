//! Runs a server inside another program. The demo needs this.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use crate::common::stop::Stop;

/// Runs a server on a thread until the program ends, for this machine only. Returns its port.
pub fn in_background(server: impl FnOnce(&TcpListener) + Send + 'static) -> Result<u16, Stop> {
    let failure = |error| Stop::Failed(format!("cannot open a port: {error}."));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failure)?;
    let port = listener.local_addr().map_err(failure)?.port();
    thread::spawn(move || server(&listener));
    Ok(port)
}
