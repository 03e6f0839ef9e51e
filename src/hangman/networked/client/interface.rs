//! The client's questions, and how it asks them. The session decides what to ask next.

use super::inbox::{Inbox, Input, Keyboard};
use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::hangman::networked::messages;
use crate::hangman::networked::protocol::Message;

/// What the client is waiting for. Most are the answer to a question.
#[derive(Clone, Copy, PartialEq)]
pub enum WaitingFor {
    Username,
    Password,
    CreateAccount,
    SameDetails,
    StartOrJoin,
    NewGameName,
    Size,
    GameToJoin,
    /// The choice between guessing a letter and guessing the word.
    Move,
    Letter,
    Word,
    /// The reply to a request.
    Server,
    /// Until the seats are full.
    PlayersToJoin,
    /// Until it is this player's turn.
    OtherPlayers,
}

/// How the session talks to its player.
pub trait Interface {
    /// Asks the question, if there is one. Then waits for the answer, or for a message.
    fn wait(&mut self, inbox: &mut Inbox, what: WaitingFor) -> Result<Input, Stop>;

    /// Shows the lines that describe a message.
    fn show(&mut self, message: &Message, lines: Vec<String>) -> Result<(), Stop>;
}

/// The assignment's interface: its text, and nothing else.
pub struct Plain(pub Style);

impl Interface for Plain {
    fn wait(&mut self, inbox: &mut Inbox, what: WaitingFor) -> Result<Input, Stop> {
        // Typing stays hidden until this variable is dropped, at the end of the function.
        let _hidden = (what == WaitingFor::Password).then(|| self.0.hide_typing());
        console::print_lines(what.menu())?;
        inbox.next(what.keyboard(), &mut |_| false)
    }

    fn show(&mut self, _message: &Message, lines: Vec<String>) -> Result<(), Stop> {
        console::print_lines(lines)
    }
}

impl WaitingFor {
    /// The lines that come before the question.
    pub fn menu(self) -> Vec<&'static str> {
        match self {
            WaitingFor::StartOrJoin => [&[""], &messages::GAME_MENU[..]].concat(),
            WaitingFor::Move => messages::MOVE_MENU.to_vec(),
            _ => Vec::new(),
        }
    }

    /// What to do with the keyboard in the meantime.
    pub fn keyboard(self) -> Keyboard<'static> {
        match self {
            WaitingFor::Username => Keyboard::Ask(messages::ASK_USERNAME),
            WaitingFor::Password => Keyboard::Ask(messages::ASK_PASSWORD),
            WaitingFor::CreateAccount => Keyboard::Ask(messages::ASK_CREATE),
            WaitingFor::SameDetails => Keyboard::Ask(messages::ASK_SAME_DETAILS),
            WaitingFor::StartOrJoin => Keyboard::Ask(messages::ASK_START_OR_JOIN),
            WaitingFor::NewGameName | WaitingFor::GameToJoin => {
                Keyboard::Ask(messages::ASK_GAME_NAME)
            }
            WaitingFor::Size => Keyboard::Ask(messages::ASK_SIZE),
            WaitingFor::Move => Keyboard::Ask(messages::ASK_MOVE),
            WaitingFor::Letter => Keyboard::Ask(messages::ASK_LETTER),
            WaitingFor::Word => Keyboard::AskWithoutInterrupting(messages::ASK_WORD),
            WaitingFor::Server => Keyboard::Unread,
            WaitingFor::PlayersToJoin | WaitingFor::OtherPlayers => Keyboard::OutOfTurn,
        }
    }
}
