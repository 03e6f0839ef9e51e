//! The STAG scenes. `stag_script.rs` has the commands, and this file sends them to the server. In the
//! last scene, `stag solve` finds a list of commands (a walkthrough) that wins the game.

use std::path::Path;

use super::scene::Scene;
use super::scripted_process::ScriptedProcess;
use super::stag_script::{ANN, Command, SCRIPT, ScriptedScene};
use crate::common::stop::Stop;
use crate::demo::programs::{STAG_CLIENT, STAG_TOOLS, THIS_MACHINE};
use crate::demo::samples::{LIGHTHOUSE_ACTIONS, LIGHTHOUSE_ENTITIES};
use crate::stag;

/// The item that the walkthrough must win.
const GOAL: &str = "medal";
/// How many of the walkthrough's last commands are shown.
const COMMANDS_SHOWN: usize = 3;

/// A running server, with a new game.
struct StagServer<'a> {
    port: String,
    folder: &'a Path,
}

/// Plays the script and then the walkthrough, and returns their scenes.
pub fn play(folder: &Path) -> Result<Vec<Scene>, Stop> {
    let server = StagServer::start(folder)?;
    let mut scenes = Vec::new();
    for scripted in &SCRIPT {
        scenes.push(server.play_scene(scripted)?);
    }
    scenes.push(StagServer::start(folder)?.play_walkthrough()?);
    Ok(scenes)
}

impl StagServer<'_> {
    /// Starts a server for the built-in world.
    fn start(folder: &Path) -> Result<StagServer<'_>, Stop> {
        let port = stag::host()?.port.to_string();
        Ok(StagServer { port, folder })
    }

    /// Sends one scene's commands, and checks each reply.
    fn play_scene(&self, scripted: &ScriptedScene) -> Result<Scene, Stop> {
        self.send(ANN, scripted.preparation)?;
        let mut text = String::new();
        let mut highlights = Vec::new();
        for command in scripted.commands {
            text += &self.send_and_check(command)?;
            highlights.push(command.expected);
        }
        Ok(Scene::new(scripted.criterion, scripted.explanation, &text).highlight(&highlights))
    }

    /// Sends the solver's walkthrough, and checks that it wins.
    fn play_walkthrough(&self) -> Result<Scene, Stop> {
        let args = [
            "solve",
            LIGHTHOUSE_ENTITIES,
            LIGHTHOUSE_ACTIONS,
            "--goal",
            GOAL,
        ];
        let walkthrough = ScriptedProcess::start(STAG_TOOLS, &args, self.folder)?.finish()?;
        let commands: Vec<&str> = walkthrough.lines().collect();
        let (unseen, shown) = commands.split_at(commands.len().saturating_sub(COMMANDS_SHOWN));
        self.send(ANN, unseen)?;
        let mut text = format!("({} commands come first.)\n\n", unseen.len());
        for command in shown {
            text += &transcript(ANN, command, &self.send(ANN, &[command])?);
        }
        text += &self.send_and_check(&Command {
            player: ANN,
            text: "inv",
            expected: GOAL,
        })?;
        let explanation =
            "In a new game, `stag solve` reads the world's two files and finds a way to win.";
        Ok(Scene::new("Any world, from two files", explanation, &text).highlight(&[GOAL]))
    }

    /// Sends a command, checks its reply, and returns both as a player would see them.
    fn send_and_check(&self, command: &Command) -> Result<String, Stop> {
        let reply = self.send(command.player, &[command.text])?;
        if !reply.contains(command.expected) {
            let (text, expected) = (command.text, command.expected);
            let cause = format!("expected {expected:?} after {text:?}, but got {reply:?}.");
            return Err(Stop::Failed(cause));
        }
        Ok(transcript(command.player, command.text, &reply))
    }

    /// Sends commands to the server, and returns the replies.
    fn send(&self, player: &str, commands: &[&str]) -> Result<String, Stop> {
        // A client's output does not mark where a reply ends. So we start a new client each time,
        // and take all that it prints.
        let args = [player, "--host", THIS_MACHINE, "--port", &self.port];
        let mut client = ScriptedProcess::start(STAG_CLIENT, &args, self.folder)?;
        for command in commands {
            client.type_line(command);
        }
        client.finish()
    }
}

/// A command and its reply, as the client shows them on a terminal.
fn transcript(player: &str, command: &str, reply: &str) -> String {
    format!("{player}:> {command}\n{reply}\n")
}
