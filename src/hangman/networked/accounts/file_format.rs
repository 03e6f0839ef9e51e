//! The lines of the accounts file. Fields are separated by tabs. In a name, `%` and control characters
//! are percent-encoded as in a URL, so a tab becomes `%09`.

use super::{FORMAT_VERSION, GameId, GameResult, StoredHash};
use crate::common::text::is_control;
use crate::hangman::networked::player::{Outcome, Username};

/// The first line is this and the format's version.
const TITLE: &str = "hangman accounts, format ";

/// A line after the first.
#[derive(Debug, PartialEq)]
pub enum Entry {
    Account(Username, StoredHash),
    Result(GameResult),
}

/// The first line, with its ending.
pub fn header() -> String {
    format!("{TITLE}{FORMAT_VERSION}\n")
}

/// Checks the first line, without its ending.
pub fn check_header(line: &str) -> Result<(), String> {
    match line.trim_start_matches('\u{feff}').strip_prefix(TITLE) {
        Some(version) if version.parse() == Ok(FORMAT_VERSION) => Ok(()),
        Some(version) if version.parse::<u32>().is_ok() => {
            Err(format!("format {version} needs a newer server"))
        }
        Some(rest) if rest.contains('\r') => {
            Err("its lines end with CR alone; save it with LF or CRLF".to_string())
        }
        _ => Err(format!(
            "this is not an accounts file, which is UTF-8 text whose first line is \
             '{TITLE}{FORMAT_VERSION}'"
        )),
    }
}

/// Says why a line is not an entry, and what to do.
pub fn explain_bad_line(line: &[u8]) -> String {
    let advice = match str::from_utf8(line) {
        Err(_) => "save the file as UTF-8",
        Ok(text) if !text.contains('\t') => "put tabs between its fields, or delete it",
        Ok(_) => "mend it or delete it",
    };
    format!("this line cannot be read; {advice}")
}

impl Entry {
    /// Writes the entry as a line, with its ending.
    pub fn encode(&self) -> String {
        match self {
            Entry::Account(user, hash) => format!("account\t{}\t{hash}\n", escape(user)),
            Entry::Result(result) => {
                let outcome = match result.outcome {
                    Outcome::Win => "win",
                    Outcome::Loss => "loss",
                };
                let (user, game) = (escape(&result.player), result.game.0);
                format!("result\t{user}\t{game}\t{outcome}\n")
            }
        }
    }

    /// Reads a line, without its ending. A line that was only half written always gives `None`.
    pub fn decode(line: &str) -> Option<Entry> {
        let fields: Vec<_> = line.split('\t').collect();
        match fields[..] {
            ["account", user, hash] => {
                Some(Entry::Account(unescape(user)?, StoredHash::parse(hash)?))
            }
            ["result", user, game, outcome] => Some(Entry::Result(GameResult {
                game: GameId(game.parse().ok()?),
                player: unescape(user)?,
                outcome: match outcome {
                    "win" => Outcome::Win,
                    "loss" => Outcome::Loss,
                    _ => return None,
                },
            })),
            _ => None,
        }
    }
}

/// Makes a name safe for one field of one line.
fn escape(user: &Username) -> String {
    let mut field = String::new();
    for c in user.as_str().chars() {
        if c == '%' || is_control(c) {
            field.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        } else {
            field.push(c);
        }
    }
    field
}

/// Undoes [`escape`].
fn unescape(field: &str) -> Option<Username> {
    let mut parts = field.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (hex, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(hex, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Username::new(str::from_utf8(&bytes).ok()?)
}
