//! The client's session with the server: it logs in, chooses a game, and plays it.

use super::inbox::{Inbox, Input, Keyboard};
use super::screen::Screen;
use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::hangman::networked::game::Guess;
use crate::hangman::networked::protocol::{Message, Request, Who};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::networked::{messages, notices};

/// A connected client.
pub struct Session {
    pub inbox: Inbox,
    pub style: Style,
}

/// A successful login.
struct LoginResult {
    user: String,
    /// Whether the player is back in a game that they had not finished.
    is_resumed: bool,
}

/// What the server said to an answer.
#[derive(PartialEq)]
enum Reply {
    Accepted,
    /// The player has been told why.
    Refused,
}

/// What the client is waiting for during a game.
#[derive(Clone, Copy, PartialEq)]
enum WaitingFor {
    Server,
    OtherPlayers,
    /// The player's choice between guessing a letter and guessing the word.
    Choice,
    Letter,
    Word,
}

impl Session {
    /// The stages in order.
    pub fn run(&mut self) -> Result<(), Stop> {
        let login = self.log_in()?;
        if !login.is_resumed {
            self.choose_game()?;
        }
        self.play(Screen::new(login.user, self.style, login.is_resumed))
    }

    // Stage 1: logging in, or creating an account.

    /// Asks for a username and a password until the player is logged in.
    fn log_in(&mut self) -> Result<LoginResult, Stop> {
        loop {
            let user = self.ask_until_accepted(messages::ASK_USERNAME, Request::User)?;
            let password = self.ask_password()?;
            let mut reply = self.request(Request::Pass(password))?;
            if reply == Message::Refused(Refusal::NoAccount) {
                console::print_line(messages::NO_ACCOUNT)?;
                let wants_account = self.ask_yes_or_no(messages::ASK_CREATE)?
                    && self.ask_yes_or_no(messages::ASK_SAME_DETAILS)?;
                if !wants_account {
                    continue;
                }
                reply = self.request(Request::Create)?;
            }
            match reply {
                Message::Welcome(record) | Message::Resumed(record) => {
                    console::print_lines(["", &messages::logged_in(&user), ""])?;
                    console::print_lines(messages::record(&user, record))?;
                    let is_resumed = matches!(reply, Message::Resumed(_));
                    return Ok(LoginResult { user, is_resumed });
                }
                Message::Refused(why) => console::print_line(notices::refusal(why, &user))?,
                other => return Err(unexpected(&other)),
            }
        }
    }

    /// Asks for the password. On a terminal it is hidden as it is typed.
    fn ask_password(&mut self) -> Result<String, Stop> {
        let _hidden = self.style.hide_typing();
        self.ask(messages::ASK_PASSWORD)
    }

    /// Asks a question until the answer is yes or no.
    fn ask_yes_or_no(&mut self, question: &str) -> Result<bool, Stop> {
        loop {
            match self.ask(question)?.trim().to_lowercase().as_str() {
                "yes" | "y" => return Ok(true),
                "no" | "n" => return Ok(false),
                _ => console::print_line(notices::YES_OR_NO)?,
            }
        }
    }

    // Stage 2: starting a game, or joining one.

    /// Shows the menu until the player has a seat.
    fn choose_game(&mut self) -> Result<(), Stop> {
        loop {
            console::print_line("")?;
            console::print_lines(messages::GAME_MENU)?;
            match self.ask(messages::ASK_START_OR_JOIN)?.trim() {
                "1" => {
                    self.ask_until_accepted(messages::ASK_GAME_NAME, Request::Start)?;
                    self.ask_until_accepted(messages::ASK_SIZE, Request::Size)?;
                    return Ok(());
                }
                "2" => {
                    // A refusal returns to the menu, because there may be no game to join at all.
                    let name = self.ask(messages::ASK_GAME_NAME)?;
                    if self.send_answer(&name, Request::Join)? == Reply::Accepted {
                        return Ok(());
                    }
                }
                _ => console::print_line(messages::INVALID_OPTION)?,
            }
        }
    }

    // Stage 3: playing.

