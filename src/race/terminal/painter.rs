//! The thread that writes frames, and the terminal's modes for as long as it does.

use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use super::grid::{Grid, Palette};
use crate::common::program::Stop;
use crate::common::terminal_mode::TerminalMode;

/// Switch to the alternate screen, hide the cursor, and stop long lines from wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/// End any half-sent frame, reset the colours, and undo all that.
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Owns the screen.
pub struct Painter {
    thread: Option<(SyncSender<Grid>, JoinHandle<()>)>,
    _raw: TerminalMode,
}

impl Painter {
    /// Enters raw mode, and starts the thread.
    pub fn start(palette: Palette) -> Result<Painter, Stop> {
        let raw = TerminalMode::set("raw -echo", LEAVE)
            .ok_or(Stop::Failed("`stty` cannot set up this terminal.".into()))?;
        show_panics();
        let (sender, frames) = mpsc::sync_channel(1);
        let thread = thread::spawn(move || drop(paint(&frames, palette)));
        Ok(Painter {
            thread: Some((sender, thread)),
            _raw: raw,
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
    /// Lets the last frame finish before the mode is restored.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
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

/// Makes a panic leave the alternate screen first, or its message would vanish with it.
fn show_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let _ = io::stderr().write_all(LEAVE.as_bytes());
            usual(info);
        }));
    });
}
