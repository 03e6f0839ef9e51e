//! The process under test, with all its children: starts them, drains their output and stops them.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::common::sync::lock;
use crate::common::temp_folder::TempFolder;

/// Runs the command beside a watcher, since std cannot signal a process group. At a line from us the
/// watcher asks the group to end. When its input closes, even because we were killed, it insists.
/// Programs such as `timeout` start groups of their own, so it looks for those first.
const WATCHER_SCRIPT: &str = r#"
    exec 3<&0 </dev/null 2>&1
    (
        trap '' TERM
        read -r line
        groups=$(ps -A -o pid= -o ppid= -o pgid= | awk -v root=$$ '
            { parent[$1] = $2; if ($1 == $3 && $1 != root) leaders[$1] }
            END { for (leader in leaders) {
                for (p = parent[leader]; p > 1 && p != root; p = parent[p]) continue
                if (p == root) print "-" leader
            } }')
        [ -n "$line" ] && kill -TERM $groups 0
        read -r line
        kill -KILL $groups 0
    ) <&3 >/dev/null 2>&1 &
    exec sh -c "$1" 3<&-
"#;

/// How much of the end of its output is kept.
const TAIL_BYTES: usize = 4096;
/// How long it gets to end by itself when asked to.
const GRACE: Duration = Duration::from_millis(500);

/// A running shell command.
pub struct Submission {
    child: Child,
    watcher: Option<ChildStdin>,
    tail: Arc<Mutex<VecDeque<u8>>>,
    /// Ends when no process is left to write any output.
    drain: JoinHandle<()>,
    _files: TempFolder,
}

impl Submission {
    /// Starts a command in a process group of its own. The folder lasts as long as it does.
    pub fn start<'a>(
        script: &str,
        variables: impl Iterator<Item = (&'a str, OsString)>,
        files: TempFolder,
    ) -> io::Result<Submission> {
        let mut command = Command::new("sh");
        command
            .args(["-c", WATCHER_SCRIPT, "sh", script])
            .envs(variables);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;

        let mut output = child.stdout.take().expect("it is piped");
        let tail = Arc::new(Mutex::new(VecDeque::new()));
        let (kept, mut buffer) = (tail.clone(), [0; TAIL_BYTES]);
        let drain = thread::spawn(move || {
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let mut kept = lock(&kept);
                let excess = (kept.len() + length).saturating_sub(TAIL_BYTES);
                kept.drain(..excess);
                kept.extend(&buffer[..length]);
            }
        });
        Ok(Submission {
            watcher: child.stdin.take(),
            child,
            tail,
            drain,
            _files: files,
        })
    }

    /// How it ended, if it has. A command that leaves a server in the background has not.
    pub fn ending(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        (!status.success() || self.drain.is_finished()).then_some(status)
    }

    /// Stops it and its children, and returns the end of what they printed.
    pub fn stop(&mut self) -> String {
        if let Some(mut watcher) = self.watcher.take() {
            let _ = watcher.write_all(b"stop\n");
            poll(GRACE, || self.drain.is_finished().then_some(()));
            drop(watcher);
            // In case the command has killed its watcher.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        String::from_utf8_lossy(lock(&self.tail).make_contiguous()).into_owned()
    }
}

impl Drop for Submission {
    /// Stops it.
    fn drop(&mut self) {
        self.stop();
    }
}

/// Asks again and again for something that does not announce itself, for up to `limit`.
pub fn poll<T>(limit: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let is_last_try = start.elapsed() >= limit;
        let answer = ask();
        if answer.is_some() || is_last_try {
            return answer;
        }
        // Eager at first for quick servers, and then easy on the processor for slow ones.
        thread::sleep(
            (start.elapsed() / 10).clamp(Duration::from_micros(500), Duration::from_millis(20)),
        );
    }
}
