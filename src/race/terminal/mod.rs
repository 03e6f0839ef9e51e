//! Uses a terminal as the game's window. A game loop needs only `Terminal::wait_for_tick`, which
//! returns the keys, and `Terminal::show`.
//!
//! Three threads read keys, watch the window's size and write frames, so the game never waits for them.
//!
//! ```text
//! input:   the terminal -> events.rs -> decoder.rs -> keyboard.rs (bindings.rs) -> wait_for_tick
//! output:  a Scene -> view.rs (cells.rs or pixels/) -> show -> writer.rs (frame.rs) -> the terminal
//! ```
//!
//! `lifecycle.rs` sets the terminal up, and restores it afterwards.

mod backdrop;
mod bindings;
mod bitmap;
mod cells;
mod decoder;
mod environment;
mod events;
mod frame;
mod grid;
mod held_keys;
mod held_throttle;
mod keyboard;
mod keyboard_protocol;
mod keys;
mod lifecycle;
mod pixels;
mod probe;
mod quadrants;
mod repeat_filter;
mod sampling;
mod screen_info;
mod screenshot;
#[cfg(test)]
mod tests;
mod view;
mod writer;

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub use bindings::KeyBindings;
pub use bitmap::{Bitmap, Scaler};
pub use events::SPAWN_LOCK;
pub use frame::Frame;
pub use grid::{Grid, Margin, Size};
pub use held_throttle::{HeldThrottle, ThrottleStep};
pub use keys::{Key, KeySet};
pub use screen_info::{DisplayMode, ScreenInfo};
pub use view::View;

use crate::common::stop::Stop;
use crate::race::picture::Framebuffer;
use crate::race::rules::TICKS_PER_SECOND;
use decoder::{ESCAPE_TIMEOUT, Input, InputDecoder};
use events::Event;
use keyboard::Keyboard;
use pixels::kitty;
use probe::{CapabilityProbe, SIZE_QUESTIONS};
use screenshot::Screenshots;
use writer::{Output, Writer};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// If the game falls further behind the clock than this, it does not try to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// A game that is catching up still draws a frame this often.
const MAX_FRAME_GAP: Duration = Duration::from_millis(100);

/// A terminal in raw mode, where each key arrives at once. Dropping this restores the old mode.
pub struct Terminal {
    pub screen: ScreenInfo,
    /// A line that replaces the bottom row of every frame. The demonstration puts its captions here.
    pub bottom_row: Option<&'static str>,
    /// `None` only while the game is suspended by Ctrl-Z.
    writer: Option<Writer>,
    /// Whether we may send kitty's commands, which some other terminals would print as text.
    may_use_kitty: bool,
    events: Receiver<Event>,
    decoder: InputDecoder,
    keyboard: Keyboard,
    /// Whether the terminal has closed, which counts as Ctrl-C.
    has_closed: bool,
    /// Whether the user has pressed the key that quits since we began to restore the terminal.
    has_quit_again: bool,
    /// When the current tick was due.
    tick_due: Instant,
    /// `TICK`, unless a test has made the clock faster.
    tick_length: Duration,
    last_frame_at: Option<Instant>,
    screenshots: Screenshots,
    probe: CapabilityProbe,
    /// The display that the user chose. Without one, the terminal's answers decide.
    chosen_display: Option<DisplayMode>,
    /// Whether those answers say that it cannot show the display that the user chose.
    lacks_chosen_display: bool,
}

impl Terminal {
    /// Sleeps until the next tick, and returns the keys pressed since the last one.
    /// On Ctrl-C, it returns `Err(Stop::Quietly)`.
    pub fn wait_for_tick(&mut self) -> Result<Vec<Key>, Stop> {
        self.sleep_until_tick();
        while let Ok(event) = self.events.try_recv() {
            self.handle_event(event);
        }
        if self.has_closed {
            return Err(Stop::Quietly);
        }
        // A lone `ESC` is the Escape key only in a plain terminal. With the keyboard protocol that
        // key has its own sequence, so a lone `ESC` is the start of a sequence that is slow to arrive.
        let now = Instant::now();
        if !self.reports_releases()
            && let Some(escape) = self.decoder.lone_escape(now, ESCAPE_TIMEOUT)
        {
            self.handle_input(escape, now);
        }
        self.probe_again_if_resized();
        self.send_questions(Writer::try_send);
        let mut game_keys = Vec::new();
        for key in self.keyboard.tick(self.tick_due) {
            match key {
                Key::Interrupt => return Err(Stop::Quietly),
                Key::Suspend => self.suspend()?,
                Key::Screenshot => self.screenshots.is_requested = true,
                _ => game_keys.push(key),
            }
        }
        Ok(game_keys)
    }

