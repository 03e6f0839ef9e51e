//! Changes a terminal's mode, and changes it back however the program ends.
//!
//! A program that is killed cannot clean up after itself, and std can neither set a terminal's mode
//! nor catch a signal. So a small shell script, the guard, runs beside us and does both jobs.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

/// The guard saves the old mode, sets ours (`$1`), and says "ready". Then it waits on its standard
/// input. It reads a word if we end normally, and the end of input if we are killed. Either way it
/// prints `$2` and restores the old mode.
///
/// After a kill, the user's shell may set a mode of its own. So the guard waits a moment, and
/// restores the old mode only if ours is still in place.
const GUARD_SCRIPT: &str = r#"
    trap '' INT QUIT TERM
    old=$(stty -g </dev/tty) && stty $1 </dev/tty || exit
    ours=$(stty -g </dev/tty)
    trap '' TTOU
    echo ready
    read -r word
    printf %s "$2" >/dev/tty
    [ -n "$word" ] || sleep 0.1
    [ "$(stty -g </dev/tty)" = "$ours" ] && stty "$old" </dev/tty
"#;

/// The terminal is in another mode until this is dropped.
pub struct TerminalMode(Child);

impl TerminalMode {
    /// Applies some `stty` settings, if it can. `restore_sequence` is printed when they are undone.
    pub fn set(settings: &str, restore_sequence: &str) -> Option<TerminalMode> {
        let mut command = Command::new("sh");
        command.args(["-c", GUARD_SCRIPT, "sh", settings, restore_sequence]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut mode = TerminalMode(command.spawn().ok()?);
        // Wait for "ready", so that the mode is set before we return.
        mode.0.stdout.as_mut()?.read_exact(&mut [0]).ok()?;
        Some(mode)
    }
}

impl Drop for TerminalMode {
    /// Tells the guard to restore the terminal, and waits until it has.
    fn drop(&mut self) {
        if let Some(input) = &mut self.0.stdin {
            let _ = input.write_all(b"done\n");
        }
        let _ = self.0.wait();
    }
}
