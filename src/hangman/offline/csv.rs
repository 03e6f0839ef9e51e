//! The text of the players file: `name,password,count` on each line. We write plain CSV, and read
//! whatever Notepad or a spreadsheet has made of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use super::players::Player;

/// Spreadsheets use one of these, depending on the country and the format chosen.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A line that cannot be understood.
#[derive(Debug, PartialEq)]
pub struct Problem {
    pub line: usize,
    pub cause: String,
}

/// Writes the players, one a line.
pub fn write(players: &[Player]) -> String {
    let mut text = String::new();
    for player in players {
        for field in [&player.name, &player.password] {
            if needs_quotes(field) {
                text.push('"');
                for c in field.chars() {
                    text.push(c);
                    if c == '"' {
                        text.push('"');
                    }
                }
                text.push('"');
            } else {
                text.push_str(field);
            }
            text.push(',');
        }
        writeln!(text, "{}", player.words_guessed).expect("a string takes any text");
    }
    text
}

/// Reads the players, with the first separator that makes sense of every line.
pub fn read(text: &str) -> Result<Vec<Player>, Problem> {
    let mut failures = Vec::new();
    for separator in SEPARATORS {
        match read_with(text, separator) {
            Ok(players) => return Ok(players),
            Err(problem) => failures.push((separator, problem)),
        }
    }
    // The separator that got furthest, or else the commonest, is the one that was meant.
    failures.sort_by_key(|(separator, problem)| (problem.line, text.matches(*separator).count()));
    Err(failures.pop().expect("every separator failed").1)
}

/// Reads the players with one separator, passing over empty rows and a header.
fn read_with(text: &str, separator: char) -> Result<Vec<Player>, Problem> {
    let mut players = Vec::new();
    let mut lines_by_name = HashMap::new();
    for (row, line) in text.lines().zip(1..) {
        let problem = |cause| Problem { line, cause };
        let fields = split(row, separator).map_err(problem)?;
        let is_heading = players.is_empty() && (is_header(&fields) || is_hint(row));
        if fields.is_empty() || is_heading {
            continue;
        }
        players.push(to_player(&fields).map_err(problem)?);
        if let Some(earlier) = lines_by_name.insert(fields[0].clone(), line) {
            return Err(problem(format!(
                "'{}' is already on line {earlier}",
                fields[0]
            )));
        }
    }
    Ok(players)
}

/// Splits a row into its fields, without the spaces around them or the empty ones at the end.
fn split(row: &str, separator: char) -> Result<Vec<Cow<'_, str>>, String> {
    let mut fields = Vec::new();
    let mut rest = row;
    while !rest.is_empty() {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() && c != separator);
        let (quoted, after) = match start.strip_prefix('"') {
            Some(inside) => unquote(inside).map(|(field, after)| (Some(field), after))?,
            None => (None, start),
        };
        let (bare, next) = after.split_once([separator]).unwrap_or((after, ""));
        fields.push(match (quoted, bare.trim()) {
            (None, bare) => bare.into(),
            (Some(field), "") => field,
            (Some(_), _) => return Err("there is text after a closing quote".to_string()),
        });
        rest = next;
    }
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    Ok(fields)
}

/// Reads up to the closing quote, where `""` stands for `"`, and returns what follows it too.
fn unquote(inside: &str) -> Result<(Cow<'_, str>, &str), String> {
    let mut end = 0;
    loop {
        end += inside[end..].find('"').ok_or("a quote is never closed")?;
        if !inside[end..].starts_with("\"\"") {
            break;
        }
        end += 2;
    }
    let (field, after) = (&inside[..end], &inside[end + 1..]);
    if field.contains('"') {
        return Ok((field.replace("\"\"", "\"").into(), after));
    }
    Ok((field.into(), after))
}

/// Whether a row is the `sep=;` that tells Excel the separator.
fn is_hint(row: &str) -> bool {
    row.strip_suffix(SEPARATORS) == Some("sep=")
}

/// Whether a row names the columns. A player with a mistyped count must not pass for one.
fn is_header(fields: &[Cow<str>]) -> bool {
    let says = |field: &str, words: &[&str]| words.iter().any(|w| field.to_lowercase().contains(w));
    matches!(fields, [name, password, count]
        if says(name, &["name", "login", "user", "player"])
            && says(password, &["pass", "pw"])
            && says(count, &["count", "word", "guess", "score", "win", "won", "stat"]))
}

/// Makes a player of a row's fields.
fn to_player(fields: &[Cow<str>]) -> Result<Player, String> {
    let found = fields.len();
    let [name, password, count] = fields else {
        return Err(format!(
            "expected 3 fields (name, password, count) but found {found}"
        ));
    };
    if name.trim().is_empty() {
        return Err("the name is empty".to_string());
    }
    // A spreadsheet may show 3 as 3.0 or 3,00. Three zeros could mean thousands, so they are refused.
    let whole = match count.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => count,
    };
    match whole.parse() {
        Ok(words_guessed) => Ok(Player {
            name: name.to_string(),
            password: password.to_string(),
            words_guessed,
        }),
        Err(_) => Err(format!(
            "the count '{count}' is not a whole number in plain digits"
        )),
    }
}

/// Whether a field would read back differently without quotes.
fn needs_quotes(field: &str) -> bool {
    let is_special = |c| SEPARATORS.contains(&c) || c == '"' || c == '\u{feff}';
    field.contains(is_special) || field.trim() != field
}
