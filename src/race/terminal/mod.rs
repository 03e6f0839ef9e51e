//! Uses a terminal as the game's window. A game loop needs only `Terminal::wait_for_tick`, which
//! returns the keys, and `Terminal::show`.
//!
//! Three threads read keys, watch the window's size and write frames, so the game never waits for them.
//!
//! ```text
//! input:   the terminal -> events.rs -> decoder.rs -> keyboard.rs (bindings.rs) -> wait_for_tick
//! output:  a Scene -> view.rs (cells.rs or pixels/) -> show -> writer.rs (frame.rs) -> the terminal
//! ```

mod bindings;
mod cells;
mod decoder;
mod environment;
mod events;
mod frame;
mod grid;
mod held_keys;
mod keyboard;
mod keyboard_protocol;
mod keys;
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

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub use bindings::KeyBindings;
pub use events::SPAWN_LOCK;
pub use frame::Frame;
pub use grid::{Cell, Grid, Size};
pub use held_keys::SPEED_REPEAT_TICKS;
pub use keys::{Key, KeySet};
pub use screen_info::{DisplayMode, ScreenInfo};
pub use view::View;

use crate::common::console;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::race::picture::{Framebuffer, WHITE};
use crate::race::rules::{Point, TICKS_PER_SECOND};
use decoder::{ESCAPE_TIMEOUT, Input, InputDecoder};
use events::Event;
use keyboard::Keyboard;
use pixels::kitty;
use probe::{CapabilityProbe, SIZE_QUESTIONS};
use screen_info::CellSize;
use screenshot::Screenshots;
use writer::{Output, Writer};

const NEEDS_UNIX: &str = "this needs a terminal on Unix or WSL. To get WSL, run `wsl --install`, \
    and then build and run the game inside it. `race frame`, `race sprites` and `race replay` work here.";

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// If the game falls further behind the clock than this, it does not try to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// If the terminal takes longer than this to say what it can show, the game starts without images.
const DETECTION_TIMEOUT: Duration = Duration::from_millis(200);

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
    next_tick: Instant,
    screenshots: Screenshots,
    probe: CapabilityProbe,
    /// Whether the terminal's answers say that it cannot show the display that the user chose.
    lacks_chosen_display: bool,
}

impl Terminal {
    /// Checks that there is a terminal to play in, and returns its size.
    pub fn check() -> Result<Size, Stop> {
        if cfg!(windows) {
            return Err(Stop::Failed(NEEDS_UNIX.into()));
        }
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || environment::is_dumb() {
            return Err(Stop::Failed(
                "this needs a terminal. Without one, `race frame FILE` saves a picture.".into(),
            ));
        }
        events::read_size().ok_or(Stop::Failed(
            "this needs `stty`, which cannot be run here.".into(),
        ))
    }

    /// Sets the terminal up for the game. If no display is chosen, it uses the best one that works.
    pub fn open(chosen: Option<DisplayMode>) -> Result<Terminal, Stop> {
        let deadline = Instant::now() + DETECTION_TIMEOUT;
        let size = Terminal::check()?;
        let may_use_kitty = match chosen {
            Some(display) => display == DisplayMode::Kitty,
            None => environment::may_show_images(),
        };
        let screen = ScreenInfo {
            display: chosen.unwrap_or_else(environment::text_display),
            size,
            cell: CellSize::GUESS,
            resizes: 0,
        };
        let mut terminal = Terminal {
            screen,
            bottom_row: None,
            writer: Some(Writer::start(may_use_kitty)?),
            may_use_kitty,
            events: events::start_threads(size),
            decoder: InputDecoder::default(),
            keyboard: Keyboard::default(),
            has_closed: false,
            has_quit_again: false,
            next_tick: Instant::now(),
            screenshots: Screenshots::default(),
            probe: CapabilityProbe::new(screen),
            lacks_chosen_display: false,
        };
        terminal.detect_features(chosen, deadline);
        terminal.next_tick = Instant::now();
        Ok(terminal)
    }

