//! The two threads that watch the terminal: one reads from it, and one notices a change of size.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use super::grid::Size;
use super::keys::{Key, Keyboard};
use crate::common::sync::lock;

/// std cannot catch the signal for a resize, but a shell can. This one prints a line when it is ready
/// and at each signal, until its input closes because we have gone.
const RESIZE_SCRIPT: &str = "
    exec 3<&0
    (read -r line) <&3 >/dev/null &
    trap echo WINCH
    echo
    while kill -0 $!; do wait $!; done
";

/// Held to start a program, and throughout Ctrl-Z: a stop that lands in mid-start can hang the job.
pub static STARTING_A_PROGRAM: Mutex<()> = Mutex::new(());

/// What the threads report.
#[derive(Debug, PartialEq)]
pub enum Event {
    Key(Key),
    /// The terminal's answer to a question, without its `ESC [` or `ESC _`.
    Answer(String),
    /// Perhaps to the size that it had: in a new font, or after a moment at another.
    Resized(Size),
}

/// Starts the threads, which feed one channel.
pub fn watch(size: Size) -> Receiver<Event> {
    let (sender, events) = mpsc::sync_channel(256);
    let size_sender = sender.clone();
    thread::spawn(move || read_input(&sender));
    thread::spawn(move || watch_size(size, &size_sender));
    events
}

/// Asks `stty` for the size. A terminal that does not know its own is taken to be 80 by 24.
pub fn ask_size() -> Option<Size> {
    let _not_during_ctrl_z = lock(&STARTING_A_PROGRAM);
    let output = Command::new("stty")
        .arg("size")
        .stdin(Stdio::inherit())
        .output()
        .ok()?;
    let (rows, columns) = str::from_utf8(&output.stdout)
        .ok()?
        .trim()
        .split_once(' ')?;
    Some(match (columns.parse().ok()?, rows.parse().ok()?) {
        (0, _) | (_, 0) => Size::new(80, 24),
        (columns, rows) => Size::new(i32::min(columns, 1000), i32::min(rows, 500)),
    })
}

/// The input's thread. A terminal that closes counts as quitting.
fn read_input(events: &SyncSender<Event>) {
    let (mut keyboard, mut bytes) = (Keyboard::default(), [0; 64]);
    while let Ok(length @ 1..) = io::stdin().read(&mut bytes) {
        let now = Instant::now();
        for event in bytes[..length]
            .iter()
            .filter_map(|&byte| keyboard.feed(byte, now))
        {
            if events.send(event).is_err() {
                return;
            }
        }
    }
    let _ = events.send(Event::Key(Key::Quit));
}

/// The size's thread.
fn watch_size(known: Size, events: &SyncSender<Event>) -> Option<()> {
    let mut command = Command::new("sh");
    command
        .args(["-c", RESIZE_SCRIPT])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut shell = {
        let _not_during_ctrl_z = lock(&STARTING_A_PROGRAM);
        command.spawn().ok()?
    };
    let signals = BufReader::new(shell.stdout.take()?)
        .lines()
        .map_while(Result::ok);
    for (count, size) in signals.filter_map(|_| ask_size()).enumerate() {
        if (count > 0 || size != known) && events.send(Event::Resized(size)).is_err() {
            break;
        }
    }
    shell.wait().ok().map(drop)
}
