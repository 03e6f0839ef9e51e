//! Runs a program as a child process, and types into it in place of a user.
//!
//! **The problem.** We must wait for each question before we type its answer. But reading from a
//! pipe has no time limit, so a program that never asks would make the demonstration wait for ever.
//!
//! **The idea** is that of the Unix tool `expect`: wait for some text, and then send a line. A
//! separate thread reads the pipe and passes the bytes to a channel, because we can wait on a
//! channel with a time limit.
//!
//! ```text
//! type_line("Ann") --> child's standard input
//! wait_for(...)    <-- channel <-- reading thread <-- child's standard output
//! ```

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use classroom_games::common::child_process;
use classroom_games::common::stop::Stop;

use super::scene::{Criterion, Scene};
use crate::programs::Program;

/// How long the demonstration waits for output before it reports a failure.
const TIMEOUT: Duration = Duration::from_secs(20);

/// A running child process. It is killed when this value is dropped.
pub struct ScriptedProcess {
    child: Child,
    /// The program's output, in pieces, from the reading thread.
    output: Receiver<Vec<u8>>,
    /// Output that has arrived, but that `wait_for` has not returned yet.
    unread: Vec<u8>,
    /// What a user would have seen since the last `take_screen`: the output and the typed answers.
    screen: String,
}

impl ScriptedProcess {
    /// Starts a program in a folder. Its error messages are part of its output, as on a terminal.
    pub fn start(program: Program, args: &[&str], folder: &Path) -> Result<ScriptedProcess, Stop> {
        let cannot_start = |error| Stop::Failed(format!("cannot start a program: {error}."));
        let mut command = program.command(args);
        command.current_dir(folder);
        let (child, pipe) = child_process::start(command).map_err(cannot_start)?;
        let (sender, receiver) = mpsc::channel();
        child_process::read_on_thread(pipe, move |bytes| drop(sender.send(bytes.to_vec())));
        Ok(ScriptedProcess {
            child,
            output: receiver,
            unread: Vec::new(),
            screen: String::new(),
        })
    }

    /// Waits until the program prints a text. Returns the new output, up to the end of that text.
    pub fn wait_for(&mut self, text: &str) -> Result<String, Stop> {
        loop {
            let unread_text = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some(start) = unread_text.find(text) {
                let end = start + text.len();
                // Invalid UTF-8 makes the text longer than its bytes, so limit what we remove.
                self.unread.drain(..end.min(self.unread.len()));
                let new_output = &unread_text[..end];
                self.screen += new_output;
                return Ok(new_output.to_string());
            }
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                let cause = format!("expected [{text:?}], but the program said {unread_text:?}.");
                return Err(Stop::Failed(cause));
            };
            self.unread.extend(bytes);
        }
    }

    /// Types a line and presses Enter.
    pub fn type_line(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            // If the program has already ended, the next `wait_for` reports that.
            let _ = writeln!(input, "{line}");
        }
        // No newline is added, because a program with piped input prints one after each answer.
        self.screen += line;
    }

    /// Waits for each question in turn, and types its answer. Then waits for `ending`.
    pub fn converse(&mut self, answers: &[(&str, &str)], ending: &str) -> Result<(), Stop> {
        for (question, answer) in answers {
            self.wait_for(question)?;
            self.type_line(answer);
        }
        self.wait_for(ending).map(drop)
    }

    /// Returns what has been printed and typed since the last call.
    pub fn take_screen(&mut self) -> String {
        std::mem::take(&mut self.screen)
    }

    /// Makes a scene of what `take_screen` returns.
    pub fn take_scene(
        &mut self,
        criterion: Criterion,
        explanation: &str,
        highlights: &[&str],
    ) -> Scene {
        Scene::new(criterion, explanation, &self.take_screen(), highlights)
    }

    /// Closes the program's input, waits for it to end, and returns the rest of its output.
    pub fn finish(mut self) -> Result<String, Stop> {
        drop(self.child.stdin.take());
        loop {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.unread.extend(bytes),
                // The reading thread has ended, so there is no more output.
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Stop::Failed("a program did not end.".into()));
                }
            }
        }
        let succeeded = self.child.wait().is_ok_and(|status| status.success());
        let output = String::from_utf8_lossy(&self.unread).into_owned();
        if !succeeded {
            let cause = format!("a program failed, and said {output:?}.");
            return Err(Stop::Failed(cause));
        }
        Ok(output)
    }
}

impl Drop for ScriptedProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Writes a file for a program to read.
pub fn write_file(folder: &Path, name: &str, text: &str) -> Result<(), Stop> {
    fs::write(folder.join(name), text)
        .map_err(|error| Stop::Failed(format!("cannot write {name}: {error}.")))
}

/// Reads a file that a program uses.
pub fn read_file(folder: &Path, name: &str) -> Result<String, Stop> {
    fs::read_to_string(folder.join(name))
        .map_err(|error| Stop::Failed(format!("cannot read {name}: {error}.")))
}
