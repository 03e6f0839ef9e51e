//! The client's comforts on a terminal. This file has the questions: short cuts, hints, and ways to go
//! back. `screen.rs` adds colour and the gallows, and `reconnect.rs` survives a lost connection.

mod reconnect;
mod screen;

use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::common::text::{count_with_noun, trim_invisible};
use crate::hangman::networked::client::inbox::{Inbox, Input, Keyboard};
use crate::hangman::networked::client::interface::{Interface, WaitingFor};
use crate::hangman::networked::protocol::{ASK_FOR_EXTENSIONS, Message, Request};
use reconnect::Account;
use screen::{GameScreen, LEAVE_HINT};

const GO_BACK_HINT: &str = "(Press Enter alone to go back.)";

/// The interface for a terminal.
struct Comforts {
    style: Style,
    server_has_extensions: bool,
    account: Account,
    screen: GameScreen,
    /// The answer to the next question, if the player has already given it.
    typed_ahead: Option<String>,
    /// The names in the latest list of open games.
    listed_games: Vec<String>,
}

/// Makes the interface, and asks for the protocol's extensions. It does not wait for the reply.
pub fn new(style: Style, inbox: &Inbox) -> Box<dyn Interface> {
    inbox.send(&Request::Size(ASK_FOR_EXTENSIONS.into()));
    Box::new(Comforts {
        style,
        server_has_extensions: false,
        account: Account::new(inbox),
        screen: GameScreen::default(),
        typed_ahead: None,
        listed_games: Vec::new(),
    })
}

impl Interface for Comforts {
    fn wait(&mut self, inbox: &mut Inbox, what: WaitingFor) -> Result<Input, Stop> {
        if what != WaitingFor::Server
            && let Some(answer) = self.typed_ahead.take()
        {
            return Ok(Input::Answer(answer));
        }
        let input = match self.ask(inbox, what) {
            Err(stop) if self.account.can_reconnect(&stop, what) => {
                match self.account.reconnect(inbox, self.style, stop)? {
                    Some(message) => Input::Message(message),
                    // The name that was reserved has been freed.
                    None if what == WaitingFor::Size => Input::Back,
                    None => return self.wait(inbox, what),
                }
            }
            other => other?,
        };
        if let Input::Message(message) = &input {
            self.account.note(message);
        }
        Ok(input)
    }

    fn show(&mut self, message: &Message, mut lines: Vec<String>) -> Result<(), Stop> {
        if matches!(message, Message::Waiting(_)) && self.server_has_extensions {
            lines.push(LEAVE_HINT.into());
        }
        self.screen.show(self.style, message, &lines)
    }
}

impl Comforts {
    /// Asks a question with its hints, until the answer is one that the session should get.
    fn ask(&mut self, inbox: &mut Inbox, what: WaitingFor) -> Result<Input, Stop> {
        console::print_lines(what.menu())?;
        let mut keyboard = what.keyboard();
        match what {
            WaitingFor::StartOrJoin => console::print_line("3) Quit")?,
            WaitingFor::Move => console::print_line("(Or just type a letter.)")?,
            WaitingFor::GameToJoin if self.server_has_extensions => self.print_open_games(inbox)?,
            WaitingFor::PlayersToJoin if self.server_has_extensions => keyboard = Keyboard::Listen,
            _ => {}
        }
        if may_go_back(what) {
            console::print_line(GO_BACK_HINT)?;
        }
        loop {
            let hidden = (what == WaitingFor::Password).then(|| self.style.hide_typing());
            let input = self.next(inbox, keyboard)?;
            drop(hidden);
            let Input::Answer(answer) = input else {
                return Ok(input);
            };
            if let Some(input) = self.interpret(inbox, what, answer)? {
                return Ok(input);
            }
        }
    }

