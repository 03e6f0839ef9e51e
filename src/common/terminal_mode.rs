//! Changes a terminal's mode, and changes it back however the program ends. std can neither set a
//! mode nor catch a signal, so a small shell script does both.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

/// Sets the mode, then waits for a word from us, or for its input to close because we were killed.
/// In that case some shells set a mode of their own, so it gives them a moment, and restores the old
/// one only if ours is still there.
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

/// The terminal is in another mode for as long as this lives.
pub struct TerminalMode(Child);

impl TerminalMode {
    /// Applies some `stty` settings, if it can. `farewell` is printed when they are undone.
    pub fn set(settings: &str, farewell: &str) -> Option<TerminalMode> {
        let mut command = Command::new("sh");
        command.args(["-c", GUARD_SCRIPT, "sh", settings, farewell]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut mode = TerminalMode(command.spawn().ok()?);
        mode.0.stdout.as_mut()?.read_exact(&mut [0]).ok()?;
        Some(mode)
    }
}

impl Drop for TerminalMode {
    /// Has the guard restore the terminal, and waits until it has.
    fn drop(&mut self) {
        if let Some(input) = &mut self.0.stdin {
            let _ = input.write_all(b"done\n");
        }
        let _ = self.0.wait();
    }
}
