//! The thread that writes to the terminal. If the terminal is slow, frames are dropped and the game
//! keeps its speed. While the thread runs, the terminal is in the game's mode.

use std::io::{self, Write};
use std::panic;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, Once};
use std::thread::{self, JoinHandle};

use super::environment;
use super::frame::{CLEAR, Frame, FrameEncoder};
use super::keyboard_protocol;
use super::pixels::kitty;
use super::screen_info::ScreenInfo;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::common::terminal_mode::TerminalMode;

/// Switches to the alternate screen, hides the cursor, and stops long lines from wrapping.
const ENTER_GAME_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/// Undoes `ENTER_GAME_SCREEN`.
const LEAVE_GAME_SCREEN: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Ends any image or frame that was only partly sent.
const END_PARTIAL_OUTPUT: &str = "\x1b\\\x1b[?2026l";

/// Panic messages to print later. It is `Some` while the game's screen is showing.
static DELAYED_PANICS: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Something to write to the terminal.
pub enum Output {
    Frame(Frame, ScreenInfo),
    Questions(String),
}

/// Owns the writing thread and the terminal's mode. The fields are `None` only during `drop`.
pub struct Writer {
    sender: Option<SyncSender<Output>>,
    thread: Option<JoinHandle<io::Result<()>>>,
    raw_mode: Option<TerminalMode>,
}

impl Writer {
    /// Puts the terminal in raw mode, and starts the thread.
    pub fn start(may_use_kitty: bool) -> Result<Writer, Stop> {
        let delete_images = if may_use_kitty { kitty::DELETE_ALL } else { "" };
        let (enter_keyboard, leave_keyboard) = if environment::is_multiplexer() {
            ("", "")
        } else {
            (keyboard_protocol::ENTER, keyboard_protocol::LEAVE)
        };
        let enter_sequence = [ENTER_GAME_SCREEN, enter_keyboard].concat();
        let restore_sequence = format!(
            "{END_PARTIAL_OUTPUT}{leave_keyboard}{delete_images}{CLEAR}{LEAVE_GAME_SCREEN}"
        );
        let raw_mode = TerminalMode::set("raw -echo", &restore_sequence)
            .ok_or(Stop::Failed("`stty` cannot set up this terminal.".into()))?;
        delay_panic_messages();
        // Only one frame can wait, so what the player sees is never far behind the game.
        let (sender, outputs) = mpsc::sync_channel(1);
        let thread = thread::spawn(move || write_outputs(&enter_sequence, &outputs));
        Ok(Writer {
            sender: Some(sender),
            thread: Some(thread),
            raw_mode: Some(raw_mode),
        })
    }

    /// Gives the thread something to write. Returns `false` if something else is still waiting.
    pub fn try_send(&self, output: Output) -> bool {
        let sender = self.sender.as_ref();
        sender.is_some_and(|sender| sender.try_send(output).is_ok())
    }

    /// Like `try_send`, but waits for its turn. Returns `false` if the thread has ended.
    pub fn send(&self, output: Output) -> bool {
        let sender = self.sender.as_ref();
        sender.is_some_and(|sender| sender.send(output).is_ok())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Closing the channel ends the thread. Let it finish its frame before the mode is restored.
        self.sender = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
        self.raw_mode = None;
        let messages = lock(&DELAYED_PANICS).take();
        for message in messages.unwrap_or_default() {
            console::warn(message);
        }
    }
}

/// The writing thread.
fn write_outputs(enter_sequence: &str, outputs: &Receiver<Output>) -> io::Result<()> {
    write(enter_sequence)?;
    let mut encoder = None;
    let mut last_screen = None;
    for output in outputs {
        match output {
            Output::Frame(frame, screen) => {
                // A new encoder sends its first frame in full.
                if last_screen != Some(screen) {
                    last_screen = Some(screen);
                    encoder = None;
                }
                let encoder = encoder.get_or_insert_with(|| {
                    FrameEncoder::new(screen.display, environment::colour_depth(screen.display))
                });
                write(&encoder.encode(frame))?;
            }
            Output::Questions(questions) => {
                // Some terminals print part of a question, so the next frame must cover everything.
                encoder = None;
                write(&questions)?;
            }
        }
    }
    Ok(())
}

/// Sends text to the terminal at once.
fn write(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}

/// Keeps panic messages until the terminal is restored. On the game's screen they would be erased.
fn delay_panic_messages() {
    static INSTALL_HOOK: Once = Once::new();
    *lock(&DELAYED_PANICS) = Some(Vec::new());
    INSTALL_HOOK.call_once(|| {
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| match &mut *lock(&DELAYED_PANICS) {
            Some(messages) => messages.push(info.to_string()),
            None => default_hook(info),
        }));
    });
}
