//! Creates any missing tables and views, from their definitions in `database.sql`. It drops nothing.

use mysql::Conn;
use mysql::prelude::Queryable;

use super::{FORMAT_VERSION, StoreError};

const SCRIPT: &str = include_str!("../../../../database.sql");
/// MySQL's error number for a table that already exists.
const ALREADY_EXISTS: u16 = 1050;

/// Checks the format's version, and then creates the missing tables and views.
pub fn prepare(conn: &mut Conn) -> Result<(), StoreError> {
    let existing: Vec<String> = conn.query("SHOW TABLES")?;
    if existing.iter().any(|name| name == "format_version") {
        let version = conn.query_first("SELECT version FROM format_version")?;
        if version != Some(FORMAT_VERSION.to_string()) {
            let version = version.unwrap_or_default();
            let cause = format!("the database's format {version} needs a newer server");
            return Err(StoreError::Unavailable(cause));
        }
    }
    // Create only what is missing, because our database user may have no right to create tables.
    for (name, statement) in definitions() {
        if !existing.contains(&name) {
            match conn.query_drop(statement) {
                // Another server has just created it.
                Err(mysql::Error::MySqlError(error)) if error.code == ALREADY_EXISTS => {}
                other => other?,
            }
        }
    }
    Ok(())
}

/// The name and statement of each table and view in the script.
fn definitions() -> Vec<(String, String)> {
    let is_code = |line: &&str| !line.trim_start().starts_with("--");
    let code: Vec<_> = SCRIPT.lines().filter(is_code).collect();
    let mut definitions = Vec::new();
    for statement in code.join("\n").split(';') {
        let words: Vec<_> = statement.split_whitespace().collect();
        if let ["CREATE", "TABLE" | "VIEW", name, ..] = words[..] {
            definitions.push((name.to_string(), statement.to_string()));
        }
    }
    definitions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_takes_the_definitions_from_the_script_and_never_the_drop() {
        assert!(SCRIPT.contains("DROP DATABASE IF EXISTS hangman;"));
        let (names, statements): (Vec<_>, Vec<_>) = definitions().into_iter().unzip();
        assert_eq!(names, ["format_version", "accounts", "results", "records"]);
        assert!(!statements.concat().contains("DROP"));
        assert!(statements[0].contains(&format!("SELECT {FORMAT_VERSION} AS version")));
    }
}
