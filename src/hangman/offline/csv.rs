//! Converts between the players and the text of the players file.
//!
//! Each line is `name,password,count`. The format is CSV (comma-separated values), and each of
//! the three values is called a *field*.
//!
//! **The problem.** We cannot simply split a line at its commas, because a name or a password
//! may contain a comma.
//!
//! **The idea** is CSV's *quoting*. Such a field is written between double quotes, and a quote
//! inside it is written twice. `FieldScanner` reads a line from left to right, one field at a time:
//!
//! ```text
//! the line:      "Lee, Bo","say ""hi""",12
//! its fields:    Lee, Bo
//!                say "hi"
//!                12
//! ```
//!
//! **A second problem.** People edit the file in a spreadsheet, which may save it in another
//! *dialect* of CSV. So `read` tries each separator in turn, and skips the lines that are not
//! players. This text holds just one player, `Ann,pw,3`:
//!
//! ```text
//! sep=;                   tells Excel which separator is used
//! Name;Password;Count;    a header
//! "Ann"; pw ;3,00;        extra quotes, spaces, decimals and a separator at the end
//! ;;;                     an empty row
//! ```

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use super::players::Player;

/// A spreadsheet uses one of these, depending on the country and on the format that was chosen.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// An invisible character that is removed from the start of a file when the file is read.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of one field. A `Cow` ("clone on write") holds either a borrowed `&str` or its own
/// `String`. Most fields can be borrowed from the line, which is faster than copying them.
type Field<'a> = Cow<'a, str>;

/// A line that cannot be read, and why.
#[derive(Debug, PartialEq)]
pub struct CsvError {
    /// The first line is number 1.
    pub line_number: usize,
    pub cause: String,
}

/// Returns the text of the file, with one line for each player.
pub fn write(players: &[Player]) -> String {
    let mut text = String::new();
    for player in players {
        write_field(&mut text, &player.name);
        text.push(',');
        write_field(&mut text, &player.password);
        text.push(',');
        writeln!(text, "{}", player.words_guessed).expect("writing to a String cannot fail");
    }
    text
}

/// Adds one field to the text, with quotes if it needs them.
fn write_field(text: &mut String, field: &str) {
    if !needs_quotes(field) {
        text.push_str(field);
        return;
    }
    text.push('"');
    for c in field.chars() {
        text.push(c);
        // A quote inside the field is written twice.
        if c == '"' {
            text.push('"');
        }
    }
    text.push('"');
}

/// Whether a field would be read wrongly if it were written without quotes.
fn needs_quotes(field: &str) -> bool {
    let is_special = |c| SEPARATORS.contains(&c) || c == '"' || c == BYTE_ORDER_MARK;
    // Spaces around a field are removed when it is read, unless they are inside quotes.
    field.contains(is_special) || field.trim() != field
}

/// An attempt to read the file with one separator, which did not work.
struct FailedAttempt {
    separator: char,
    error: CsvError,
}

/// Reads the players, using the first separator that works for every line.
pub fn read(text: &str) -> Result<Vec<Player>, CsvError> {
    let mut attempts = Vec::new();
    for separator in SEPARATORS {
        match read_with_separator(text, separator) {
            Ok(players) => return Ok(players),
            Err(error) => attempts.push(FailedAttempt { separator, error }),
        }
    }
    // Every separator failed, but only the error for the file's real separator helps the user.
    // That is probably the one that read the most lines or, in a tie, the one that occurs most.
    let best_attempt = attempts.into_iter().max_by_key(|attempt| {
        let occurrences = text.matches(attempt.separator).count();
        (attempt.error.line_number, occurrences)
    });
    Err(best_attempt
        .expect("there is an attempt for each separator")
        .error)
}

/// Reads the players, using one separator.
fn read_with_separator(text: &str, separator: char) -> Result<Vec<Player>, CsvError> {
    let mut players = Vec::new();
    // Remembers where each name was seen, so that we can report a name that appears twice.
    let mut line_number_by_name = HashMap::new();
    for (index, line) in text.lines().enumerate() {
        let line_number = index + 1;
        let error_on_this_line = |cause| CsvError { line_number, cause };

        let fields = split_line(line, separator).map_err(error_on_this_line)?;
        if fields.iter().all(|field| field.is_empty()) {
            continue;
        }
        // These two kinds of line can come only before the first player.
        if players.is_empty() && (is_header(&fields) || is_separator_hint(line)) {
            continue;
        }
        let player = parse_player(&fields).map_err(error_on_this_line)?;

        // `insert` returns the old value if the name is already in the map.
        let name = fields[0].clone();
        if let Some(earlier) = line_number_by_name.insert(name, line_number) {
            let cause = format!("'{}' is already on line {earlier}", player.name);
            return Err(error_on_this_line(cause));
        }
        players.push(player);
    }
    Ok(players)
}

