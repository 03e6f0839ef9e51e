//! Setting the terminal up for the game, and restoring it when the game ends or is suspended.
//!
//! Restoring needs care. The terminal may still be sending answers to our questions, or reports of
//! released keys. If we left before they arrived, the shell would read them as typing.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::time::{Duration, Instant};

use super::decoder::InputDecoder;
use super::events::{self, Event, SPAWN_LOCK};
use super::grid::Size;
use super::keyboard::Keyboard;
use super::probe::CapabilityProbe;
use super::screen_info::{CellSize, DisplayMode, ScreenInfo};
use super::screenshot::Screenshots;
use super::writer::Writer;
use super::{TICK, Terminal, environment, keyboard_protocol};
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::sync::lock;

const NEEDS_UNIX: &str = "this needs a terminal on Unix or WSL. To get WSL, run `wsl --install`, \
    and then build and run the game inside it. `race frame`, `race sprites` and `race replay` work here.";
const NEEDS_TERMINAL: &str =
    "this needs a terminal. Without one, `race frame FILE` saves a picture.";
const NEEDS_STTY: &str = "this needs `stty`, which cannot be run here.";

/// If the terminal takes longer than this to say what it can show, the game starts with characters.
/// It changes to images when the answer comes.
const DETECTION_TIMEOUT: Duration = Duration::from_millis(200);

impl Terminal {
    /// Checks that there is a terminal to play in, and returns its size.
    pub fn check() -> Result<Size, Stop> {
        if cfg!(windows) {
            return Err(Stop::Failed(NEEDS_UNIX.into()));
        }
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() || environment::is_dumb() {
            return Err(Stop::Failed(NEEDS_TERMINAL.into()));
        }
        events::read_size().ok_or(Stop::Failed(NEEDS_STTY.into()))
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
            tick_due: Instant::now(),
            tick_length: TICK / environment::clock_speed(),
            last_frame_at: None,
            screenshots: Screenshots::default(),
            probe: CapabilityProbe::new(screen),
            chosen_display: chosen,
            lacks_chosen_display: false,
        };
        terminal.detect_features(deadline);
        terminal.tick_due = Instant::now();
        Ok(terminal)
    }

    /// Asks the terminal about its keyboard and what it can show, and waits for the answers until `deadline`.
    fn detect_features(&mut self, deadline: Instant) {
        let mut questions = String::new();
        if !environment::is_multiplexer() {
            questions += keyboard_protocol::QUESTION;
        }
        if self.may_use_kitty || self.screen.display.has_pixels() {
            questions += &self.image_questions();
        }
        if questions.is_empty() {
            return;
        }
        self.probe.ask(&questions);
        while !self.probe.is_finished() {
            self.send_questions(Writer::try_send);
            let Some(event) = self.wait_for_event(deadline) else {
                return;
            };
            self.handle_event(event);
        }
        self.lacks_chosen_display = self
            .chosen_display
            .is_some_and(|chosen| !self.probe.supports(chosen));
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
            self.send_questions(Writer::send);
            self.wait_for_answers();
        }
        self.keyboard.release_all();
        // Dropping the writer restores the terminal's mode.
        self.writer = None;
    }

    /// Waits for any answers that are still to come. Some terminals never answer, so the user can end
    /// the wait by quitting again. One that reports releases always answers, so there we keep waiting.
    fn wait_for_answers(&mut self) {
        while !self.has_closed
            && (!self.has_quit_again || self.reports_releases())
            && let Some(deadline) = self.probe.answer_deadline()
            && let Some(event) = self.wait_for_event(deadline)
        {
            self.handle_event(event);
        }
    }

    /// Handles Ctrl-Z: restores the terminal, stops this program, and sets up again after `fg`.
    pub(super) fn suspend(&mut self) -> Result<(), Stop> {
        let spawn_guard = lock(&SPAWN_LOCK);
        self.restore();
        // This stops our whole process group. The next line runs after the user types `fg`.
        let _ = Command::new("sh").args(["-c", "kill -TSTP 0"]).status();
        self.writer = Some(Writer::start(self.may_use_kitty)?);
        drop(spawn_guard);
        // A stopped program is not told about resizes, so the size may have changed.
        let size = events::read_size().unwrap_or(self.screen.size);
        self.handle_event(Event::Resized(size));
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
