//! Changes a terminal's mode, and changes it back however the program ends. std can neither set a
//! mode nor catch a signal, so a small shell script does both.

use std::io::Read;
use std::process::{Child, Command, Stdio};

/// Sets the mode, then waits for its input to close, which happens even if we are killed. A shell
/// may have set a mode of its own by then, so it restores the old one only if ours is still there.
const GUARD_SCRIPT: &str = r#"
    trap '' INT QUIT TERM
    old=$(stty -g </dev/tty) && stty $1 </dev/tty || exit
    ours=$(stty -g </dev/tty)
    trap '' TTOU
    echo ready
    read -r _
    printf %s "$2" >/dev/tty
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
    /// Lets the guard restore the terminal: `wait` closes its input first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
