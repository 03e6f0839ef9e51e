//! The thread that writes frames, and the terminal's modes for as long as it does.

use std::io::{self, Write};
use std::panic;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, Once};
use std::thread::{self, JoinHandle};

use super::grid::{Grid, Palette};
use crate::common::console;
use crate::common::program::Stop;
use crate::common::sync::lock;
use crate::common::terminal_mode::TerminalMode;

/// Switch to the alternate screen, hide the cursor, and stop long lines from wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/// End any half-sent frame, reset the colours, and undo all that.
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// `Some` while a painter owns the screen.
static HELD_PANICS: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Owns the screen.
pub struct Painter {
    thread: Option<(SyncSender<Grid>, JoinHandle<()>)>,
    raw: Option<TerminalMode>,
}

impl Painter {
    /// Enters raw mode, and starts the thread.
    pub fn start(palette: Palette) -> Result<Painter, Stop> {
        let raw = TerminalMode::set("raw -echo", LEAVE)
            .ok_or(Stop::Failed("`stty` cannot set up this terminal.".into()))?;
        hold_panics();
        let (sender, frames) = mpsc::sync_channel(1);
        let thread = thread::spawn(move || drop(paint(&frames, palette)));
        Ok(Painter {
            thread: Some((sender, thread)),
            raw: Some(raw),
        })
    }

    /// Hands over a frame, unless one is already waiting.
    pub fn offer(&self, grid: Grid) {
        if let Some((sender, _)) = &self.thread {
            let _ = sender.try_send(grid);
        }
    }
}

impl Drop for Painter {
    /// Lets the last frame finish, restores the mode, and reports any panic.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
        self.raw = None;
        let held = lock(&HELD_PANICS).take();
        held.iter().flatten().for_each(console::warn);
    }
}

/// Sends each frame as its difference from the last one that was sent.
fn paint(frames: &Receiver<Grid>, palette: Palette) -> io::Result<()> {
    io::stdout().write_all(ENTER.as_bytes())?;
    io::stdout().flush()?;
    let mut shown = None;
    for frame in frames {
        let mut out = io::stdout().lock();
        out.write_all(frame.patch(shown.as_ref(), palette).as_bytes())?;
        out.flush()?;
        shown = Some(frame);
    }
    Ok(())
}

/// Holds panics' messages back until the screen is restored, or they would vanish with it.
fn hold_panics() {
    static ONCE: Once = Once::new();
    *lock(&HELD_PANICS) = Some(Vec::new());
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match &mut *lock(&HELD_PANICS) {
            Some(held) => held.push(info.to_string()),
            None => usual(info),
        }));
    });
}
