//! The STAG step. `stag solve` finds a list of commands (a walkthrough) that wins the built-in
//! world, and a client sends those commands to the server.

use std::path::Path;

use super::output;
use super::scripted_process::ScriptedProcess;
use crate::common::stop::Stop;
use crate::demo::programs::{STAG_CLIENT, STAG_TOOLS};
use crate::demo::samples::{LIGHTHOUSE_ACTIONS, LIGHTHOUSE_ENTITIES};
use crate::stag;

/// The item that the player must have at the end.
const GOAL: &str = "medal";
/// A command and its reply are printed side by side, and must fit in 80 columns.
const COMMAND_WIDTH: usize = 24;
const REPLY_WIDTH: usize = 50;

/// Sends each command of the walkthrough, and then checks that the player has the medal.
pub fn run(folder: &Path) -> Result<(), Stop> {
    let args = [
        "solve",
        LIGHTHOUSE_ENTITIES,
        LIGHTHOUSE_ACTIONS,
        "--goal",
        GOAL,
    ];
    let solver = ScriptedProcess::start(STAG_TOOLS, &args, folder)?;
    let walkthrough = solver.finish()?;

    let port = stag::host()?.to_string();
    for command in walkthrough.lines() {
        let reply = send_command(command, &port, folder)?;
        print_command(command, &shorten_reply(command, &reply))?;
    }
    let inventory = send_command("inv", &port, folder)?;
    print_command("inv", &inventory)?;
    if !inventory.contains(GOAL) {
        let cause = "the walkthrough did not win the medal.";
        return Err(Stop::Failed(cause.into()));
    }
    Ok(())
}

/// Sends one command to the server, and returns the reply.
fn send_command(command: &str, port: &str, folder: &Path) -> Result<String, Stop> {
    // A client's output does not mark where a reply ends. So we start a new client for each
    // command, and all that it prints is the reply.
    let mut client = ScriptedProcess::start(STAG_CLIENT, &["Ann", "--port", port], folder)?;
    client.type_line(command);
    client.finish()
}

/// Prints a command, with its reply beside it.
fn print_command(command: &str, reply: &str) -> Result<(), Stop> {
    output::print_slowly(&format!("> {command:COMMAND_WIDTH$} {reply}"))
}

/// The first line of a reply, cut so that it fits beside the command.
fn shorten_reply(command: &str, reply: &str) -> String {
    let first_line = reply.lines().next().unwrap_or_default();
    // A command that is too long for its own column takes space from the reply.
    let overflow = command.len().saturating_sub(COMMAND_WIDTH);
    let width = REPLY_WIDTH.saturating_sub(overflow);
    if first_line.len() <= width {
        return first_line.to_string();
    }
    let start: String = first_line.chars().take(width).collect();
    format!("{start}...")
}
