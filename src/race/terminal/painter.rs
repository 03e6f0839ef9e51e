//! The thread that writes frames, and the terminal's modes for as long as it does.

use std::io::{self, Write};
use std::panic;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, Once};
use std::thread::{self, JoinHandle};

use super::environment;
use super::frame::{CLEAR, Encoder, Frame};
use super::pixels::kitty;
use super::view::Screen;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::common::terminal_mode::TerminalMode;

/// Switch to the alternate screen, hide the cursor, and stop long lines from wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/// End any half-sent image, and any half-sent frame.
const INTERRUPT: &str = "\x1b\\\x1b[?2026l";
/// Undo `ENTER`.
const LEAVE: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";

/// `Some` while a painter owns the screen.
static HELD_PANICS: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Something to write.
pub enum Job {
    Show(Frame, Screen),
    Ask(String),
}

/// Owns the screen.
pub struct Painter {
    thread: Option<(SyncSender<Job>, JoinHandle<()>)>,
    raw: Option<TerminalMode>,
}

impl Painter {
    /// Enters raw mode, and starts the thread.
    pub fn start(may_use_kitty: bool) -> Result<Painter, Stop> {
        let delete = if may_use_kitty { kitty::DELETE_ALL } else { "" };
        let raw = TerminalMode::set("raw -echo", &[INTERRUPT, delete, CLEAR, LEAVE].concat())
            .ok_or(Stop::Failed("`stty` cannot set up this terminal.".into()))?;
        hold_panics();
        let (sender, jobs) = mpsc::sync_channel(1);
        let thread = thread::spawn(move || drop(paint(&jobs)));
        Ok(Painter {
            thread: Some((sender, thread)),
            raw: Some(raw),
        })
    }

    /// Hands over a job, unless one is already waiting, and says whether it did.
    pub fn offer(&self, job: Job) -> bool {
        self.thread
            .as_ref()
            .is_some_and(|(sender, _)| sender.try_send(job).is_ok())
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

/// Writes each job. A frame goes as its difference from the last one that was sent.
fn paint(jobs: &Receiver<Job>) -> io::Result<()> {
    let write = |text: &str| {
        io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
    };
    write(ENTER)?;
    let mut encoder: Option<(Screen, Encoder)> = None;
    for job in jobs {
        match job {
            Job::Show(frame, screen) => {
                encoder.take_if(|(old, _)| *old != screen);
                let new = || {
                    (
                        screen,
                        Encoder::new(screen.display, environment::inks(screen.display)),
                    )
                };
                write(&encoder.get_or_insert_with(new).1.encode(frame))?;
            }
            Job::Ask(questions) => {
                // A question can leave marks, so the next frame starts afresh.
                encoder = None;
                write(&questions)?;
            }
        }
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
