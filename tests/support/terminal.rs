//! Runs a program on a real pseudo-terminal, through a shell command line.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::path::Path;
use std::process::Child;

use pty_process::blocking::{Command, Pty, open};

use super::process::Output;

/// Defines the shell function `mode`, which prints the terminal's settings. It leaves out PENDIN,
/// a flag that macOS sets by itself when a terminal leaves raw mode.
pub const DEFINE_MODE: &str = "mode() { stty -a | sed 's/-*pendin//'; }";

/// Runs the script `$1`. Tests that run in the background ignore Ctrl-C, and so do their children.
/// GNU's `env` undoes that.
const WITH_CTRL_C: &str = r#"reset="env --default-signal"; $reset true 2>/dev/null || reset=
    exec $reset sh -c "$1" "$0""#;

/// A terminal with a program on it.
pub struct Terminal {
    keyboard: Pty,
    child: Child,
    pub screen: Output,
}

impl Terminal {
    /// Runs `script` in `folder`, with `program` as its `$0`.
    pub fn start(folder: &Path, program: &str, script: &str) -> Terminal {
        let (keyboard, other_end) = open().unwrap();
        let command = Command::new("sh").args(["-c", WITH_CTRL_C, program, script]);
        let command = command.current_dir(folder).env_remove("NO_COLOR");
        let child = command.spawn(other_end).unwrap();
        let screen = Output::collect(File::from(keyboard.as_fd().try_clone_to_owned().unwrap()));
        Terminal {
            keyboard,
            child,
            screen,
        }
    }

    /// Changes the size of the window.
    pub fn resize(&self, columns: u16, rows: u16) {
        self.keyboard
            .resize(pty_process::Size::new(rows, columns))
            .unwrap();
    }

    /// Types some keys.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for a question, presses keys, and returns what was shown before the question.
    #[track_caller]
    pub fn on(&mut self, question: &str, keys: &str) -> String {
        let before = self.screen.expect(question);
        self.press(keys);
        before.replace("\r\n", "\n")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
