//! The lines of the accounts file, and how applying them in order builds the accounts. Fields are
//! separated by tabs. In a name, `%` and control characters are percent-encoded as in a URL, so a tab becomes `%09`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{FORMAT_VERSION, StoreError, StoredHash};
use crate::common::text::{is_control, visible};
use crate::hangman::networked::player::{GameId, GameResult, Outcome, Record, Username};

/// The first line is this and the format's version.
const TITLE: &str = "hangman accounts, format ";

/// A line after the first.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Account(Username, StoredHash),
    Result(GameResult),
}

/// The first line, with its ending.
pub fn header() -> String {
    format!("{TITLE}{FORMAT_VERSION}\n")
}

/// Checks the first line, without its ending.
fn check_header(line: &str) -> Result<(), String> {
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
fn explain_bad_line(line: &[u8]) -> String {
    let advice = match str::from_utf8(line) {
        Err(_) => "save the file as UTF-8",
        Ok(text) if !text.contains('\t') => "put tabs between its fields, or delete it",
        Ok(_) => "mend it or delete it",
    };
    format!("this line cannot be read; {advice}")
}

impl Entry {
    /// Whose entry this is.
    pub fn user(&self) -> &Username {
        match self {
            Entry::Account(user, _) => user,
            Entry::Result(result) => &result.player,
        }
    }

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

    /// Reads a line, with or without its ending. A line that was only half written always gives `None`.
    pub fn decode(line: &[u8]) -> Option<Entry> {
        let line = str::from_utf8(line.trim_ascii_end()).ok()?;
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

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    pub accounts: HashMap<Username, Account>,
    /// The number of bytes in the complete lines. It is 0 if even the first line is not complete.
    pub length: u64,
    /// Whether the last complete line has no newline after it. Some editors leave that out.
    pub lacks_newline: bool,
    /// A sentence about each line that was skipped.
    pub warnings: Vec<String>,
}

/// All that the file says about one player.
pub struct Account {
    pub hash: StoredHash,
    pub record: Record,
    /// The games that are counted in `record`, so that none is counted twice.
    pub games: HashSet<GameId>,
}

impl Contents {
    /// Brings the accounts up to date with one entry. A result with no account is ignored.
    pub fn apply(&mut self, entry: Entry) -> Result<(), String> {
        let account = self.accounts.get_mut(entry.user());
        match (entry, account) {
            (Entry::Account(user, hash), None) => {
                let (record, games) = (Record::default(), HashSet::new());
                self.accounts.insert(
                    user,
                    Account {
                        hash,
                        record,
                        games,
                    },
                );
            }
            (Entry::Account(user, hash), Some(account)) if account.hash != hash => {
                return Err(format!(
                    "{user} already has an account on an earlier line; delete one of the two"
                ));
            }
            (Entry::Result(result), Some(account)) if !account.games.contains(&result.game) => {
                account.games.insert(result.game);
                match result.outcome {
                    Outcome::Win => account.record.wins += 1,
                    Outcome::Loss => account.record.losses += 1,
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Reads the bytes of a file. Errors and warnings name `path` and the line.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Contents, StoreError> {
    let mut contents = Contents::default();
    let mut unknown_players = HashSet::new();
    for (number, bytes) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        let lacks_newline = !bytes.ends_with(b"\n");
        let line = String::from_utf8_lossy(bytes.trim_ascii_end());
        let error = |cause: String| StoreError::on_line(path, number, cause);
        let warning = |text: &str| error(text.to_string()).to_string();
        let first_word = line.split_whitespace().next();

        if number == 1 {
            if lacks_newline && header().as_bytes().starts_with(bytes) {
                // A server crashed while it created the file, so treat the file as empty.
                break;
            }
            check_header(&line).map_err(error)?;
        } else if let Some(entry) = Entry::decode(bytes) {
            let is_unknown =
                matches!(entry, Entry::Result(_)) && !contents.accounts.contains_key(entry.user());
            if is_unknown && unknown_players.insert(entry.user().clone()) {
                contents.warnings.push(warning(&format!(
                    "no account above this line is called '{}', so its results are not counted. \
                     Mend the name, or delete them.",
                    visible(entry.user().as_str())
                )));
            }
            contents.apply(entry).map_err(error)?;
        } else if lacks_newline && first_word.is_some() {
            contents.warnings.push(warning(
                "skipping a half-written line. The next change removes it.",
            ));
            break;
        } else if let Some("account" | "result") = first_word {
            // Skipping this line could lose an account or a result.
            return Err(error(explain_bad_line(bytes)));
        } else if first_word.is_some() {
            contents.warnings.push(warning(
                "skipping this line, which starts with neither 'account' nor 'result'.",
            ));
        }
        contents.length += bytes.len() as u64;
        contents.lacks_newline = lacks_newline;
    }
    Ok(contents)
}
