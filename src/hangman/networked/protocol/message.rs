//! What the server sends. Control characters in a field are escaped, as `\t` or `\n`. So a player's
//! text cannot add a field or a line, and any client can print it safely.

use std::fmt::Display;

use crate::common::text::visible;
use crate::hangman::networked::game::{Board, Forfeit};
use crate::hangman::networked::player::Record;
use crate::hangman::networked::refusal::Refusal;

/// Room for most lines. Growing a string is slow when a thousand threads share the allocator.
const USUAL_LINE_BYTES: usize = 64;

/// The player that a message is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    You,
    Other(String),
}

/// A game that has free seats.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenGame {
    pub name: String,
    pub host: String,
    pub free_seats: usize,
}

/// One line from the server.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// The request was accepted.
    Ok,
    /// The request was refused.
    Refused(Refusal),
    /// You are logged in, at the menu.
    Welcome(Record),
    /// You are logged in, and back in your seat.
    Resumed(Record),
    /// Another player has a seat.
    Joined(String, Record),
    /// Another player gave up their seat before the game began.
    Left(String),
    /// This many more players are needed.
    Waiting(usize),
    /// The game begins.
    Started,
    /// Someone must move, on this board.
    Turn(Who, Board),
    /// A letter is in the word.
    Hit(Who, char),
    /// A letter is not in the word.
    Miss(Who, char),
    /// That miss was the last one allowed.
    Hanged,
    /// A guess at the word won.
    RightWord(Who, String),
    /// A guess at the word put its player out.
    WrongWord(Who, String),
    /// A player ran out of time, and is out.
    Forfeited(Who, Forfeit),
    /// The secret word, for a player who has lost.
    Reveal(String),
    /// Another player's seat is held for this many seconds.
    Dropped(String, u64),
    /// Another player is back.
    Returned(String),
    /// A result is waiting for the account store to come back.
    Unsaved,
    /// The final records cannot be read.
    NoRecords,
    /// A player's final record.
    Record(Who, Record),
    /// The game is over, and you are at the menu again.
    Over,
    /// Are you still there?
    Ping,
    /// The server is ending the connection, for this reason.
    Bye(String),

    // The extensions. A client gets these only if it has asked for them.
    /// This server has the extensions.
    Extensions,
    /// One line of the reply to `LIST`.
    OpenGame(OpenGame),
    /// The end of that reply. This many more games were left out.
    EndOfList(usize),
    /// You have given up your seat, and are at the menu again.
    BackAtMenu,
    /// You must move within this many seconds.
    Hurry(u64),
}

/// Each refusal, and its name on the wire.
const REFUSALS: &[(Refusal, &str)] = &[
    (Refusal::BadUsername, "bad-username"),
    (Refusal::NoAccount, "no-account"),
    (Refusal::WrongPassword, "wrong-password"),
    (Refusal::UsernameTaken, "username-taken"),
    (Refusal::GameExists, "game-exists"),
    (Refusal::GameReserved, "game-reserved"),
    (Refusal::BadSize, "bad-size"),
    (Refusal::NoGame, "no-game"),
    (Refusal::GameFull, "game-full"),
    (Refusal::NotYourTurn, "not-your-turn"),
    (Refusal::NotOneLetter, "not-one-letter"),
    (Refusal::AlreadyTried, "already-tried"),
    (Refusal::EmptyWord, "empty-word"),
    (Refusal::LongWord, "long-word"),
    (Refusal::StoreDown, "store-down"),
    (Refusal::OutOfOrder, "out-of-order"),
];

impl Message {
    /// Writes the message as a line, with its ending.
    pub fn encode(&self) -> String {
        match self {
            Message::Ok => line("OK", &[]),
            Message::Refused(why) => line("REFUSED", &[&refusal_name(*why)]),
            Message::Welcome(r) => line("WELCOME", &[&r.wins, &r.losses]),
            Message::Resumed(r) => line("RESUMED", &[&r.wins, &r.losses]),
            Message::Joined(name, r) => line("JOINED", &[name, &r.wins, &r.losses]),
            Message::Left(name) => line("LEFT", &[name]),
            Message::Waiting(missing) => line("WAITING", &[missing]),
            Message::Started => line("STARTED", &[]),
            Message::Turn(who, b) => {
                line("TURN", &[&who.encode(), &b.shown, &b.tried, &b.remaining])
            }
            Message::Hit(who, letter) => line("HIT", &[&who.encode(), letter]),
            Message::Miss(who, letter) => line("MISS", &[&who.encode(), letter]),
            Message::Hanged => line("HANGED", &[]),
            Message::RightWord(who, guess) => line("RIGHT", &[&who.encode(), guess]),
            Message::WrongWord(who, guess) => line("WRONG", &[&who.encode(), guess]),
            Message::Forfeited(who, Forfeit::NoMove) => line("NO-MOVE", &[&who.encode()]),
            Message::Forfeited(who, Forfeit::NoReturn) => line("NO-RETURN", &[&who.encode()]),
            Message::Reveal(word) => line("REVEAL", &[word]),
            Message::Dropped(name, seconds) => line("DROPPED", &[name, seconds]),
            Message::Returned(name) => line("RETURNED", &[name]),
            Message::Unsaved => line("UNSAVED", &[]),
            Message::NoRecords => line("NO-RECORDS", &[]),
            Message::Record(who, r) => line("RECORD", &[&who.encode(), &r.wins, &r.losses]),
            Message::Over => line("OVER", &[]),
            Message::Ping => line("PING", &[]),
            Message::Bye(reason) => line("BYE", &[reason]),
            Message::Extensions => line("EXTRAS", &[]),
            Message::OpenGame(game) => line("GAME", &[&game.name, &game.host, &game.free_seats]),
            Message::EndOfList(others) => line("LISTED", &[others]),
            Message::BackAtMenu => line("MENU", &[]),
            Message::Hurry(seconds) => line("HURRY", &[seconds]),
        }
    }

