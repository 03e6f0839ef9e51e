//! The client's third stage: showing the game, and asking for a move when it is the player's turn.

use super::inbox::Input;
use super::screen::Screen;
use super::{Client, unexpected};
use crate::common::console;
use crate::common::program::Stop;
use crate::hangman::networked::game::Guess;
use crate::hangman::networked::messages;
use crate::hangman::networked::protocol::{Message, Request, Who};
use crate::hangman::networked::refusal::Refusal;

/// What the player is being asked.
#[derive(Clone, Copy)]
enum Question {
    Move,
    Letter,
    Word,
}

impl Client {
    /// Follows the game to its end. A message may interrupt a question, which is then asked again.
    pub fn play(&mut self, mut screen: Screen) -> Result<(), Stop> {
        let mut question = None;
        console::say_all(screen.opening())?;
        loop {
            if let Some(Question::Move) = question {
                console::say_all(messages::MOVE_MENU)?;
            }
            let message = match self.inbox.next(question.map(Question::prompt))? {
                Input::Answer(answer) => {
                    question = self.act(question, answer)?;
                    continue;
                }
                Input::Message(message) => message,
            };
            console::say_all(screen.show(&message).ok_or_else(|| unexpected(&message))?)?;
            question = match message {
                Message::Over => return Ok(()),
                Message::Turn(Who::You, _) => Some(Question::Move),
                Message::Refused(Refusal::NotOneLetter | Refusal::AlreadyTried) => {
                    Some(Question::Letter)
                }
                Message::Refused(Refusal::EmptyWord | Refusal::LongWord) => Some(Question::Word),
                Message::Turn(Who::Other(_), _) | Message::Forfeited(Who::You, _) => None,
                _ => question,
            };
        }
    }

    /// Acts on an answer, and returns the next question.
    fn act(&self, question: Option<Question>, answer: String) -> Result<Option<Question>, Stop> {
        let guess = match (question, answer.trim()) {
            (Some(Question::Letter), _) => Guess::Letter(answer),
            (Some(Question::Word), _) => Guess::Word(answer),
            (_, "1") => return Ok(Some(Question::Letter)),
            (_, "2") => return Ok(Some(Question::Word)),
            _ => {
                console::say(messages::INVALID_OPTION)?;
                return Ok(question);
            }
        };
        self.inbox.send(&Request::Guess(guess));
        Ok(None)
    }
}

impl Question {
    /// The assignment's words for the question.
    fn prompt(self) -> &'static str {
        match self {
            Question::Move => messages::ASK_MOVE,
            Question::Letter => messages::ASK_LETTER,
            Question::Word => messages::ASK_WORD,
        }
    }
}
