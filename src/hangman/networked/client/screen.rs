//! What a player sees for each message of a game. The assignment's sentences come from `messages.rs`.
//! Ours, for all that it leaves open, are here. On a terminal there are also a gallows, colour and a bell.

use super::Place;
use crate::common::console::{self, Style};
use crate::common::stop::Stop;
use crate::common::text::count_with_noun;
use crate::hangman::colour::{self, Colour};
use crate::hangman::gallows;
use crate::hangman::letters::capital;
use crate::hangman::networked::game::{Board, Forfeit, MISSES_ALLOWED};
use crate::hangman::networked::messages;
use crate::hangman::networked::player::Record;
use crate::hangman::networked::protocol::{Message, Who};
use crate::hangman::networked::refusal::Refusal;

pub const YES_OR_NO: &str = "Please answer yes or no.";
pub const NOT_YOUR_TURN: &str = "It is not your turn.";
pub const LEAVE_HINT: &str = "(Type q and press Enter to go back to the menu.)";
const OTHER_ALPHABET: &str = "That is from another alphabet. Check your keyboard's language.";
const UNSAVED: &str =
    "The database is unavailable. The server will store the result as soon as it is back.";
const UNWRITTEN: &str = "The database is unavailable, and the server cannot write to its disk. It will \
    keep trying, but the result is lost if the server stops.";
const NO_RECORDS: &str = "The database is unavailable, so the records cannot be shown.";
const BELL: &str = "\x07";

/// One player's view of a game.
pub struct Screen {
    style: Style,
    me: String,
    /// What the player guessed last, which a refusal is about.
    pub last_guess: String,
    pub word_length: usize,
    /// Whether the next board is the first of the game.
    just_started: bool,
    /// Whether the player has come back, and has not seen which letters were tried.
    catching_up: bool,
    has_other_players: bool,
    /// Whether the player has waited for someone else since their last turn, and so may be looking away.
    has_waited: bool,
}

impl Screen {
    /// Prepares to show a game. If the player has come back to it, this says so.
    pub fn start(style: Style, me: &str, place: Place) -> Result<Screen, Stop> {
        if place == Place::ResumedGame {
            console::print_lines(["", "You are back in your game."])?;
        } else if place == Place::DecidedGame {
            console::print_lines(["", "This is how your game ended for you:"])?;
        }
        Ok(Screen {
            style,
            me: me.to_string(),
            last_guess: String::new(),
            word_length: 0,
            just_started: false,
            catching_up: place != Place::NewGame,
            has_other_players: false,
            has_waited: false,
        })
    }