    /// Reads a line, without its ending. Returns `None` if it is not a message.
    pub fn decode(line: &str) -> Option<Message> {
        let fields: Vec<_> = line.split('\t').collect();
        let message = match fields[..] {
            ["OK"] => Message::Ok,
            ["REFUSED", why] => Message::Refused(refusal_named(why)?),
            ["WELCOME", wins, losses] => Message::Welcome(record(wins, losses)?),
            ["RESUMED", wins, losses] => Message::Resumed(record(wins, losses)?),
            ["JOINED", name, wins, losses] => Message::Joined(name.into(), record(wins, losses)?),
            ["LEFT", name] => Message::Left(name.into()),
            ["WAITING", missing] => Message::Waiting(missing.parse().ok()?),
            ["STARTED"] => Message::Started,
            ["TURN", who, shown, tried, remaining] => {
                let board = Board {
                    shown: shown.into(),
                    tried: tried.into(),
                    remaining: remaining.parse().ok()?,
                };
                Message::Turn(Who::decode(who)?, board)
            }
            ["HIT", who, letter] => Message::Hit(Who::decode(who)?, letter.parse().ok()?),
            ["MISS", who, letter] => Message::Miss(Who::decode(who)?, letter.parse().ok()?),
            ["HANGED"] => Message::Hanged,
            ["RIGHT", who, guess] => Message::RightWord(Who::decode(who)?, guess.into()),
            ["WRONG", who, guess] => Message::WrongWord(Who::decode(who)?, guess.into()),
            ["NO-MOVE", who] => Message::Forfeited(Who::decode(who)?, Forfeit::NoMove),
            ["NO-RETURN", who] => Message::Forfeited(Who::decode(who)?, Forfeit::NoReturn),
            ["REVEAL", word] => Message::Reveal(word.into()),
            ["DROPPED", name, seconds] => Message::Dropped(name.into(), seconds.parse().ok()?),
            ["RETURNED", name] => Message::Returned(name.into()),
            ["UNSAVED"] => Message::Unsaved,
            ["NO-RECORDS"] => Message::NoRecords,
            ["RECORD", who, wins, lost] => Message::Record(Who::decode(who)?, record(wins, lost)?),
            ["OVER"] => Message::Over,
            ["PING"] => Message::Ping,
            ["BYE", reason] => Message::Bye(reason.into()),
            ["EXTRAS"] => Message::Extensions,
            ["GAME", name, host, free_seats] => Message::OpenGame(OpenGame {
                name: name.into(),
                host: host.into(),
                free_seats: free_seats.parse().ok()?,
            }),
            ["LISTED", others] => Message::EndOfList(others.parse().ok()?),
            ["MENU"] => Message::BackAtMenu,
            ["HURRY", seconds] => Message::Hurry(seconds.parse().ok()?),
            _ => return None,
        };
        Some(message)
    }
}

impl Who {
    /// Writes `you` or `@name`. Without the `@`, a player called "you" would be ambiguous.
    fn encode(&self) -> String {
        match self {
            Who::You => "you".to_string(),
            Who::Other(name) => format!("@{name}"),
        }
    }

    /// Reads `you` or `@name`.
    fn decode(field: &str) -> Option<Who> {
        if field == "you" {
            return Some(Who::You);
        }
        Some(Who::Other(field.strip_prefix('@')?.into()))
    }
}

/// A refusal's name on the wire.
fn refusal_name(wanted: Refusal) -> &'static str {
    let found = REFUSALS.iter().find(|(refusal, _)| *refusal == wanted);
    let (_, name) = found.expect("every refusal has a name");
    name
}

/// The refusal that has this name on the wire.
fn refusal_named(wanted: &str) -> Option<Refusal> {
    let (refusal, _) = REFUSALS.iter().find(|(_, name)| *name == wanted)?;
    Some(*refusal)
}

/// Joins a verb and its fields into a line.
fn line(verb: &str, fields: &[&dyn Display]) -> String {
    let mut line = String::with_capacity(USUAL_LINE_BYTES) + verb;
    for field in fields {
        line += "\t";
        line += &visible(&field.to_string());
    }
    line + "\n"
}

/// Reads the two fields of a record.
fn record(wins: &str, losses: &str) -> Option<Record> {
    Some(Record {
        wins: wins.parse().ok()?,
        losses: losses.parse().ok()?,
    })
}