    /// Sleeps until the next tick, and returns the keys pressed since the last one.
    /// On Ctrl-C, it returns `Err(Stop::Quietly)`.
    pub fn wait_for_tick(&mut self) -> Result<Vec<Key>, Stop> {
        // Count from when the last tick was due, not from now, so that small delays do not add up.
        self.next_tick += TICK;
        if self.next_tick.elapsed() > MAX_CATCH_UP {
            self.next_tick = Instant::now();
        }
        thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));

        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
        if self.has_closed {
            return Err(Stop::Quietly);
        }
        // With the keyboard protocol, Escape has a sequence, so a lone `ESC` is only a slow one.
        let now = Instant::now();
        if !self.reports_releases()
            && let Some(escape) = self.decoder.lone_escape(now, ESCAPE_TIMEOUT)
        {
            self.handle_input(escape, now);
        }
        self.probe_again_if_resized();
        self.send_questions();
        let mut game_keys = Vec::new();
        for key in self.keyboard.tick(self.next_tick) {
            match key {
                Key::Interrupt => return Err(Stop::Quietly),
                Key::Suspend => self.suspend()?,
                Key::Screenshot => self.screenshots.request(),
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

    /// Shows a frame, or drops it if the terminal is still busy. `framebuffer` is for screenshots.
    pub fn show(&mut self, mut frame: Frame, framebuffer: &Framebuffer) {
        if let Some(text) = self.bottom_row {
            let Size { columns, rows } = frame.grid.size;
            let row = format!("{text:^width$}", width = columns as usize);
            frame.grid.write(Point::new(0, rows - 1), &row, WHITE);
        }
        self.screenshots.update(framebuffer, &mut frame.grid);
        if let Some(writer) = &self.writer {
            writer.try_send(Output::Frame(frame, self.screen));
        }
    }

    /// Asks the terminal about its keyboard and what it can show, and picks the best display unless
    /// the user chose one.
    /// If the answers have not come by `deadline`, the display stays as it is.
    fn detect_features(&mut self, chosen: Option<DisplayMode>, deadline: Instant) {
        let mut questions = String::new();
        if !environment::is_multiplexer() {
            questions += keyboard_protocol::QUESTION;
        }
        if self.may_use_kitty {
            questions += kitty::QUESTION;
        }
        if self.may_use_kitty || self.screen.display.has_pixels() {
            questions += SIZE_QUESTIONS;
        }
        if questions.is_empty() {
            return;
        }
        self.probe.ask(&questions);
        while !self.probe.is_finished() {
            self.send_questions();
            let Some(event) = self.wait_for_event(deadline) else {
                return;
            };
            self.handle(event);
        }
        if let Some(chosen) = chosen {
            self.lacks_chosen_display = !self.probe.supports(chosen);
        } else if let Some(best) = self.probe.best_pixel_display() {
            self.screen.display = best;
        }
    }

    /// Asks for the size of a cell again after a resize, because the font may have changed.
    fn probe_again_if_resized(&mut self) {
        if self.screen.display.has_pixels()
            && self.probe.is_finished()
            && self.probe.is_out_of_date(self.screen)
        {
            self.probe = CapabilityProbe::new(self.screen);
            self.probe.ask(SIZE_QUESTIONS);
        }
    }

    /// Sends the probe's questions, if it has any. If the writer is busy, they wait for the next call.
    fn send_questions(&mut self) {
        if let Some(questions) = self.probe.unsent_questions()
            && let Some(writer) = &self.writer
            && writer.try_send(Output::Questions(questions.to_string()))
        {
            self.probe.mark_sent();
        }
    }

    /// Handles one event from the other threads.
    fn handle(&mut self, event: Event) {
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
                }
            }
        }
    }

    /// Waits for the next event. Returns `None` at the deadline.
    fn wait_for_event(&self, deadline: Instant) -> Option<Event> {
        let time_left = deadline.checked_duration_since(Instant::now())?;
        self.events.recv_timeout(time_left).ok()
    }

    /// Puts the terminal back as it was before the game.
    fn restore(&mut self) {
        self.has_quit_again = false;
        self.wait_for_answers();
        // Releases may be on their way to us. So stop the reports, and ask one more question.
        // Its answer comes after the last report.
        if self.reports_releases() {
            self.probe = CapabilityProbe::new(self.screen);
            self.probe.ask(keyboard_protocol::STOP_REPORTS);
            if let Some(questions) = self.probe.unsent_questions()
                && let Some(writer) = &self.writer
                && writer.send(Output::Questions(questions.to_string()))
            {
                self.probe.mark_sent();
            }
            self.wait_for_answers();
        }
        self.keyboard.release_all();
        // Dropping the writer restores the terminal's mode.
        self.writer = None;
    }

    /// Waits for any answers that are still to come, or the shell would read them as typing.
    /// Quitting again ends the wait, unless the terminal has shown that it does answer.
    fn wait_for_answers(&mut self) {
        while !self.has_closed
            && (!self.has_quit_again || self.reports_releases())
            && let Some(deadline) = self.probe.answer_deadline()
            && let Some(event) = self.wait_for_event(deadline)
        {
            self.handle(event);
        }
    }

    /// Handles Ctrl-Z: restores the terminal, stops this program, and sets up again after `fg`.
    fn suspend(&mut self) -> Result<(), Stop> {
        let spawn_guard = lock(&SPAWN_LOCK);
        self.restore();
        let _ = Command::new("sh").args(["-c", "kill -TSTP 0"]).status();
        self.writer = Some(Writer::start(self.may_use_kitty)?);
        drop(spawn_guard);
        // A stopped program is not told about resizes, so the size may have changed.
        let size = events::read_size().unwrap_or(self.screen.size);
        self.handle(Event::Resized(size));
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
        if self.lacks_chosen_display {
            console::warn(
                "This terminal does not offer that display. If you saw no picture, leave out --display.",
            );
        }
    }
}
