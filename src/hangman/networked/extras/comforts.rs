//! What the client adds on a terminal, beyond the assignment's text: a gallows, hints, the list of
//! open games, and ways to go back or to quit.

use std::io::{self, Write};

use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::common::text::count_with_noun;
use crate::hangman::gallows;
use crate::hangman::networked::client::inbox::{Inbox, Input, Keyboard};
use crate::hangman::networked::client::interface::{Interface, WaitingFor};
use crate::hangman::networked::game::MISSES_ALLOWED;
use crate::hangman::networked::notices;
use crate::hangman::networked::protocol::{ASK_FOR_EXTENSIONS, Message, Request, Who};

const ASK_PASSWORD_AGAIN: &str = "Type the password again: ";
const PASSWORDS_DIFFER: &str = "The two passwords are not the same, so no account was created.";
const QUIT_OPTION: &str = "3) Quit";
const GO_BACK_HINT: &str = "(Press Enter alone to go back.)";
const OPEN_GAMES: &str = "Games with free seats:";
const NO_OPEN_GAMES: &str = "No game has a free seat just now.";
const LEAVE_HINT: &str = "(Type q and press Enter to go back to the menu.)";
const NOT_BEGUN: &str = "The game has not begun yet.";
const GUESS_THE_WORD: &str = "Every letter is showing. To win, choose 2 and type the word.";

/// The interface for a terminal.
struct Comforts {
    style: Style,
    server_has_extensions: bool,
    /// What the player typed last as their password.
    password: String,
}

/// Makes the interface, and asks for the protocol's extensions. It does not wait for the reply.
pub fn new(style: Style, inbox: &Inbox) -> Box<dyn Interface> {
    inbox.send(&Request::Size(ASK_FOR_EXTENSIONS.into()));
    Box::new(Comforts {
        style,
        server_has_extensions: false,
        password: String::new(),
    })
}

impl Interface for Comforts {
    fn wait(&mut self, inbox: &mut Inbox, what: WaitingFor) -> Result<Input, Stop> {
        if what == WaitingFor::PlayersToJoin && self.server_has_extensions {
            return self.wait_or_leave(inbox);
        }
        console::print_lines(what.menu())?;
        if what == WaitingFor::GameToJoin && self.server_has_extensions {
            self.print_open_games(inbox)?;
        }
        let may_go_back = matches!(what, WaitingFor::NewGameName | WaitingFor::GameToJoin);
        if may_go_back {
            console::print_line(GO_BACK_HINT)?;
        } else if what == WaitingFor::StartOrJoin {
            console::print_line(QUIT_OPTION)?;
        }
        let hidden = (what == WaitingFor::Password).then(|| self.style.hide_typing());
        let input = self.next(inbox, what.keyboard())?;
        drop(hidden);
        let Input::Answer(answer) = &input else {
            return Ok(input);
        };
        let typed = answer.trim().to_lowercase();
        match (what, typed.as_str()) {
            (WaitingFor::Password, _) => self.password = answer.clone(),
            (WaitingFor::SameDetails, "yes" | "y") if !self.confirm_password(inbox)? => {
                return Ok(Input::Back);
            }
            (WaitingFor::StartOrJoin, "3" | "q" | "quit") => return Err(Stop::Quietly),
            (_, "") if may_go_back => return Ok(Input::Back),
            _ => {}
        }
        Ok(input)
    }

    fn show(&mut self, message: &Message, mut lines: Vec<String>) -> Result<(), Stop> {
        match message {
            Message::Turn(who, board) => {
                self.print_gallows(board.remaining)?;
                let tried = notices::letters_tried(&board.tried);
                if !board.tried.is_empty() && !lines.contains(&tried) {
                    // The first two lines are an empty one and the word.
                    lines.insert(2, tried);
                }
                if *who == Who::You && !board.shown.contains('_') {
                    lines.push(GUESS_THE_WORD.into());
                }
            }
            Message::Hanged => self.print_gallows(0)?,
            Message::Waiting(_) if self.server_has_extensions => lines.push(LEAVE_HINT.into()),
            _ => {}
        }
        console::print_lines(lines.iter().flat_map(|line| self.style.wrapped(line)))
    }
}

