//! What a client sends. Most requests are a verb, a tab, and then text exactly as the player typed it.
//! The text needs no quoting: it comes last, and a typed line never holds a line feed.

use crate::hangman::networked::game::Guess;

/// One line from a client.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Names the account to log in to.
    User(String),
    /// Logs in to the account just named.
    Pass(String),
    /// Creates an account from the username and password just given.
    Create,
    /// Reserves a game name.
    Start(String),
    /// Opens the reserved game for this many players.
    Size(String),
    /// Takes a seat in a game.
    Join(String),
    /// Asks which games have free seats.
    List,
    /// Gives up a seat before the game begins.
    Leave,
    /// Makes a move.
    Guess(Guess),
    /// Answers a `PING`.
    Pong,
}

impl Request {
    /// Writes the request as a line, with its ending.
    pub fn encode(&self) -> String {
        match self {
            Request::User(name) => format!("USER\t{name}\n"),
            Request::Pass(password) => format!("PASS\t{password}\n"),
            Request::Create => "CREATE\n".to_string(),
            Request::Start(game) => format!("START\t{game}\n"),
            Request::Size(size) => format!("SIZE\t{size}\n"),
            Request::Join(game) => format!("JOIN\t{game}\n"),
            Request::Guess(Guess::Letter(letter)) => format!("LETTER\t{letter}\n"),
            Request::Guess(Guess::Word(word)) => format!("WORD\t{word}\n"),
            Request::List => "LIST\n".to_string(),
            Request::Leave => "LEAVE\n".to_string(),
            Request::Pong => "PONG\n".to_string(),
        }
    }

    /// Reads a line, without its ending. Returns `None` if it is not a request.
    pub fn decode(line: &str) -> Option<Request> {
        let request = match line.split_once('\t') {
            Some(("USER", name)) => Request::User(name.into()),
            Some(("PASS", password)) => Request::Pass(password.into()),
            None if line == "CREATE" => Request::Create,
            Some(("START", game)) => Request::Start(game.into()),
            Some(("SIZE", size)) => Request::Size(size.into()),
            Some(("JOIN", game)) => Request::Join(game.into()),
            Some(("LETTER", letter)) => Request::Guess(Guess::Letter(letter.into())),
            Some(("WORD", word)) => Request::Guess(Guess::Word(word.into())),
            None if line == "LIST" => Request::List,
            None if line == "LEAVE" => Request::Leave,
            None if line == "PONG" => Request::Pong,
            _ => return None,
        };
        Some(request)
    }
}
