//! Asks "are you sure?" before a key ends a race, because Q and R are close to the steering keys.
//!
//! The race goes on during the question, and the question goes away by itself. So a player who hit
//! the key by mistake can ignore it.

use super::menu::MenuAction;
use crate::race::rules::{Seat, TICKS_PER_SECOND};
use crate::race::terminal::{Key, KeyBindings};

const QUESTION_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// The question that is being asked, if there is one.
#[derive(Default)]
pub struct Confirmation {
    question: Option<Question>,
}

/// An action that waits for a yes.
struct Question {
    action: MenuAction,
    /// Who would lose the race by a restart.
    would_concede: Seat,
    ticks_left: u32,
}

impl Confirmation {
    /// Starts asking about an action.
    pub fn ask(&mut self, action: MenuAction, would_concede: Seat) {
        self.question = Some(Question {
            action,
            would_concede,
            ticks_left: QUESTION_TICKS,
        });
    }

    /// Counts one tick. The question goes away when its time is over, or when the race ends.
    pub fn tick(&mut self, is_racing: bool) {
        match &mut self.question {
            Some(question) if is_racing && question.ticks_left > 0 => question.ticks_left -= 1,
            _ => self.question = None,
        }
    }

    /// Answers yes, and returns the action that was asked about.
    pub fn accept(&mut self) -> Option<MenuAction> {
        Some(self.question.take()?.action)
    }

    /// Answers no. Returns whether there was a question.
    pub fn cancel(&mut self) -> bool {
        self.question.take().is_some()
    }

    /// The question as lines of text.
    pub fn lines(&self, keys: &KeyBindings) -> Option<Vec<String>> {
        let question = self.question.as_ref()?;
        let first_line = match question.action {
            MenuAction::NewRace => {
                format!(
                    "Restart? P{} loses this race.",
                    question.would_concede.number()
                )
            }
            MenuAction::Quit => "Quit in mid-race?".to_string(),
            _ => "Leave in mid-race?".to_string(),
        };
        let yes = keys.command_label(Key::Yes);
        Some(vec![first_line, format!("Press {yes} for yes, or fly on")])
    }
}