impl Comforts {
    /// Waits for the keyboard or the server, and handles the messages that must not interrupt a question.
    fn next(&mut self, inbox: &mut Inbox, keyboard: Keyboard) -> Result<Input, Stop> {
        inbox.next(keyboard, &mut |message| {
            match message {
                Message::Extensions => self.server_has_extensions = true,
                Message::Hurry(seconds) => print_above_cursor(&hurry(*seconds)),
                _ => return false,
            }
            true
        })
    }

    /// Asks for a new password a second time, because typing it was hidden. Returns whether it is the same.
    fn confirm_password(&mut self, inbox: &mut Inbox) -> Result<bool, Stop> {
        let _hidden = self.style.hide_typing();
        let input = self.next(inbox, Keyboard::Ask(ASK_PASSWORD_AGAIN))?;
        let is_same = matches!(input, Input::Answer(again) if again == self.password);
        if !is_same {
            console::print_line(PASSWORDS_DIFFER)?;
        }
        Ok(is_same)
    }

    /// Asks the server which games have free seats, and prints them.
    fn print_open_games(&mut self, inbox: &mut Inbox) -> Result<(), Stop> {
        inbox.send(&Request::List);
        let mut lines = Vec::new();
        while let Input::Message(message) = self.next(inbox, Keyboard::Unread)? {
            match message {
                Message::OpenGame(game) => {
                    let seats = count_with_noun(game.free_seats as u64, "free seat");
                    lines.push(format!("  {}  (host {}, {seats})", game.name, game.host));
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
        console::print_lines([
            "",
            if lines.is_empty() {
                NO_OPEN_GAMES
            } else {
                OPEN_GAMES
            },
        ])?;
        console::print_lines(lines)
    }

    /// Waits for a message before the game begins. Meanwhile, the player may ask to leave.
    fn wait_or_leave(&mut self, inbox: &mut Inbox) -> Result<Input, Stop> {
        loop {
            let input = self.next(inbox, Keyboard::Listen)?;
            let Input::Answer(typed) = input else {
                return Ok(input);
            };
            if let "q" | "quit" = typed.trim().to_lowercase().as_str() {
                inbox.send(&Request::Leave);
                return self.next(inbox, Keyboard::Unread);
            }
            console::print_lines([NOT_BEGUN, LEAVE_HINT])?;
        }
    }

    /// Prints the gallows after an empty line, if the style allows pictures.
    fn print_gallows(&self, remaining: usize) -> Result<(), Stop> {
        if self.style.pictures {
            console::print_line("")?;
            console::print_lines(gallows::draw(remaining, MISSES_ALLOWED))?;
        }
        Ok(())
    }
}

/// The time for a move is nearly over.
fn hurry(seconds: u64) -> String {
    let time = count_with_noun(seconds, "second");
    format!("The others are waiting. Move within {time}, or you lose.")
}

/// Rings the bell, and prints a line above the one that the player is typing on. What they have
/// typed stays as it is, with the cursor at its end.
pub fn print_above_cursor(line: &str) {
    /// Moves down and up again. On the bottom row this scrolls the screen, which makes room.
    const MAKE_ROOM: &str = "\x1bD\x1b[A";
    const SAVE_CURSOR: &str = "\x1b7";
    /// Pushes the cursor's row down, and moves to the start of the empty row that takes its place.
    const INSERT_ROW: &str = "\x1b[L\r";
    const RESTORE_CURSOR_ONE_ROW_LOWER: &str = "\x1b8\x1b[B";
    const BELL: &str = "\x07";
    let mut out = io::stdout().lock();
    // If the output is closed, the next ordinary line will find that out.
    let _ = write!(
        out,
        "{MAKE_ROOM}{SAVE_CURSOR}{INSERT_ROW}{line}{RESTORE_CURSOR_ONE_ROW_LOWER}{BELL}"
    );
    let _ = out.flush();
}