/// Splits a line into its fields.
fn split_line(line: &str, separator: char) -> Result<Vec<Field<'_>>, String> {
    let mut scanner = FieldScanner {
        unread: line,
        separator,
    };
    let mut fields = Vec::new();
    while !scanner.unread.is_empty() {
        fields.push(scanner.read_field()?);
    }
    // The loop stops before the empty field at the end of `Ann,pw,`.
    if line.ends_with(separator) {
        fields.push(Field::default());
    }
    // A spreadsheet may add empty fields after the third, as in `Ann,pw,3,,`.
    while fields.len() > 3 && fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    Ok(fields)
}

/// Reads the fields of one line, from left to right.
struct FieldScanner<'a> {
    /// The part of the line that has not been read yet.
    unread: &'a str,
    separator: char,
}

impl<'a> FieldScanner<'a> {
    /// Reads the next field, without the spaces around it, and moves past its separator.
    fn read_field(&mut self) -> Result<Field<'a>, String> {
        self.skip_spaces();
        if !self.unread.starts_with('"') {
            return Ok(Cow::Borrowed(self.read_to_separator()));
        }
        let field = self.read_quoted_text()?;
        if !self.read_to_separator().is_empty() {
            return Err("there is text after a closing quote".to_string());
        }
        Ok(field)
    }

    /// Moves past white space. A tab is not skipped if it is the separator.
    fn skip_spaces(&mut self) {
        let is_space = |c: char| c.is_whitespace() && c != self.separator;
        self.unread = self.unread.trim_start_matches(is_space);
    }

    /// Moves past the next separator, or to the end of the line. Returns the text before that
    /// point, without the spaces around it.
    fn read_to_separator(&mut self) -> &'a str {
        let (before, after) = match self.unread.split_once([self.separator]) {
            Some(parts) => parts,
            None => (self.unread, ""),
        };
        self.unread = after;
        before.trim()
    }

    /// Reads from an opening quote to its closing quote, and returns the text between them.
    fn read_quoted_text(&mut self) -> Result<Field<'a>, String> {
        let after_opening_quote = &self.unread[1..];
        let Some(end) = find_closing_quote(after_opening_quote) else {
            return Err("a quote is never closed".to_string());
        };
        let text = &after_opening_quote[..end];
        self.unread = &after_opening_quote[end + 1..];
        if text.contains('"') {
            // Turn each pair of quotes back into one quote.
            Ok(Cow::Owned(text.replace("\"\"", "\"")))
        } else {
            Ok(Cow::Borrowed(text))
        }
    }
}

/// Finds the index of the first quote that is not part of a pair (`""`).
fn find_closing_quote(text: &str) -> Option<usize> {
    let mut index = 0;
    loop {
        // Move to the next quote. If there is none, `?` returns `None`.
        index += text[index..].find('"')?;
        if !text[index..].starts_with("\"\"") {
            return Some(index);
        }
        index += 2;
    }
}

/// Whether a line is like `sep=;`, which tells Excel what the separator is.
fn is_separator_hint(line: &str) -> bool {
    line.strip_suffix(SEPARATORS) == Some("sep=")
}

/// Whether the fields are the names of the columns, such as `Login,Password,Score`.
fn is_header(fields: &[Field]) -> bool {
    let [name, password, count] = fields else {
        return false;
    };
    // All three must look like column names. If we checked only that the count is not a number,
    // a player with a typing mistake in their count would be skipped and lost.
    contains_any(name, &["name", "login", "user", "player"])
        && contains_any(password, &["pass", "pw"])
        && contains_any(
            count,
            &["count", "word", "guess", "score", "win", "won", "stat"],
        )
}

/// Whether a field contains at least one of these words, in upper or lower case.
fn contains_any(field: &str, words: &[&str]) -> bool {
    let field = field.to_lowercase();
    words.iter().any(|word| field.contains(word))
}

/// Converts the fields of one line to a player.
fn parse_player(fields: &[Field]) -> Result<Player, String> {
    let [name, password, count] = fields else {
        let found = fields.len();
        return Err(format!(
            "expected 3 fields (name, password, count) but found {found}"
        ));
    };
    if name.trim().is_empty() {
        return Err("the name is empty".to_string());
    }
    if password.is_empty() && count.is_empty() {
        return Err("the password and the count are blank (if this is a title, remove it)".into());
    }
    let words_guessed = parse_count(count)?;
    Ok(Player {
        name: name.to_string(),
        password: password.to_string(),
        words_guessed,
    })
}

/// Converts the count field to a number.
fn parse_count(count: &str) -> Result<u64, String> {
    if count.is_empty() {
        return Err("the count is blank (write 0 for a new player)".to_string());
    }
    // A spreadsheet may write 3 as `3.0` or `3,00`. We refuse `3.000`, which could mean 3000.
    let digits = match count.split_once(['.', ',']) {
        Some((whole_part, "0" | "00")) => whole_part,
        _ => count,
    };
    digits
        .parse()
        .map_err(|_| format!("the count '{count}' is not a whole number in plain digits"))
}
