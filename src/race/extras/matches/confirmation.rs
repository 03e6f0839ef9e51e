//! Asks "are you sure?" before a key ends a race, because Q and R are close to the steering keys.
//!
//! The race goes on during the question, and the question goes away by itself. So a player who hit
//! the key by mistake can ignore it.

use crate::race::rules::{Seat, TICKS_PER_SECOND};
use crate::race::terminal::{Key, KeyBindings};

const QUESTION_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// The question that is being asked, if there is one.
#[derive(Default)]
pub struct Confirmation {
    question: Option<Question>,
}

/// A key that waits for a yes.
struct Question {
    key: Key,
    /// Who would lose the race by a restart.
    would_concede: Seat,
    ticks_left: u32,
}

impl Confirmation {
    /// Takes one tick's keys, and returns those that the game should get. `would_concede` is who would
    /// lose the race by a restart now. If it is `None`, there is nothing to ask about.
    pub fn filter(
        &mut self,
        keys: Vec<Key>,
        would_concede: Option<Seat>,
        is_menu_open: bool,
    ) -> Vec<Key> {
        match &mut self.question {
            Some(question) if would_concede.is_some() && question.ticks_left > 0 => {
                question.ticks_left -= 1
            }
            _ => self.question = None,
        }
        let mut passed = Vec::new();
        for key in keys {
            let is_asking = self.question.is_some();
            match (key, would_concede) {
                (Key::Yes, _) => passed.extend(self.question.take().map(|question| question.key)),
                // Escape and Enter answer "no".
                (Key::Escape, _) if is_asking => self.question = None,
                (Key::Enter, _) if is_asking && !is_menu_open => self.question = None,
                (Key::Escape, _) if is_menu_open => passed.push(key),
                (Key::Escape | Key::Quit | Key::Restart, Some(would_concede)) => {
                    self.question = Some(Question {
                        key,
                        would_concede,
                        ticks_left: QUESTION_TICKS,
                    });
                }
                _ => passed.push(key),
            }
        }
        passed
    }

    /// Puts the question, if there is one, in place of a notice.
    pub fn replace(&self, notice: &mut Vec<String>, keys: &KeyBindings) {
        let Some(Question {
            key, would_concede, ..
        }) = self.question
        else {
            return;
        };
        let first_line = match key {
            Key::Restart => format!("Restart? P{} loses this race.", would_concede.number()),
            Key::Quit => "Quit in mid-race?".to_string(),
            _ => "Leave in mid-race?".to_string(),
        };
        let yes = keys.command_label(Key::Yes);
        *notice = vec![first_line, format!("Press {yes} for yes, or fly on")];
    }
}