    /// Which key does what.
    pub fn bindings(&self) -> &KeyBindings {
        &self.keyboard.bindings
    }

    /// Changes which key does what.
    pub fn set_bindings(&mut self, bindings: KeyBindings) {
        if self.keyboard.bindings != bindings {
            self.keyboard.release_all();
            self.keyboard.bindings = bindings;
        }
    }

    /// While this is on, letters arrive as `Key::Character`, and not as steering or commands.
    pub fn set_typing(&mut self, is_typing: bool) {
        self.keyboard.is_typing = is_typing;
    }

    /// Whether the terminal says when a key is released, so that players can hold keys down.
    pub fn reports_releases(&self) -> bool {
        self.keyboard.reports_releases
    }

    /// Whether the next tick is already due. Drawing is most of a tick's work, so on a slow machine
    /// a game should then skip it. The picture loses a frame, and the race keeps time.
    pub fn should_skip_frame(&self) -> bool {
        let is_recent = |time: Instant| time.elapsed() < MAX_FRAME_GAP;
        self.tick_due.elapsed() > self.tick_length && self.last_frame_at.is_some_and(is_recent)
    }

    /// Shows a frame, or drops it if the terminal is still busy. `framebuffer` is for screenshots.
    pub fn show(&mut self, mut frame: Frame, framebuffer: &Framebuffer) {
        self.last_frame_at = Some(Instant::now());
        if let Some(text) = self.bottom_row {
            frame.grid.write_bottom_row(text);
        }
        self.screenshots.update(framebuffer, &mut frame.grid);
        if let Some(writer) = &self.writer {
            writer.try_send(Output::Frame(frame, self.screen));
        }
    }

    /// Sleeps until the next tick is due.
    fn sleep_until_tick(&mut self) {
        // Count from when the last tick was due, not from now, so that small delays do not add up.
        self.tick_due += self.tick_length;
        if self.tick_due.elapsed() > MAX_CATCH_UP {
            self.tick_due = Instant::now();
        }
        thread::sleep(self.tick_due.saturating_duration_since(Instant::now()));
    }

    /// Asks for the size of a cell again after a resize, because the font may have changed.
    fn probe_again_if_resized(&mut self) {
        if (self.screen.display.has_pixels() || self.probe.supports(DisplayMode::Sixel))
            && self.probe.is_finished()
            && self.probe.is_out_of_date(self.screen)
        {
            self.probe = CapabilityProbe::new(self.screen);
            self.probe.ask(&self.image_questions());
        }
    }

    /// The questions about which images the terminal can show, and the size of a cell.
    fn image_questions(&self) -> String {
        if self.may_use_kitty {
            [kitty::QUESTION, SIZE_QUESTIONS].concat()
        } else {
            SIZE_QUESTIONS.to_string()
        }
    }

    /// Sends the probe's questions, if it has any. `send` is `Writer::send`, which waits for a busy
    /// writer, or `Writer::try_send`, which leaves the questions for the next call.
    fn send_questions(&mut self, send: fn(&Writer, Output) -> bool) {
        if let Some(questions) = self.probe.unsent_questions()
            && let Some(writer) = &self.writer
            && send(writer, Output::Questions(questions.to_string()))
        {
            self.probe.mark_sent();
        }
    }

    /// Handles one event from the other threads.
    fn handle_event(&mut self, event: Event) {
        match event {
            Event::Bytes(bytes, arrived_at) => {
                for input in self.decoder.feed(&bytes, arrived_at) {
                    self.handle_input(input, arrived_at);
                }
            }
            Event::Closed => self.has_closed = true,
            Event::Resized(size) => {
                self.screen.size = size;
                self.screen.resizes += 1;
            }
        }
    }

    /// Passes a key on to the keyboard, or takes note of an answer.
    fn handle_input(&mut self, input: Input, arrived_at: Instant) {
        match input {
            Input::Key(event) => {
                self.has_quit_again |= self.keyboard.is_quit(&event);
                self.keyboard.receive(event, arrived_at);
            }
            Input::Answer(answer) => {
                if answer == keyboard_protocol::FOCUS_LOST {
                    // The releases will go to another window.
                    self.keyboard.release_all();
                } else if let Some(reports_releases) = keyboard_protocol::parse_answer(&answer) {
                    self.keyboard.reports_releases = reports_releases;
                } else if let Some(cell) = self.probe.receive(&answer) {
                    self.screen.cell = cell;
                    let best = self.chosen_display.or(self.probe.best_pixel_display());
                    self.screen.display = best.unwrap_or_else(environment::text_display);
                }
            }
        }
    }
}