    /// Follows the game to its end. A message may interrupt a question, which is then asked again.
    fn play(&mut self, mut screen: Screen) -> Result<(), Stop> {
        let mut waiting_for = WaitingFor::Server;
        console::print_lines(screen.opening_lines())?;
        loop {
            if waiting_for == WaitingFor::Choice {
                console::print_lines(messages::MOVE_MENU)?;
            }
            match self.inbox.next(waiting_for.keyboard())? {
                Input::Answer(answer) => waiting_for = self.handle_answer(waiting_for, answer)?,
                Input::Message(message) => {
                    let Some(lines) = screen.lines_for(&message) else {
                        return Err(unexpected(&message));
                    };
                    console::print_lines(lines)?;
                    if message == Message::Over {
                        return Ok(());
                    }
                    waiting_for = waiting_for.after(&message);
                }
            }
        }
    }

    /// Acts on what the player typed during a game, and returns what to wait for next.
    fn handle_answer(&self, asked: WaitingFor, answer: String) -> Result<WaitingFor, Stop> {
        let guess = match (asked, answer.trim()) {
            (WaitingFor::Letter, _) => Guess::Letter(answer),
            (WaitingFor::Word, _) => Guess::Word(answer),
            (_, "1") => return Ok(WaitingFor::Letter),
            (_, "2") => return Ok(WaitingFor::Word),
            _ => {
                console::print_line(messages::INVALID_OPTION)?;
                return Ok(asked);
            }
        };
        self.inbox.send(&Request::Guess(guess));
        Ok(WaitingFor::Server)
    }

    // Questions and requests outside a game.

    /// Asks a question. Outside a game, the server sends nothing unless we send a request first.
    fn ask(&mut self, question: &str) -> Result<String, Stop> {
        match self.inbox.next(Keyboard::Ask(question))? {
            Input::Answer(answer) => Ok(answer),
            Input::Message(message) => Err(unexpected(&message)),
        }
    }

    /// Asks a question until the server accepts the answer, and returns that answer.
    fn ask_until_accepted(
        &mut self,
        question: &str,
        make_request: fn(String) -> Request,
    ) -> Result<String, Stop> {
        loop {
            let answer = self.ask(question)?;
            if self.send_answer(&answer, make_request)? == Reply::Accepted {
                return Ok(answer);
            }
        }
    }

    /// Sends an answer to the server. If the server refuses it, tells the player why.
    fn send_answer(
        &mut self,
        answer: &str,
        make_request: fn(String) -> Request,
    ) -> Result<Reply, Stop> {
        match self.request(make_request(answer.to_string()))? {
            Message::Ok => Ok(Reply::Accepted),
            Message::Refused(why) => {
                console::print_line(notices::refusal(why, answer))?;
                Ok(Reply::Refused)
            }
            other => Err(unexpected(&other)),
        }
    }

    /// Sends a request, and waits for the server's reply.
    fn request(&mut self, request: Request) -> Result<Message, Stop> {
        self.inbox.send(&request);
        loop {
            if let Input::Message(reply) = self.inbox.next(Keyboard::Unread)? {
                return Ok(reply);
            }
        }
    }
}

impl WaitingFor {
    /// What to wait for after a message from the server.
    fn after(self, message: &Message) -> WaitingFor {
        match message {
            Message::Turn(Who::You, _) => WaitingFor::Choice,
            Message::Refused(Refusal::NotOneLetter | Refusal::AlreadyTried) => WaitingFor::Letter,
            Message::Refused(Refusal::EmptyWord | Refusal::LongWord) => WaitingFor::Word,
            Message::Turn(Who::Other(_), _)
            | Message::Waiting(_)
            | Message::Forfeited(Who::You, _) => WaitingFor::OtherPlayers,
            _ => self,
        }
    }

    /// What to do with the keyboard in the meantime.
    fn keyboard(self) -> Keyboard<'static> {
        match self {
            WaitingFor::Server => Keyboard::Unread,
            WaitingFor::OtherPlayers => Keyboard::OutOfTurn,
            WaitingFor::Choice => Keyboard::Ask(messages::ASK_MOVE),
            WaitingFor::Letter => Keyboard::Ask(messages::ASK_LETTER),
            WaitingFor::Word => Keyboard::AskWithoutInterrupting(messages::ASK_WORD),
        }
    }
}

/// The error for a message that makes no sense at this stage.
fn unexpected(message: &Message) -> Stop {
    Stop::Failed(format!("the server said something unexpected: {message:?}"))
}
