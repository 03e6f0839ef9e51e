//! The terminal as a game's window. Three threads read keys, watch the size and paint, so that the
//! game's own thread never waits for any of them.

mod grid;
mod keys;
mod painter;
mod quadrants;
mod sampling;
#[cfg(test)]
mod tests;
mod view;

use std::env;
use std::io::{self, IsTerminal, Read};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

pub use grid::{Grid, Size};
pub use keys::Key;
pub use view::{Display, View};

use crate::common::program::Stop;
use crate::common::sync::lock;
use crate::race::rules::TICKS_PER_SECOND;
use grid::Palette;
use keys::Keyboard;
use painter::Painter;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall than this, the game goes on from now and does not hurry to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// std cannot catch the signal for a resize, so the size is asked for this often.
const SIZE_POLL: Duration = Duration::from_millis(300);

/// Held to start a program, and throughout Ctrl-Z: a stop that lands in mid-start can hang the job.
pub static STARTING_A_PROGRAM: Mutex<()> = Mutex::new(());

/// What the threads report.
enum Event {
    Key(Key),
    Resized(Size),
}

/// A terminal in raw mode, which is put back as it was when this is dropped.
pub struct Terminal {
    pub display: Display,
    pub size: Size,
    palette: Palette,
    /// `None` only while the game is suspended.
    painter: Option<Painter>,
    events: Receiver<Event>,
    next_tick: Instant,
}

impl Terminal {
    /// Fails unless there is a terminal to play in, and returns its size.
    pub fn check() -> Result<Size, Stop> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || variable("TERM") == "dumb" {
            return Err(Stop::Failed(
                "this needs a terminal. Without one, `race frame FILE` saves a picture.".into(),
            ));
        }
        ask_size().ok_or(Stop::Failed(
            "this needs `stty`, so it runs on Unix and WSL.".into(),
        ))
    }

    /// Takes over the terminal, with the chosen display or else the best that it can show.
    pub fn open(chosen: Option<Display>) -> Result<Terminal, Stop> {
        let size = Terminal::check()?;
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .map(variable)
            .into_iter()
            .find(|value| !value.is_empty());
        let has_blocks = locale.is_some_and(|locale| locale.to_lowercase().contains("utf"));
        let best = if has_blocks && variable("NO_COLOR").is_empty() {
            Display::Cells
        } else {
            Display::Ascii
        };
        let display = chosen.unwrap_or(best);
        let palette = match (display, variable("COLORTERM").as_str()) {
            (Display::Ascii, _) => Palette::None,
            (_, "truecolor" | "24bit") => Palette::TrueColour,
            _ => Palette::Indexed,
        };
        let painter = Some(Painter::start(palette)?);
        let (sender, events) = mpsc::sync_channel(256);
        let size_sender = sender.clone();
        thread::spawn(move || read_keys(&sender));
        thread::spawn(move || watch_size(&size_sender));
        Ok(Terminal {
            display,
            size,
            palette,
            painter,
            events,
            next_tick: Instant::now(),
        })
    }

    /// Sleeps until the next tick, and returns the keys pressed since the last. Quitting is an `Err`.
    pub fn tick(&mut self) -> Result<Vec<Key>, Stop> {
        self.next_tick += TICK;
        if self.next_tick.elapsed() > MAX_CATCH_UP {
            self.next_tick = Instant::now();
        }
        thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        let mut keys = Vec::new();
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Resized(size) => self.size = size,
                Event::Key(Key::Quit) => return Err(Stop::Quietly),
                Event::Key(Key::Suspend) => self.suspend()?,
                Event::Key(key) => keys.push(key),
            }
        }
        Ok(keys)
    }

    /// Shows a frame, or drops it if the terminal is still busy with earlier ones.
    pub fn show(&self, grid: Grid) {
        if let Some(painter) = &self.painter {
            painter.offer(grid);
        }
    }

    /// Ctrl-Z: gives the terminal back, stops, and takes it again after `fg`.
    fn suspend(&mut self) -> Result<(), Stop> {
        let _no_others = lock(&STARTING_A_PROGRAM);
        self.painter = None;
        let _ = Command::new("sh").args(["-c", "kill -TSTP 0"]).status();
        self.painter = Some(Painter::start(self.palette)?);
        Ok(())
    }
}

/// The keyboard's thread. A terminal that closes counts as quitting.
fn read_keys(events: &SyncSender<Event>) {
    let (mut keyboard, mut bytes) = (Keyboard::default(), [0; 64]);
    while let Ok(length @ 1..) = io::stdin().read(&mut bytes) {
        let now = Instant::now();
        for key in bytes[..length]
            .iter()
            .filter_map(|&byte| keyboard.feed(byte, now))
        {
            if events.send(Event::Key(key)).is_err() {
                return;
            }
        }
    }
    let _ = events.send(Event::Key(Key::Quit));
}

/// The size's thread.
fn watch_size(events: &SyncSender<Event>) {
    while ask_size().is_none_or(|size| events.send(Event::Resized(size)).is_ok()) {
        thread::sleep(SIZE_POLL);
    }
}

/// Asks `stty` for the size. A terminal that does not know its own is taken to be 80 by 24.
fn ask_size() -> Option<Size> {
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

/// An environment variable, or nothing.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