    /// Shows a message. Returns `false` for one that does not belong in a game.
    pub fn show(&mut self, message: &Message) -> Result<bool, Stop> {
        match message {
            Message::Joined(name, record) => {
                (self.has_other_players, self.has_waited) = (true, true);
                self.paragraph(&messages::in_the_game(name))?;
                self.show_record(name, *record)?;
            }
            Message::Left(name) => self.paragraph(&format!("User {name} has left the game."))?,
            Message::Waiting(missing) => {
                self.paragraph(&messages::waiting_for_users(*missing))?;
                if self.style.comforts {
                    console::print_line(LEAVE_HINT)?;
                }
            }
            Message::Started => {
                self.just_started = true;
                console::print_lines(["", messages::ALL_JOINED, messages::DETERMINING_WORD])?;
            }
            Message::Turn(who, board) => self.show_turn(who, board)?,
            Message::Hit(who, letter) => {
                self.show_guesser(who, |name| messages::guessed_letter(name, *letter))?;
                self.line(Colour::Good, &messages::hit(*letter))?;
            }
            Message::Miss(who, letter) => {
                self.show_guesser(who, |name| messages::guessed_letter(name, *letter))?;
                self.line(Colour::Bad, &messages::miss(*letter))?;
            }
            Message::Hanged => self.show_hanged()?,
            Message::RightWord(who, guess) => {
                self.show_guesser(who, |name| messages::guessed_word(name, guess))?;
                match who {
                    Who::You => self.line(Colour::Good, messages::YOU_WIN)?,
                    Who::Other(name) => self.line(Colour::Bad, &messages::other_wins(name))?,
                }
            }
            Message::WrongWord(who, guess) => {
                self.show_guesser(who, |name| messages::guessed_word(name, guess))?;
                self.show_out(who, messages::YOU_LOSE, "guessed the word incorrectly")?;
            }
            Message::Forfeited(who, why) => {
                let fault = match why {
                    Forfeit::NoMove => "ran out of time",
                    Forfeit::NoReturn => "did not come back in time",
                };
                console::print_line("")?;
                self.show_out(who, &format!("You {fault}. You lose!"), fault)?;
            }
            Message::Reveal(word) => self.line(Colour::Plain, &messages::the_word_was(word))?,
            Message::Dropped(name, seconds) => {
                let time = count_with_noun(*seconds, "second");
                self.paragraph(&format!(
                    "{name} has lost the connection, and has {time} to log in again."
                ))?;
            }
            Message::Returned(name) => self.paragraph(&format!("{name} is back in the game."))?,
            Message::Refused(why) => self.line(Colour::Plain, &refusal(*why, &self.last_guess))?,
            Message::Unsaved => self.paragraph(UNSAVED)?,
            Message::Unwritten => self.paragraph(UNWRITTEN)?,
            Message::NoRecords => self.paragraph(NO_RECORDS)?,
            Message::Record(Who::You, record) => self.show_record(&self.me, *record)?,
            Message::Record(Who::Other(name), record) => self.show_record(name, *record)?,
            Message::Menu => self.paragraph("You have left the game.")?,
            Message::Over => self.paragraph(messages::THANK_YOU)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Shows the board, and who is to move.
    fn show_turn(&mut self, who: &Who, board: &Board) -> Result<(), Stop> {
        self.show_gallows(board.remaining)?;
        console::print_lines(["", &messages::secret_word(&board.shown, self.just_started)])?;
        if self.style.comforts {
            let tried: Vec<char> = board.tried.chars().map(capital).collect();
            colour::print_tried(self.style, &tried, &board.shown)?;
        } else if self.catching_up && !board.tried.is_empty() {
            console::print_line(format!("Letters tried: {}", messages::spaced(&board.tried)))?;
        }
        console::print_line(messages::guesses_remaining(board.remaining))?;

        if let Who::Other(name) = who {
            self.line(Colour::OthersTurn, &messages::waiting_for_move(name))?;
        } else if self.style.comforts {
            if self.has_waited {
                console::print(BELL)?;
                self.line(Colour::YourTurn, "It is your turn.")?;
            }
            if !board.shown.contains('_') {
                console::print_line("Every letter is showing. To win, type the whole word.")?;
            }
        }
        self.word_length = board.shown.chars().count();
        self.has_waited = *who != Who::You;
        (self.just_started, self.catching_up) = (false, false);
        Ok(())
    }

    /// Says that the last incorrect guess has been used.
    fn show_hanged(&self) -> Result<(), Stop> {
        self.show_gallows(0)?;
        console::print_line("")?;
        if self.has_other_players {
            self.line(
                Colour::Bad,
                "No incorrect guesses remain, so everyone in the game loses.",
            )
        } else {
            self.line(Colour::Bad, "No incorrect guesses remain. You lose!")
        }
    }

    /// Prints an empty line. Then, if another player has guessed, prints the `sentence` that says so.
    fn show_guesser(&self, who: &Who, sentence: impl Fn(&str) -> String) -> Result<(), Stop> {
        console::print_line("")?;
        match who {
            Who::You => Ok(()),
            Who::Other(name) => self.style.print_wrapped(&sentence(name)),
        }
    }

    /// Says that a player is out. Another player's `fault` follows their name.
    fn show_out(&self, who: &Who, if_me: &str, fault: &str) -> Result<(), Stop> {
        match who {
            Who::You => self.line(Colour::Bad, if_me),
            Who::Other(name) => self.line(
                Colour::Plain,
                &format!("{name} {fault} and is out of the game."),
            ),
        }
    }

    /// On a terminal, shows the gallows after an empty line.
    fn show_gallows(&self, remaining: usize) -> Result<(), Stop> {
        if self.style.comforts {
            console::print_line("")?;
            console::print_lines(gallows::draw(remaining, MISSES_ALLOWED))?;
        }
        Ok(())
    }

    /// Shows a player's record after an empty line.
    fn show_record(&self, name: &str, record: Record) -> Result<(), Stop> {
        console::print_line("")?;
        console::print_lines(messages::record(name, record))
    }

    /// Prints a sentence after an empty line.
    fn paragraph(&self, text: &str) -> Result<(), Stop> {
        console::print_line("")?;
        self.line(Colour::Plain, text)
    }

    /// Prints a sentence. On a terminal, it is wrapped and in colour.
    fn line(&self, colour: Colour, text: &str) -> Result<(), Stop> {
        colour::print(self.style, colour, text)
    }
}

/// Explains a refusal. `subject` is what the player had typed.
pub fn refusal(why: Refusal, subject: &str) -> String {
    let is_one_letter = subject.trim().parse().is_ok_and(char::is_alphabetic);
    match why {
        Refusal::NotOneLetter if is_one_letter => OTHER_ALPHABET.into(),
        Refusal::EmptyWord if !subject.trim().is_empty() => OTHER_ALPHABET.into(),
        Refusal::NoAccount => messages::NO_ACCOUNT.into(),
        Refusal::GameExists => messages::game_exists(subject),
        Refusal::BadSize => messages::BAD_SIZE.into(),
        Refusal::NoGame => messages::no_game(subject),
        Refusal::GameFull => messages::game_full(subject),
        Refusal::GameReserved => {
            format!("{subject} is reserved: its host is still choosing how many will play.")
        }
        Refusal::BadUsername => "A username cannot be empty or longer than 255 bytes.".into(),
        Refusal::WrongPassword => "That password is incorrect.".into(),
        Refusal::UsernameTaken => "Someone else has just taken that username.".into(),
        Refusal::NotYourTurn => NOT_YOUR_TURN.into(),
        Refusal::NotOneLetter => "Please enter a single letter.".into(),
        Refusal::AlreadyTried => "That letter has already been guessed.".into(),
        Refusal::EmptyWord => "Please enter a word.".into(),
        Refusal::LongWord => "That is too long to be the secret word.".into(),
        Refusal::StoreDown => "The database is unavailable. Please try again in a moment.".into(),
        Refusal::OutOfOrder => "The server did not expect that just now.".into(),
    }
}

/// Rings the bell, and says that the time for a move is nearly over. The line appears above the one
/// that the player is typing on. What they have typed stays as it is, with the cursor at its end.
pub fn warn_of_deadline(seconds: u64) -> Result<(), Stop> {
    /// Moves down and up again. On the bottom row this scrolls the screen, which makes room.
    const MAKE_ROOM: &str = "\x1bD\x1b[A";
    const SAVE_CURSOR: &str = "\x1b7";
    /// Pushes the cursor's row down, and moves to the start of the empty row that takes its place.
    const INSERT_ROW: &str = "\x1b[L\r";
    const RESTORE_CURSOR_ONE_ROW_LOWER: &str = "\x1b8\x1b[B";
    let time = count_with_noun(seconds, "second");
    let line = format!("The others are waiting. Move within {time}, or you lose.");
    console::print(&format!(
        "{MAKE_ROOM}{SAVE_CURSOR}{INSERT_ROW}{line}{RESTORE_CURSOR_ONE_ROW_LOWER}{BELL}"
    ))
}
