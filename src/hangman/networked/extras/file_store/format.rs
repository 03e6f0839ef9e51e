//! The lines of the accounts file, and how applying them in order builds the accounts. Fields are
//! separated by tabs. In a name, `%` and control characters are percent-encoded as in a URL, so a tab becomes `%09`.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::common::console;
use crate::common::text::{is_control, visible};
use crate::hangman::networked::accounts::{
    FORMAT_VERSION, GameId, GameResult, StoreError, StoredHash,
};
use crate::hangman::networked::player::{Outcome, Record, Username};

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

/// Several times longer than any line that we write.
const MAX_LINE_BYTES: u64 = 4096;

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    pub accounts: AccountTable,
    /// The number of bytes in the complete lines. It is 0 if even the first line is not complete.
    pub length: u64,
    /// Whether the last complete line has no newline after it. Some editors leave that out.
    pub lacks_newline: bool,
    /// The number of a last line that was only half written, if there is one.
    pub half_written_line: Option<u64>,
    /// For each name that has results but no account, the number of the first such line.
    unknown_players: HashMap<Username, u64>,
}

impl Contents {
    /// Names the results that are not counted.
    pub fn print_warnings(&self, path: &Path) {
        let mut unknown = Vec::from_iter(&self.unknown_players);
        unknown.sort_by_key(|(_, number)| **number);
        for (user, &number) in unknown {
            let user = visible(user.as_str());
            let cause = format!(
                "no account above this line is called '{user}', so its results are not counted. Mend the name, or delete them."
            );
            console::warn(StoreError::on_line(path, number, cause).to_string());
        }
    }
}

/// Reads a file that has just been opened. Errors name `path` and the line.
pub fn read(path: &Path, file: &File) -> Result<Contents, StoreError> {
    let mut reader = BufReader::new(file);
    let mut contents = Contents::default();
    for number in 1_u64.. {
        let mut bytes = Vec::new();
        let mut one_line = (&mut reader).take(MAX_LINE_BYTES);
        let read = one_line.read_until(b'\n', &mut bytes);
        let length = read.map_err(|error| StoreError::in_file(path, error))? as u64;
        if length == 0 {
            break;
        }
        // Only the file's last line can end without a newline before it reaches the limit.
        let lacks_newline = !bytes.ends_with(b"\n") && length < MAX_LINE_BYTES;
        let line = str::from_utf8(&bytes).map(str::trim_ascii_end);
        let error_here = |cause: String| StoreError::on_line(path, number, cause);

        if number == 1 {
            if lacks_newline && header().as_bytes().starts_with(&bytes) {
                // A server crashed while it created the file, so treat the file as empty.
                break;
            }
            let header = String::from_utf8_lossy(&bytes);
            check_header(header.trim_ascii_end()).map_err(error_here)?;
        } else if let Some(entry) = line.ok().and_then(Entry::decode) {
            if let Entry::Result(GameResult { player, .. }) = &entry
                && !contents.accounts.contains_key(player)
            {
                let unknown = &mut contents.unknown_players;
                unknown.entry(player.clone()).or_insert(number);
            }
            apply(&mut contents.accounts, entry).map_err(error_here)?;
        } else if line != Ok("") && (lacks_newline || !line.is_ok_and(is_end_of_entry)) {
            if lacks_newline {
                contents.half_written_line = Some(number);
                break;
            }
            return Err(error_here(explain_bad_line(&bytes)));
        }
        contents.length += length;
        contents.lacks_newline = lacks_newline;
    }
    Ok(contents)
}

/// Whether a line is an entry that has lost its start. That happens when a slow program writes over
/// part of a line that the server has just added. The server then adds the entry again.
///
/// For example, `sult→Ann→7→win`, `7→win` and `in` are all ends of `result→Ann→7→win`, where `→` is a tab.
fn is_end_of_entry(line: &str) -> bool {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_hash_character = |c: char| c.is_ascii_alphanumeric() || "$+/=,".contains(c);
    let is_hash =
        |text: &str| (9..100).contains(&text.len()) && text.chars().all(is_hash_character);
    match line.split('\t').collect::<Vec<_>>()[..] {
        [end] => "win".ends_with(end) || "loss".ends_with(end) || is_hash(end),
        [game, "win" | "loss"] | [_, game, "win" | "loss"] => {
            is_number(game) && !line.starts_with("result")
        }
        [kind, _, game, "win" | "loss"] => "esult".ends_with(kind) && is_number(game),
        [_, hash] => !line.starts_with("account") && StoredHash::parse(hash).is_some(),
        [kind, _, hash] => "ccount".ends_with(kind) && StoredHash::parse(hash).is_some(),
        _ => false,
    }
}

/// Whether an attempt failed because there is no such file.
pub fn is_missing<T>(attempt: &io::Result<T>) -> bool {
    matches!(attempt, Err(error) if error.kind() == io::ErrorKind::NotFound)
}

/// Every account, by name.
pub type AccountTable = HashMap<Username, Account>;

/// All that the file says about one player.
pub struct Account {
    pub hash: StoredHash,
    pub record: Record,
    /// The games that are counted in `record`, so that none is counted twice.
    pub games: HashSet<GameId>,
}

/// Brings the accounts up to date with one entry.
pub fn apply(accounts: &mut AccountTable, entry: Entry) -> Result<(), String> {
    match entry {
        // The server may have put back an account that a slow copy then brought too.
        Entry::Account(user, hash) if accounts.get(&user).is_some_and(|old| old.hash == hash) => {}
        Entry::Account(user, _) if accounts.contains_key(&user) => {
            return Err(format!(
                "{user} already has an account on an earlier line; delete one of the two"
            ));
        }
        Entry::Account(user, hash) => {
            let account = Account {
                hash,
                record: Record::default(),
                games: HashSet::new(),
            };
            accounts.insert(user, account);
        }
        Entry::Result(result) => {
            // A result with no account is ignored. So deleting one line deletes a whole account.
            let Some(account) = accounts.get_mut(&result.player) else {
                return Ok(());
            };
            let is_new_game = account.games.insert(result.game);
            if is_new_game {
                match result.outcome {
                    Outcome::Win => account.record.wins += 1,
                    Outcome::Loss => account.record.losses += 1,
                }
            }
        }
    }
    Ok(())
}

/// A warning for each account of `old` that is missing from `new`, or lacks some results there.
/// So does a changed password, unless `server accounts` made the change (`is_own_change`).
pub fn describe_missing(
    old: &AccountTable,
    new: &AccountTable,
    is_own_change: bool,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (user, before) in old {
        let Record { wins, losses } = before.record;
        if !is_own_change && new.get(user).is_some_and(|after| after.hash != before.hash) {
            lines.push(format!("It has another password for {user}."));
        }
        let had = format!("who had won {wins} and lost {losses}");
        match new.get(user) {
            None => lines.push(format!("It has no account for {user}, {had}.")),
            Some(after) if !before.games.is_subset(&after.games) => {
                lines.push(format!("It lacks some results of {user}, {had}."));
            }
            Some(_) => {}
        }
    }
    lines.sort();
    lines
}
