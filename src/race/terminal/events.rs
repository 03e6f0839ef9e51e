//! Two threads that watch the terminal: one reads its input, and one notices when it is resized.
//! Both send events into one channel, so the game loop has only one place to look.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use super::grid::Size;
use crate::common::sync::lock;

/// A resize sends the signal WINCH. Rust's std cannot catch signals, but a shell can. This script
/// prints a line when it is ready, and another for each resize. It ends when our program does.
const RESIZE_SCRIPT: &str = "
    exec 3<&0
    (read -r line) <&3 >/dev/null &
    trap echo WINCH
    echo
    while kill -0 $!; do wait $!; done
";

/// Hold this lock to start another program. Ctrl-Z holds it too, because stopping while a program
/// is being started can hang the game.
pub static SPAWN_LOCK: Mutex<()> = Mutex::new(());

/// The size to assume if the terminal does not know its own.
const DEFAULT_SIZE: Size = Size::new(80, 24);
/// A larger terminal is treated as if it had this size.
const MAX_SIZE: Size = Size::new(1000, 500);

/// What the threads report.
pub enum Event {
    /// Bytes from the terminal, and when they arrived.
    Bytes(Vec<u8>, Instant),
    /// The terminal has closed.
    Closed,
    /// The size may be the same as before, for example after a change of font.
    Resized(Size),
}

/// Starts both threads, and returns the receiving end of their channel.
pub fn start_threads(size: Size) -> Receiver<Event> {
    let (sender, events) = mpsc::sync_channel(256);
    let size_sender = sender.clone();
    thread::spawn(move || read_input(&sender));
    thread::spawn(move || watch_size(size, &size_sender));
    events
}

/// Gets the terminal's size by running `stty size`.
pub fn read_size() -> Option<Size> {
    let _spawn_guard = lock(&SPAWN_LOCK);
    let mut command = Command::new("stty");
    let output = command.arg("size").stdin(Stdio::inherit()).output().ok()?;
    let text = str::from_utf8(&output.stdout).ok()?;
    let (rows, columns) = text.trim().split_once(' ')?;
    let rows: i32 = rows.parse().ok()?;
    let columns: i32 = columns.parse().ok()?;
    if rows == 0 || columns == 0 {
        return Some(DEFAULT_SIZE);
    }
    Some(Size::new(
        columns.min(MAX_SIZE.columns),
        rows.min(MAX_SIZE.rows),
    ))
}

/// The thread that reads input.
fn read_input(events: &SyncSender<Event>) {
    let mut bytes = [0; 1024];
    while let Ok(length @ 1..) = io::stdin().read(&mut bytes) {
        let event = Event::Bytes(bytes[..length].to_vec(), Instant::now());
        if events.send(event).is_err() {
            return;
        }
    }
    let _ = events.send(Event::Closed);
}

/// The thread that reports resizes. It returns `None` if the script cannot be run.
fn watch_size(size_at_start: Size, events: &SyncSender<Event>) -> Option<()> {
    let mut command = Command::new("sh");
    command
        .args(["-c", RESIZE_SCRIPT])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut shell = {
        let _spawn_guard = lock(&SPAWN_LOCK);
        command.spawn().ok()?
    };
    let script_output = BufReader::new(shell.stdout.take()?);
    for (index, _) in script_output.lines().map_while(Result::ok).enumerate() {
        let Some(size) = read_size() else {
            continue;
        };
        // The first line only means "ready", but the size may have changed while the script started.
        let is_resize = index > 0 || size != size_at_start;
        if is_resize && events.send(Event::Resized(size)).is_err() {
            break;
        }
    }
    shell.wait().ok()?;
    Some(())
}
