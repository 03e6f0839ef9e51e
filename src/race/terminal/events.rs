//! The two threads that watch the terminal: one reads from it, and one notices a change of size.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::grid::Size;
use super::keys::{Key, Keyboard};
use crate::common::sync::lock;

/// std cannot catch the signal for a resize, so the size is asked for this often.
const SIZE_POLL: Duration = Duration::from_millis(300);

/// Held to start a program, and throughout Ctrl-Z: a stop that lands in mid-start can hang the job.
pub static STARTING_A_PROGRAM: Mutex<()> = Mutex::new(());

/// What the threads report.
#[derive(Debug, PartialEq)]
pub enum Event {
    Key(Key),
    /// The terminal's answer to a question, without its `ESC [` or `ESC _`.
    Answer(String),
    Size(Size),
}

/// Starts the threads, which feed one channel.
pub fn watch() -> Receiver<Event> {
    let (sender, events) = mpsc::sync_channel(256);
    let size_sender = sender.clone();
    thread::spawn(move || read_input(&sender));
    thread::spawn(move || watch_size(&size_sender));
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
fn watch_size(events: &SyncSender<Event>) {
    while ask_size().is_none_or(|size| events.send(Event::Size(size)).is_ok()) {
        thread::sleep(SIZE_POLL);
    }
}
