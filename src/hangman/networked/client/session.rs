//! The client's session with the server: it logs in, chooses a game, and plays it.

use super::extras;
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
    /// Whether to return to the menu after a game.
    pub play_again: bool,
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

/// How the player's part in a game ended.
#[derive(PartialEq)]
enum Ending {
    GameOver,
    LeftBeforeStart,
}

/// What the client is waiting for during a game.
#[derive(Clone, Copy, PartialEq)]
enum WaitingFor {
    Server,
    /// Until the seats are full, the player may leave.
    PlayersToJoin,
    /// The other players, until it is this player's turn.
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
        let mut is_resumed = login.is_resumed;
        loop {
            if !is_resumed {
                self.choose_game()?;
            }
            let ending = self.play(Screen::new(login.user.clone(), self.style, is_resumed))?;
            if ending == Ending::GameOver && !self.play_again {
                return Ok(());
            }
            is_resumed = false;
        }
    }

    // Stage 1: logging in, or creating an account.

    /// Asks for a username and a password until the player is logged in.
    fn log_in(&mut self) -> Result<LoginResult, Stop> {
        loop {
            let user = self.ask_until_accepted(messages::ASK_USERNAME, Request::User)?;
            let password = self.ask_password(messages::ASK_PASSWORD)?;
            let mut reply = self.request(Request::Pass(password.clone()))?;
            if reply == Message::Refused(Refusal::NoAccount) {
                console::print_line(messages::NO_ACCOUNT)?;
                let wants_account = self.ask_yes_or_no(messages::ASK_CREATE)?
                    && self.ask_yes_or_no(messages::ASK_SAME_DETAILS)?;
                if !wants_account || !self.confirm_password(&password)? {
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
                Message::Refused(why) => self.explain(why, &user)?,
                other => return Err(unexpected(&other)),
            }
        }
    }

    /// Asks for the password. On a terminal it is hidden as it is typed.
    fn ask_password(&mut self, question: &str) -> Result<String, Stop> {
        let _hidden = self.style.hide_typing();
        self.ask(question)
    }

    /// On a terminal, asks for a new password a second time, because typing it was hidden. Returns
    /// `false` if the two differ.
    fn confirm_password(&mut self, password: &str) -> Result<bool, Stop> {
        if self.style.extras && self.ask_password(notices::ASK_PASSWORD_AGAIN)? != password {
            console::print_line(notices::PASSWORDS_DIFFER)?;
            return Ok(false);
        }
        Ok(true)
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
            if self.style.extras {
                console::print_line(notices::QUIT_OPTION)?;
            }
            let has_seat = match self.ask(messages::ASK_START_OR_JOIN)?.trim() {
                "1" => self.start_game()?,
                "2" => self.join_game()?,
                other if self.style.extras && (other == "3" || extras::is_quit(other)) => {
                    return Err(Stop::Quietly);
                }
                _ => {
                    console::print_line(messages::INVALID_OPTION)?;
                    false
                }
            };
            if has_seat {
                return Ok(());
            }
        }
    }

    /// Asks for a free name and a size. Returns `false` if the player goes back to the menu.
    fn start_game(&mut self) -> Result<bool, Stop> {
        while let Some(name) = self.ask_game_name()? {
            if self.send_answer(&name, Request::Start)? == Reply::Accepted {
                self.ask_until_accepted(messages::ASK_SIZE, Request::Size)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks which game to join, and returns whether that worked. It asks only once, because there
    /// may be no game to join at all.
    fn join_game(&mut self) -> Result<bool, Stop> {
        if self.inbox.server_has_extras {
            self.print_open_games()?;
        }
        match self.ask_game_name()? {
            Some(name) => Ok(self.send_answer(&name, Request::Join)? == Reply::Accepted),
            None => Ok(false),
        }
    }

    /// Asks for a game's name. On a terminal, an empty answer means "go back", and gives `None`.
    fn ask_game_name(&mut self) -> Result<Option<String>, Stop> {
        if self.style.extras {
            console::print_line(notices::GO_BACK_HINT)?;
        }
        let name = self.ask(messages::ASK_GAME_NAME)?;
        if self.style.extras && name.trim().is_empty() {
            return Ok(None);
        }
        Ok(Some(name))
    }

    /// Asks the server which games have free seats, and prints them.
    fn print_open_games(&mut self) -> Result<(), Stop> {
        let mut reply = vec![self.request(Request::List)?];
        while let Some(Message::OpenGame(_)) = reply.last() {
            reply.push(self.inbox.next_message()?);
        }
        console::print_lines(extras::game_list(&reply))
    }

    // Stage 3: playing.

    /// Follows the game to its end. A message may interrupt a question, which is then asked again.
    fn play(&mut self, mut screen: Screen) -> Result<Ending, Stop> {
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
                    waiting_for = match message {
                        Message::Over => return Ok(Ending::GameOver),
                        Message::BackAtMenu => return Ok(Ending::LeftBeforeStart),
                        Message::Waiting(_) if self.inbox.server_has_extras => {
                            console::print_line(notices::LEAVE_HINT)?;
                            WaitingFor::PlayersToJoin
                        }
                        _ => waiting_for.after(&message),
                    };
                }
            }
        }
    }

    /// Acts on what the player typed during a game, and returns what to wait for next.
    fn handle_answer(&self, asked: WaitingFor, answer: String) -> Result<WaitingFor, Stop> {
        let request = match (asked, answer.trim()) {
            (WaitingFor::Letter, _) => Request::Guess(Guess::Letter(answer)),
            (WaitingFor::Word, _) => Request::Guess(Guess::Word(answer)),
            (WaitingFor::PlayersToJoin, typed) if extras::is_quit(typed) => Request::Leave,
            (WaitingFor::PlayersToJoin, _) => {
                console::print_lines([notices::NOT_BEGUN, notices::LEAVE_HINT])?;
                return Ok(asked);
            }
            (_, "1") => return Ok(WaitingFor::Letter),
            (_, "2") => return Ok(WaitingFor::Word),
            _ => {
                console::print_line(messages::INVALID_OPTION)?;
                return Ok(asked);
            }
        };
        self.inbox.send(&request);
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
                self.explain(why, answer)?;
                Ok(Reply::Refused)
            }
            other => Err(unexpected(&other)),
        }
    }

    /// Sends a request, and waits for the server's reply.
    fn request(&mut self, request: Request) -> Result<Message, Stop> {
        self.inbox.send(&request);
        self.inbox.next_message()
    }

    /// Tells the player why the server refused their answer.
    fn explain(&self, why: Refusal, answer: &str) -> Result<(), Stop> {
        self.style.print_wrapped(&notices::refusal(why, answer))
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
            WaitingFor::PlayersToJoin => Keyboard::Listen,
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
