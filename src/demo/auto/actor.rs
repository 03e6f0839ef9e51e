//! A program in another process, with the script in the place of its user.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::common::stop::Stop;
use crate::demo::programs::Program;

pub const PATIENCE: Duration = Duration::from_secs(20);

/// A running program, and what its user would have seen.
pub struct Actor {
    child: Child,
    output: Receiver<Vec<u8>>,
    /// Output that no call has looked past yet.
    unread: Vec<u8>,
    /// Output and answers, since `take_screen` was last called.
    screen: String,
}

impl Actor {
    /// Starts a program in a folder. Its complaints go to our own standard error.
    pub fn start(program: Program, args: &[&str], folder: &Path) -> Result<Actor, Stop> {
        let spawned = program.command(args).and_then(|mut command| {
            command
                .current_dir(folder)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
        });
        let mut child =
            spawned.map_err(|error| Stop::Failed(format!("cannot start a program: {error}.")))?;
        let (mut stream, mut buffer) = (child.stdout.take().expect("it is piped"), [0; 4096]);
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(length @ 1..) = stream.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok(Actor {
            child,
            output,
            unread: Vec::new(),
            screen: String::new(),
        })
    }

    /// Waits until the program has printed one of some texts, and returns its output up to there.
    pub fn wait_for(&mut self, texts: &[&str]) -> Result<String, Stop> {
        loop {
            let fresh = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some(end) = texts
                .iter()
                .filter_map(|text| Some(fresh.find(text)? + text.len()))
                .min()
            {
                self.unread.drain(..end.min(self.unread.len()));
                self.screen += &fresh[..end];
                return Ok(fresh[..end].to_string());
            }
            let missing = |_| {
                Stop::Failed(format!(
                    "expected {texts:?}, but the program said {fresh:?}."
                ))
            };
            self.unread
                .extend(self.output.recv_timeout(PATIENCE).map_err(missing)?);
        }
    }

    /// Types a line. If the program has gone, the next wait says so.
    pub fn type_line(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = writeln!(input, "{line}");
        }
        self.screen += line;
    }

    /// Waits for each question in turn, and answers it.
    pub fn answer(&mut self, dialogue: &[(&str, &str)]) -> Result<(), Stop> {
        for (question, answer) in dialogue {
            self.wait_for(&[question])?;
            self.type_line(answer);
        }
        Ok(())
    }

    /// What has been shown and typed since the last call.
    pub fn take_screen(&mut self) -> String {
        std::mem::take(&mut self.screen)
    }

    /// Ends the input, and returns the rest of the output if the program then succeeds.
    pub fn finish(mut self) -> Result<String, Stop> {
        drop(self.child.stdin.take());
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(RecvTimeoutError::Disconnected)
                    if self.child.wait().is_ok_and(|status| status.success()) =>
                {
                    return Ok(String::from_utf8_lossy(&self.unread).into_owned());
                }
                Err(_) => return Err(Stop::Failed("a program failed, or did not end.".into())),
            }
        }
    }
}

impl Drop for Actor {
    /// Stops the program.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
