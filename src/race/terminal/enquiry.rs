//! A survey in progress: which of its questions are still to be sent, and since when answers are due.

use std::time::{Duration, Instant};

use super::painter::{Job, Painter};
use super::survey::{CellSize, Next, Survey};
use super::view::Screen;

/// The terminal is not given back until its answers are in, or this late. The shell would get them.
const ANSWERS_DUE: Duration = Duration::from_secs(3);

/// One survey of one screen.
pub struct Enquiry {
    pub survey: Survey,
    /// As it was when the survey began.
    pub screen: Screen,
    unsent: Option<String>,
    /// When to stop waiting for the answers to the questions that were sent.
    pub deadline: Option<Instant>,
}

impl Enquiry {
    /// Prepares to ask some questions, or none.
    pub fn new(screen: Screen, questions: Option<String>) -> Enquiry {
        Enquiry {
            survey: Survey::default(),
            screen,
            unsent: questions,
            deadline: None,
        }
    }

    /// Whether there is nothing more to ask or to hear.
    pub fn is_over(&self) -> bool {
        self.unsent.is_none() && self.deadline.is_none()
    }

    /// Sends any questions, if the painter has room for them.
    pub fn send(&mut self, painter: Option<&Painter>) {
        if let (Some(questions), Some(painter)) = (&self.unsent, painter)
            && painter.offer(Job::Ask(questions.clone()))
        {
            (self.unsent, self.deadline) = (None, Some(Instant::now() + ANSWERS_DUE));
        }
    }

    /// Takes an answer. After the last, returns the size of a cell if that is known.
    pub fn hear(&mut self, answer: &str) -> Option<CellSize> {
        match self.survey.hear(answer) {
            Next::Wait => {}
            Next::Ask(questions) => (self.unsent, self.deadline) = (Some(questions), None),
            Next::Done => {
                self.deadline = None;
                return self.survey.cell_size(self.screen.size);
            }
        }
        None
    }
}
