//! Hides a password while it is typed. std cannot change a terminal's mode, so `stty` does.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use super::console;

/// Turns echo off, then waits for its input to close, which happens even if we are killed. A shell
/// may have set a mode of its own by then, so it restores the old one only if ours is still there.
const GUARD_SCRIPT: &str = r#"
    trap '' INT QUIT TERM
    old=$(stty -g </dev/tty) && stty -echo echonl susp undef </dev/tty || exit
    ours=$(stty -g </dev/tty)
    echo ready
    read -r _
    [ "$(stty -g </dev/tty)" = "$ours" ] && stty "$old" </dev/tty
"#;

/// The terminal shows no typing for as long as this lives.
pub struct EchoOff(Option<Child>);

impl EchoOff {
    /// Turns echo off, or warns that it cannot.
    pub fn new() -> EchoOff {
        let mut guard = Command::new("sh")
            .args(["-c", GUARD_SCRIPT])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok();
        let output = guard.as_mut().and_then(|guard| guard.stdout.as_mut());
        if output.is_none_or(|output| output.read_exact(&mut [0]).is_err()) {
            console::warn("`stty` does not work here, so the password will show as you type it.");
        }
        EchoOff(guard)
    }
}

impl Drop for EchoOff {
    /// Lets the guard restore the terminal: `wait` closes its input first.
    fn drop(&mut self) {
        if let Some(guard) = &mut self.0 {
            let _ = guard.wait();
        }
    }
}
