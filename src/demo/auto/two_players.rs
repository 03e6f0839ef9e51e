//! Ann's client, Bob's client and the server's log, and how a scene shows all three at once.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use super::scene::{self, BODY_ROWS, LINE_WIDTH, Scene};
use super::scripted_process::{ScriptedProcess, TIMEOUT};
use crate::common::stop::Stop;
use crate::demo::programs::{HANGMAN_CLIENT, THIS_MACHINE};
use crate::hangman::networked;

const LOG_ROWS: usize = 5;
/// The two screens have what is left after the log and two rows of headings.
const SCREEN_ROWS: usize = BODY_ROWS - LOG_ROWS - 2;

/// A Networked Hangman server with two clients.
pub struct TwoPlayers {
    pub ann: ScriptedProcess,
    pub bob: ScriptedProcess,
    log: Receiver<String>,
    /// The lines that have been logged since the last scene.
    new_log: String,
    /// The log in the last scene. It stays if nothing new is logged.
    log_rows: Vec<String>,
}

impl TwoPlayers {
    /// Starts the server and both clients.
    pub fn start(folder: &Path) -> Result<TwoPlayers, Stop> {
        // The server sends its log to a channel, so that each line can go in the right scene.
        let (log_sender, log) = mpsc::channel();
        let send_to_log = move |lines: Vec<String>| {
            for line in lines {
                // This fails only after the game has ended, when nobody needs the log.
                let _ = log_sender.send(line);
            }
        };
        let port = networked::host(&folder.join("accounts.txt"), send_to_log)?.to_string();
        let args = ["--host", THIS_MACHINE, "--port", &port];
        Ok(TwoPlayers {
            ann: ScriptedProcess::start(HANGMAN_CLIENT, &args, folder)?,
            bob: ScriptedProcess::start(HANGMAN_CLIENT, &args, folder)?,
            log,
            new_log: String::new(),
            log_rows: Vec::new(),
        })
    }

    /// The client whose turn it is, after some number of turns. Ann has the first.
    pub fn player_after(&mut self, turns: usize) -> &mut ScriptedProcess {
        if turns.is_multiple_of(2) {
            &mut self.ann
        } else {
            &mut self.bob
        }
    }

    /// Waits until both clients have printed a text.
    pub fn wait_for_both(&mut self, text: &str) -> Result<(), Stop> {
        self.ann.wait_for(&[text])?;
        self.bob.wait_for(&[text])?;
        Ok(())
    }

    /// Waits until the server logs a line that contains a text. Returns the rest of that line.
    pub fn wait_for_log(&mut self, text: &str) -> Result<String, Stop> {
        while let Ok(line) = self.log.recv_timeout(TIMEOUT) {
            self.new_log += &format!("{line}\n");
            if let Some((_, rest)) = line.split_once(text) {
                return Ok(rest.to_string());
            }
        }
        Err(Stop::Failed(format!("the server never logged {text:?}.")))
    }

    /// Makes a scene of all that is new since the last one: two screens, and the log below them.
    pub fn take_scene(&mut self, criterion: &'static str, explanation: &str) -> Scene {
        let (anns_screen, bobs_screen) = (self.ann.take_screen(), self.bob.take_screen());
        let mut rows = vec![format!(
            "{:-^39}+{:-^39}",
            " ANN'S SCREEN ", " BOB'S SCREEN "
        )];
        rows.extend(scene::side_by_side(&anns_screen, &bobs_screen, SCREEN_ROWS));
        rows.push(format!("{:-^LINE_WIDTH$}", " THE SERVER'S LOG "));
        if !self.new_log.is_empty() {
            self.log_rows = scene::fit(&self.new_log, LINE_WIDTH, LOG_ROWS);
            self.new_log.clear();
        }
        rows.extend(self.log_rows.clone());
        Scene::new(criterion, explanation, &rows.join("\n"))
    }
}
