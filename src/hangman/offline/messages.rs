//! Every word on the screen. The assignment prescribes only its five error messages, which come first.

use super::players::{Objection, Player};
use super::rules::{Round, Verdict};
use crate::common::text::visible;
use crate::hangman::gallows;

// The assignment's table of error messages.

pub const BAD_ADMIN_OPTION: &str = "Error! Please select a menu option from 1-2: ";
pub const NAME_IN_USE: &str = "The login name is already in use, choose another one.";
pub const BAD_ANSWER: &str = "Error! Please enter y or n: ";
pub const WRONG_LOGIN: &str = "Sorry, either your login or password is wrong!";
pub const CANNOT_OPEN: &str = "hangmanPlayers.txt could not be opened for some reasons.";

// Our own words.

pub const WELCOME: [&str; 3] = [
    "Welcome to H * N G M * N!",
    "One word, six wrong guesses, and a stick figure who is counting on you.",
    "",
];
pub const START_MENU: [&str; 4] = ["", "1) Register", "2) Log in", "3) Quit"];
pub const ADMIN_MENU: [&str; 3] = ["", "1) List all players", "2) Play hangman"];
pub const ASK_OPTION: &str = "Select an option: ";
pub const BAD_START_OPTION: &str = "Error! Please select a menu option from 1-3: ";
pub const GOODBYE: &str = "Goodbye!";

pub const PASSWORD_WARNING: &str =
    "Passwords are stored as typed and the administrator can see them, so make up a new one.";
pub const ASK_NEW_NAME: &str = "New login name (Enter to go back): ";
pub const ASK_NAME: &str = "Login name (Enter to go back): ";
pub const ASK_PASSWORD: &str = "Password: ";
pub const ASK_PASSWORD_AGAIN: &str = "Password again: ";
pub const PASSWORDS_DIFFER: &str = "The two passwords do not match. Please start again.";

pub const ASK_GUESS: &str = "Guess a letter: ";
pub const ASK_ANOTHER: &str = "Guess another word? (y/n): ";
pub const SAVED: &str = "Saved.";
pub const NOT_SAVED: &str = "The players file could not be written. The game will try again.";

/// The size of the array, before `admin` is added to it.
pub fn records_read(count: usize) -> String {
    format!(
        "{} read from the file.",
        plural(count as u64, "player record")
    )
}

/// Why a name or password cannot be registered.
pub fn objection(objection: Objection) -> &'static str {
    match objection {
        Objection::NameInUse => NAME_IN_USE,
        Objection::Empty => "A password cannot be empty.",
        Objection::TooLong => "A name or password can be at most 255 characters long.",
        Objection::ControlCharacter => "A name or password cannot hold tabs or other control keys.",
    }
}

/// A player has registered or logged in.
pub fn greeting(player: &Player) -> String {
    format!("Hello, {}! {}", player.name, score(player))
}

/// A player's count.
pub fn score(player: &Player) -> String {
    format!(
        "You have guessed {} so far.",
        plural(player.words_guessed, "word")
    )
}

/// The administrator's table of players.
pub fn listing(players: &[Player]) -> impl Iterator<Item = String> {
    let row = |name: &str, password: &str, count: &str| {
        format!("{:<20}  {:<20}  {count}", visible(name), visible(password))
    };
    let heading = [
        String::new(),
        row("Login name", "Password", "Words guessed"),
    ];
    let details = move |p: &Player| row(&p.name, &p.password, &p.words_guessed.to_string());
    heading.into_iter().chain(players.iter().map(details))
}

/// The gallows, the word so far, the letters tried and the wrong guesses left.
pub fn board(round: &Round) -> Vec<String> {
    let tried: Vec<_> = round.tried().iter().map(char::to_string).collect();
    let mut lines = vec![String::new()];
    lines.extend(gallows::draw(round.wrong_guesses_left()));
    lines.push(format!("Word: {}", round.masked()));
    if !tried.is_empty() {
        lines.push(format!("Letters tried: {}", tried.join(" ")));
    }
    lines.push(format!(
        "Wrong guesses left: {}",
        round.wrong_guesses_left()
    ));
    lines
}

/// What became of a guess.
pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Hit(letter) => format!("Yes, '{letter}' is in the word."),
        Verdict::Miss(letter) => format!("No, '{letter}' is not in the word."),
        Verdict::Repeat(letter) => format!("You have already guessed '{letter}'."),
        Verdict::NotALetter(other) => format!("'{other}' is not a letter."),
        Verdict::Blank => "Please type a letter.".to_string(),
    }
}

/// The end of a round, with the word.
pub fn ending(round: &Round) -> String {
    if round.is_won() {
        format!("Well done! The word is \"{}\".", round.word())
    } else {
        format!("Out of guesses! The word was \"{}\".", round.word())
    }
}

/// A count and its noun: "1 word", "2 words".
fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
