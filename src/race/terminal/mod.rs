//! The terminal as a game's window. Three threads read keys, watch the size and paint, so that the
//! game's own thread never waits for any of them.
//!
//! A scene goes through `view.rs` to `cells.rs` or `pixels/`, and through `frame.rs` to `painter.rs`.

mod camera;
mod cells;
mod enquiry;
mod environment;
mod events;
mod frame;
mod grid;
mod keys;
mod painter;
mod pixels;
mod quadrants;
mod sampling;
mod survey;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub use events::STARTING_A_PROGRAM;
pub use frame::Frame;
pub use grid::{Grid, Size};
pub use keys::Key;
pub use view::{Display, Screen, View};

use crate::common::console;
use crate::common::stop::Stop;
use crate::common::sync::lock;
use crate::race::picture::Framebuffer;
use crate::race::rules::TICKS_PER_SECOND;
use camera::Camera;
use enquiry::Enquiry;
use events::Event;
use painter::{Job, Painter};
use survey::{CellSize, Survey};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall than this, the game goes on from now and does not hurry to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// The game starts without images if the terminal takes longer than this to answer.
const SURVEY_WAIT: Duration = Duration::from_millis(200);

/// A terminal in raw mode, which is put back as it was when this is dropped.
pub struct Terminal {
    pub screen: Screen,
    /// `None` only while the game is suspended.
    painter: Option<Painter>,
    may_use_kitty: bool,
    events: Receiver<Event>,
    /// The keys pressed since the last tick.
    keys: Vec<Key>,
    next_tick: Instant,
    camera: Camera,
    enquiry: Enquiry,
    /// Whether the terminal answered, but did not offer the display that was chosen.
    is_doubtful: bool,
}

impl Terminal {
    /// Fails unless there is a terminal to play in, and returns its size.
    pub fn check() -> Result<Size, Stop> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || environment::is_dumb() {
            return Err(Stop::Failed(
                "this needs a terminal. Without one, `race frame FILE` saves a picture.".into(),
            ));
        }
        events::ask_size().ok_or(Stop::Failed(
            "this needs `stty`, so it runs on Unix and WSL.".into(),
        ))
    }

    /// Takes over the terminal, with the chosen display or else the best that it can show.
    pub fn open(chosen: Option<Display>) -> Result<Terminal, Stop> {
        let (deadline, size) = (Instant::now() + SURVEY_WAIT, Terminal::check()?);
        let is_detecting = chosen.is_none() && environment::may_show_images();
        let may_use_kitty = is_detecting || chosen == Some(Display::Kitty);
        let display = chosen.unwrap_or_else(environment::text_display);
        let screen = Screen {
            display,
            size,
            cell: CellSize::GUESS,
            resizes: 0,
        };
        let mut terminal = Terminal {
            screen,
            painter: Some(Painter::start(may_use_kitty)?),
            may_use_kitty,
            events: events::watch(size),
            keys: Vec::new(),
            next_tick: Instant::now(),
            camera: Camera::default(),
            enquiry: Enquiry::new(
                screen,
                (is_detecting || display.has_pixels()).then(|| Survey::questions(may_use_kitty)),
            ),
            is_doubtful: false,
        };
        while !terminal.enquiry.is_over() {
            terminal.enquiry.send(terminal.painter.as_ref());
            let Some(event) = terminal.next_event(deadline) else {
                break;
            };
            terminal.handle(event);
        }
        if terminal.enquiry.is_over() {
            let survey = &terminal.enquiry.survey;
            terminal.is_doubtful = !survey.confirms(display);
            terminal.screen.display = chosen.or(survey.display(size)).unwrap_or(display);
        }
        terminal.next_tick = Instant::now();
        Ok(terminal)
    }

    /// Sleeps until the next tick, and returns the keys pressed since the last. Quitting is an `Err`.
    pub fn tick(&mut self) -> Result<Vec<Key>, Stop> {
        self.next_tick += TICK;
        if self.next_tick.elapsed() > MAX_CATCH_UP {
            self.next_tick = Instant::now();
        }
        thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
        // A resize may come of a new font.
        if self.screen.display.has_pixels()
            && self.enquiry.is_over()
            && self.enquiry.screen.resizes != self.screen.resizes
        {
            self.enquiry = Enquiry::new(self.screen, Some(Survey::questions(false)));
        }
        self.enquiry.send(self.painter.as_ref());
        let mut keys = Vec::new();
        for key in std::mem::take(&mut self.keys) {
            match key {
                Key::Quit => return Err(Stop::Quietly),
                Key::Suspend => self.suspend()?,
                Key::Picture => self.camera.is_pressed = true,
                key => keys.push(key),
            }
        }
        Ok(keys)
    }

    /// Shows a frame made from a framebuffer, or drops it if the terminal is busy with earlier ones.
    pub fn show(&mut self, mut frame: Frame, framebuffer: &Framebuffer) {
        self.camera.see(framebuffer, &mut frame.grid);
        if let Some(painter) = &self.painter {
            painter.offer(Job::Show(frame, self.screen));
        }
    }

    /// Takes in a key, an answer or a size.
    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.keys.push(key),
            Event::Resized(size) => {
                self.screen.size = size;
                self.screen.resizes += 1;
            }
            Event::Answer(answer) => {
                self.screen.cell = self.enquiry.hear(&answer).unwrap_or(self.screen.cell)
            }
        }
    }

    /// Waits until a deadline for the next event.
    fn next_event(&self, deadline: Instant) -> Option<Event> {
        self.events
            .recv_timeout(deadline.checked_duration_since(Instant::now())?)
            .ok()
    }

    /// Waits for any answers that are due, unless told to quit again, and then restores the terminal.
    fn give_back(&mut self) {
        while let Some(event) = self
            .enquiry
            .deadline
            .and_then(|deadline| self.next_event(deadline))
            && event != Event::Key(Key::Quit)
        {
            self.handle(event);
        }
        self.painter = None;
    }

    /// Ctrl-Z: gives the terminal back, stops, and takes it again after `fg`.
    fn suspend(&mut self) -> Result<(), Stop> {
        let no_others = lock(&STARTING_A_PROGRAM);
        self.give_back();
        let _ = Command::new("sh").args(["-c", "kill -TSTP 0"]).status();
        self.painter = Some(Painter::start(self.may_use_kitty)?);
        drop(no_others);
        // A stopped job is not told of resizes.
        self.handle(Event::Resized(
            events::ask_size().unwrap_or(self.screen.size),
        ));
        Ok(())
    }
}

impl Drop for Terminal {
    /// Gives the terminal back.
    fn drop(&mut self) {
        self.give_back();
        if self.is_doubtful {
            console::warn(
                "This terminal does not offer that display. If you saw no picture, leave out --display.",
            );
        }
    }
}
