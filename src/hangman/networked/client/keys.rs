//! What the client does with the keyboard while it waits. A pipe's answers always wait for their own
//! questions; a person at a terminal needs more care.

use std::io::{self, IsTerminal};

use crate::hangman::networked::protocol::{Message, Who};

/// What a typed line means just now.
#[derive(Clone, Copy)]
pub enum Keys<'a> {
    /// The server is about to reply, so it stays unread until the next question.
    Later,
    /// The game waits for someone else. A person's line is refused, or it would become their move.
    OutOfTurn,
    /// It answers this question, which a message may interrupt.
    Answer(&'a str),
    /// It answers this question, and a slip loses the game. A terminal keeps half-typed text when a
    /// question is asked again, unseen, so news of other players waits until the line is done.
    FinalAnswer(&'a str),
}

impl<'a> Keys<'a> {
    /// The question to ask, if there is one.
    pub fn question(self) -> Option<&'a str> {
        match self {
            Keys::Answer(question) | Keys::FinalAnswer(question) => Some(question),
            Keys::Later | Keys::OutOfTurn => None,
        }
    }

    /// Whether to read a line.
    pub fn are_read(self) -> bool {
        self.question().is_some() || (matches!(self, Keys::OutOfTurn) && io::stdin().is_terminal())
    }

    /// Whether a message must wait until the question is answered.
    pub fn holds_back(self, message: &Message) -> bool {
        let can_wait = matches!(
            message,
            Message::Dropped(..) | Message::Returned(_) | Message::Forfeited(Who::Other(_), _)
        );
        can_wait && matches!(self, Keys::FinalAnswer(_)) && io::stdin().is_terminal()
    }
}
