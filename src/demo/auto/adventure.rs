//! `stag solve` finds a way through the bundled world, and a client plays it on the server.

use std::path::Path;

use super::actor::Actor;
use super::{ensure, show};
use crate::common::stop::Stop;
use crate::demo::programs::{STAG_CLIENT, STAG_TOOLS};
use crate::demo::samples::LIGHTHOUSE;
use crate::stag;

const GOAL: &str = "medal";
/// What is left of 80 columns beside a command.
const REPLY_WIDTH: usize = 50;

/// Sends each command, shows the start of its reply, and checks that the goal is held.
pub fn run(folder: &Path) -> Result<(), Stop> {
    let solver = Actor::start(
        STAG_TOOLS,
        &["solve", LIGHTHOUSE[0], LIGHTHOUSE[1], "--goal", GOAL],
        folder,
    )?;
    let (walkthrough, port) = (solver.finish()?, stag::host()?.to_string());
    let send = |command: &str| {
        // One client for each command, since a client's output does not say where a reply ends.
        let mut client = Actor::start(STAG_CLIENT, &["Ann", "--port", &port], folder)?;
        client.type_line(command);
        client.finish()
    };
    for command in walkthrough.lines() {
        let reply = send(command)?;
        let first_line = reply.lines().next().unwrap_or_default();
        let room = REPLY_WIDTH.min((REPLY_WIDTH + 24).saturating_sub(command.len()));
        let more = if first_line.len() > room { "..." } else { "" };
        show::lines(&format!("> {command:24} {first_line:.room$}{more}"))?;
    }
    let inventory = send("inv")?;
    show::lines(&format!("> {:24} {inventory}", "inv"))?;
    ensure(
        inventory.contains(GOAL),
        "the walkthrough did not win the medal.",
    )
}
