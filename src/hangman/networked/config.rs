//! The configuration file: asking for it, checking its parameters and printing them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::properties::{self, Property};
use super::{messages, notices};
use crate::common::stop::Stop;
use crate::common::{console, text_file};

/// What an empty answer to the question means.
const DEFAULT_FILE: &str = "config.txt";

/// A parameter of the configuration file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    ServerHostname,
    ServerPort,
    DbConnection,
    DbUsername,
    DbPassword,
    SecretWordFile,
}

impl Key {
    /// In the order that they are printed.
    const ALL: [Key; 6] = [
        Key::ServerHostname,
        Key::ServerPort,
        Key::DbConnection,
        Key::DbUsername,
        Key::DbPassword,
        Key::SecretWordFile,
    ];

    /// The key as the assignment spells it.
    pub fn name(self) -> &'static str {
        messages::key_and_label(self).0
    }
}

/// The parameters that a file holds.
pub struct Config {
    path: PathBuf,
    values: HashMap<Key, Property>,
}

impl Config {
    /// Reads the file given on the command line, or else asks until a file is found.
    pub fn obtain(given: Option<PathBuf>) -> Result<Config, Stop> {
        if let Some(path) = given {
            return Config::read(path)?.ok_or(Stop::Reported);
        }
        loop {
            let answer = console::ask(messages::ASK_CONFIG)?;
            // Dragging a file into a terminal puts quotes around its name.
            let name = answer.trim().trim_matches(['"', '\'']);
            let name = if name.is_empty() { DEFAULT_FILE } else { name };
            if let Some(config) = Config::read(name.into())? {
                return Ok(config);
            }
        }
    }

    /// The value of a parameter that the program cannot do without. Only the password may be empty.
    pub fn require(&self, key: Key) -> Result<&str, Stop> {
        match self.values.get(&key) {
            // Java would take the comment as part of the value, and so name another file or host.
            Some(found) if found.value.contains(" # ") && key != Key::DbPassword => {
                let place = self.place(key);
                Err(Stop::Failed(format!(
                    "{place} has a comment after its value. Put it on a line of its own."
                )))
            }
            Some(found) if !found.value.is_empty() || key == Key::DbPassword => Ok(&found.value),
            _ => {
                console::print_line(messages::required_parameter(key.name()))?;
                Err(Stop::Reported)
            }
        }
    }

    /// The server's port, which both programs require.
    pub fn port(&self) -> Result<u16, Stop> {
        let value = self.require(Key::ServerPort)?;
        value.parse().map_err(|_| {
            let place = self.place(Key::ServerPort);
            Stop::Failed(format!("{place} is '{value}'. Use a number up to 65535."))
        })
    }

    /// The file, line and key of a parameter, to begin a complaint about its value.
    pub fn place(&self, key: Key) -> String {
        let line = self.values.get(&key).map_or(0, |found| found.line);
        format!("{}:{line}: {}", self.path.display(), key.name())
    }

    /// The folder that relative paths start at.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// A parameter as it may be shown: with any password in it masked, if `redact` is set.
    pub fn shown(&self, key: Key, redact: bool) -> String {
        let value = self.values.get(&key).map_or("", |found| &found.value);
        match key {
            Key::DbPassword if redact => notices::MASK.to_string(),
            Key::DbConnection if redact => mask_url(value),
            _ => value.to_string(),
        }
    }

    /// Prints the parameters that are present.
    pub fn print(&self, redact: bool) -> Result<(), Stop> {
        let present = Key::ALL.iter().filter(|key| self.values.contains_key(key));
        console::print_lines(
            present.map(|&key| messages::parameter(key, &self.shown(key, redact))),
        )?;
        console::print_line("")
    }

    /// Reads a file, or says that there is none and returns `None`.
    fn read(path: PathBuf) -> Result<Option<Config>, Stop> {
        let name = path.display().to_string();
        let text = match text_file::read(&path) {
            Ok(text) => text,
            Err(error) if path.is_file() => {
                return Err(Stop::Failed(format!("cannot read {name}: {error}.")));
            }
            Err(_) => {
                console::print_line(messages::config_not_found(&name))?;
                return Ok(None);
            }
        };
        console::print_line(messages::READING_CONFIG)?;
        let mut values = HashMap::new();
        for property in properties::parse(&text) {
            let is_its_key = |key: &Key| key.name().eq_ignore_ascii_case(&property.key);
            if let Some(key) = Key::ALL.into_iter().find(is_its_key) {
                values.insert(key, property);
            }
        }
        Ok(Some(Config { path, values }))
    }
}

/// Masks the parts of a URL that can hold a password: what precedes `@`, and the parameters.
fn mask_url(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("//") else {
        return url.to_string();
    };
    let mask = notices::MASK;
    let (place, parameters) = rest.split_at(rest.find(['?', ';']).unwrap_or(rest.len()));
    // An `@` among the parameters may end a password that holds a `?`, so trust none of it.
    if parameters.contains('@') {
        return format!("{scheme}//{mask}");
    }
    let place = match place.rsplit_once('@') {
        Some((_, host)) => format!("{mask}@{host}"),
        None => place.to_string(),
    };
    if parameters.is_empty() {
        format!("{scheme}//{place}")
    } else {
        format!("{scheme}//{place}?{mask}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_password_in_a_url_escapes_the_mask() {
        for (url, masked) in [
            ("file:accounts.txt", "file:accounts.txt"),
            ("jdbc:mysql://db/hangman", "jdbc:mysql://db/hangman"),
            ("mysql://me:p@ss@db/hangman", "mysql://********@db/hangman"),
            ("mysql://db/h?user=me&Password=a&b", "mysql://db/h?********"),
            ("mysql://me:what?@db/hangman", "mysql://********"),
        ] {
            assert_eq!(mask_url(url), masked);
        }
    }
}