    /// What an answer means. `None` means that the question must be asked again.
    fn interpret(
        &mut self,
        inbox: &mut Inbox,
        what: WaitingFor,
        mut answer: String,
    ) -> Result<Option<Input>, Stop> {
        let typed = trim_invisible(&answer).to_lowercase();
        let is_one_letter = typed.parse().is_ok_and(char::is_alphabetic);
        match (what, typed.as_str()) {
            (WaitingFor::Username, _) => answer = self.choose_username(inbox, answer)?,
            (WaitingFor::Password, _) => self.account.password = answer.clone(),
            (WaitingFor::SameDetails, "yes" | "y") if !self.check_new_password(inbox)? => {
                return Ok(Some(Input::Back));
            }
            (WaitingFor::StartOrJoin, "3" | "q" | "quit") => return Err(Stop::Quietly),
            (WaitingFor::Size, "") => {
                // The protocol cannot give a reserved name back, but a new login frees it.
                self.account.log_in_again(inbox)?;
                return Ok(Some(Input::Back));
            }
            (_, "") if may_go_back(what) => return Ok(Some(Input::Back)),
            (WaitingFor::NewGameName, _) => answer = trim_invisible(&answer).to_string(),
            (WaitingFor::GameToJoin, _) => answer = self.game_meant(&answer),
            (WaitingFor::PlayersToJoin, "q" | "quit") => {
                inbox.send(&Request::Leave);
                return self.next(inbox, Keyboard::Unread).map(Some);
            }
            (WaitingFor::PlayersToJoin, _) => {
                console::print_lines(["The game has not begun yet.", LEAVE_HINT])?;
                return Ok(None);
            }
            (WaitingFor::Move, _) if is_one_letter => {
                self.typed_ahead = Some(typed);
                answer = "1".to_string();
            }
            (WaitingFor::Word, _) if is_one_letter && self.screen.word_length > 1 => {
                console::print_lines(["The word has more than one letter.", GO_BACK_HINT])?;
                return Ok(None);
            }
            _ => {}
        }
        Ok(Some(Input::Answer(answer)))
    }

    /// Waits for the keyboard or the server, and handles the messages that must not interrupt a question.
    fn next(&mut self, inbox: &mut Inbox, keyboard: Keyboard) -> Result<Input, Stop> {
        inbox.next(keyboard, &mut |message| {
            match message {
                Message::Extensions => self.server_has_extensions = true,
                Message::Hurry(seconds) => screen::warn_of_deadline(*seconds),
                _ => return false,
            }
            true
        })
    }

    /// Removes a name's invisible ends, unless an account has exactly that name. Only a login can
    /// tell us that, so for such a name this asks for the password too.
    fn choose_username(&mut self, inbox: &mut Inbox, typed: String) -> Result<String, Stop> {
        let trimmed = trim_invisible(&typed).to_string();
        self.account.user = typed;
        if !trimmed.is_empty() && trimmed != self.account.user {
            self.ask(inbox, WaitingFor::Password)?;
            self.typed_ahead = Some(self.account.password.clone());
            if self.account.exists()? {
                return Ok(self.account.user.clone());
            }
        }
        self.account.user = trimmed;
        Ok(self.account.user.clone())
    }

    /// Whether a new password may be used. It was hidden, so the player must type it a second time.
    fn check_new_password(&mut self, inbox: &mut Inbox) -> Result<bool, Stop> {
        if self.account.password.is_empty() {
            console::print_line("The password is empty, so no account was created.")?;
            return Ok(false);
        }
        let _hidden = self.style.hide_typing();
        let input = self.next(inbox, Keyboard::Ask("Type the password again: "))?;
        let is_same = matches!(input, Input::Answer(again) if again == self.account.password);
        if !is_same {
            console::print_line("The two passwords are not the same, so no account was created.")?;
        }
        Ok(is_same)
    }

    /// Asks the server which games have free seats, and prints them with numbers.
    fn print_open_games(&mut self, inbox: &mut Inbox) -> Result<(), Stop> {
        inbox.send(&Request::List);
        self.listed_games.clear();
        let mut lines = vec!["Games with free seats:".to_string()];
        while let Input::Message(message) = self.next(inbox, Keyboard::Unread)? {
            match message {
                Message::OpenGame(game) => {
                    let seats = count_with_noun(game.free_seats as u64, "free seat");
                    let (number, name, host) = (lines.len(), &game.name, &game.host);
                    lines.push(format!("  {number}) {name}  (host {host}, {seats})"));
                    self.listed_games.push(game.name);
                }
                Message::EndOfList(others) if others > 0 => {
                    lines.push(format!(
                        "  ...and {others} more, which you can also join by name."
                    ));
                    break;
                }
                _ => break,
            }
        }
        if self.listed_games.is_empty() {
            return console::print_lines(["", "No game has a free seat just now."]);
        }
        console::print_line("")?;
        console::print_lines(lines)
    }

    /// The game that an answer names: a listed game with that name, or else the one with that number.
    fn game_meant(&self, answer: &str) -> String {
        let (games, typed) = (&self.listed_games, trim_invisible(answer));
        let exact = games.iter().find(|name| *name == answer);
        let is_similar =
            |name: &&String| trim_invisible(name).to_lowercase() == typed.to_lowercase();
        let numbered = match typed.parse::<usize>() {
            Ok(number @ 1..) => games.get(number - 1),
            _ => None,
        };
        let game = exact.or(games.iter().find(is_similar)).or(numbered);
        game.map_or(typed, String::as_str).to_string()
    }
}

/// Whether Enter alone goes back from a question.
fn may_go_back(what: WaitingFor) -> bool {
    use WaitingFor::{GameToJoin, Letter, NewGameName, Size, Word};
    matches!(what, NewGameName | Size | GameToJoin | Letter | Word)
}
