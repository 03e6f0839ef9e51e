//! The client's third stage: showing the game, and asking for a move when it is the player's turn.

use super::inbox::Input;
use super::keys::Keys;
use super::screen::Screen;
use super::{Client, unexpected};
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::networked::game::Guess;
use crate::hangman::networked::messages;
use crate::hangman::networked::protocol::{Message, Request, Who};
use crate::hangman::networked::refusal::Refusal;

/// What the client is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    Server,
    OtherPlayers,
    Choice,
    Letter,
    Word,
}

impl Client {
    /// Follows the game to its end. A message may interrupt a question, which is then asked again.
    pub fn play(&mut self, mut screen: Screen) -> Result<(), Stop> {
        let mut awaiting = Awaiting::Server;
        console::print_lines(screen.opening())?;
        loop {
            if awaiting == Awaiting::Choice {
                console::print_lines(messages::MOVE_MENU)?;
            }
            let message = match self.inbox.next(awaiting.keys())? {
                Input::Answer(answer) => {
                    awaiting = self.act(awaiting, answer)?;
                    continue;
                }
                Input::Message(message) => message,
            };
            console::print_lines(screen.show(&message).ok_or_else(|| unexpected(&message))?)?;
            awaiting = match message {
                Message::Over => return Ok(()),
                Message::Turn(Who::You, _) => Awaiting::Choice,
                Message::Refused(Refusal::NotOneLetter | Refusal::AlreadyTried) => Awaiting::Letter,
                Message::Refused(Refusal::EmptyWord | Refusal::LongWord) => Awaiting::Word,
                Message::Turn(Who::Other(_), _)
                | Message::Waiting(_)
                | Message::Forfeited(Who::You, _) => Awaiting::OtherPlayers,
                _ => awaiting,
            };
        }
    }

    /// Acts on an answer, and returns what to wait for next.
    fn act(&self, asked: Awaiting, answer: String) -> Result<Awaiting, Stop> {
        let guess = match (asked, answer.trim()) {
            (Awaiting::Letter, _) => Guess::Letter(answer),
            (Awaiting::Word, _) => Guess::Word(answer),
            (_, "1") => return Ok(Awaiting::Letter),
            (_, "2") => return Ok(Awaiting::Word),
            _ => {
                console::print_line(messages::INVALID_OPTION)?;
                return Ok(asked);
            }
        };
        self.inbox.send(&Request::Guess(guess));
        Ok(Awaiting::Server)
    }
}

impl Awaiting {
    /// What to do with the keyboard meanwhile.
    fn keys(self) -> Keys<'static> {
        match self {
            Awaiting::Server => Keys::Later,
            Awaiting::OtherPlayers => Keys::OutOfTurn,
            Awaiting::Choice => Keys::Answer(messages::ASK_MOVE),
            Awaiting::Letter => Keys::Answer(messages::ASK_LETTER),
            Awaiting::Word => Keys::FinalAnswer(messages::ASK_WORD),
        }
    }
}
