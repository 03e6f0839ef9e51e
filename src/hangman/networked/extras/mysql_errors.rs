//! Turns each of MySQL's errors into a message with the cause and the next step.

use mysql::{DriverError, Error, MySqlError};

use crate::hangman::networked::accounts::StoreError;

// MySQL's error numbers.
const NO_RIGHTS_ON_DATABASE: u16 = 1044;
const ACCESS_DENIED: u16 = 1045;
const UNKNOWN_DATABASE: u16 = 1049;
const HOST_NOT_ALLOWED: u16 = 1130;
const NO_RIGHTS_ON_TABLE: u16 = 1142;
const NO_RIGHTS_ON_COLUMN: u16 = 1143;
const NO_PASSWORD_LOGIN: u16 = 1698;

const SEE_THE_STEPS: &str = "The steps are in docs/hangman-mysql.md";
const CHECK_THE_ADDRESS: &str =
    "Check that the database is running, and the host and port in DBConnection";

impl From<Error> for StoreError {
    fn from(error: Error) -> StoreError {
        StoreError::Unavailable(match error {
            Error::MySqlError(error) => explain_refusal(&error),
            Error::DriverError(DriverError::UnknownAuthPlugin(name)) => unusable_plugin(&name),
            Error::DriverError(DriverError::CleartextPluginDisabled) => {
                unusable_plugin("mysql_clear_password")
            }
            Error::DriverError(DriverError::OldMysqlPasswordDisabled) => {
                unusable_plugin("mysql_old_password")
            }
            Error::DriverError(
                error @ (DriverError::CouldNotConnect(_) | DriverError::ConnectTimeout),
            ) => format!("{error}.\n{CHECK_THE_ADDRESS}"),
            Error::DriverError(error) => error.to_string(),
            Error::IoError(_) | Error::CodecError(_) => {
                format!("the database does not answer, or not as MySQL would.\n{CHECK_THE_ADDRESS}")
            }
            other => other.to_string(),
        })
    }
}

/// Whether no database answered at all. If so, the host's next address is worth trying.
pub fn is_unreachable(error: &Error) -> bool {
    matches!(
        error,
        Error::IoError(_)
            | Error::CodecError(_)
            | Error::DriverError(DriverError::CouldNotConnect(_) | DriverError::ConnectTimeout)
    )
}

/// Explains a login method (an authentication plugin) that the `mysql` crate cannot use.
///
/// The user may not exist at all. A database hides which users it has, so it pretends that an unknown
/// user has some plugin. MySQL 9 often picks `sha256_password`.
pub fn unusable_plugin(name: &str) -> String {
    format!(
        "The database asks for the login method {name}.\n\
        Either it has no such user, or that user has this method, which Hangman lacks.\n\
        Check DBUsername, or create a user with an ordinary password.\n{SEE_THE_STEPS}"
    )
}

/// The database's own message, and the next step if we know one. Neither contains a password.
fn explain_refusal(error: &MySqlError) -> String {
    let next_step = match error.code {
        ACCESS_DENIED => {
            "Check DBUsername and DBPassword, and that this user exists for that host.\n\
            On a default MariaDB, root has no password login: create a user for Hangman."
        }
        NO_PASSWORD_LOGIN => {
            "This user has no password login, like root on a default MariaDB, or is unknown.\n\
            Check DBUsername and DBPassword, or create a user for Hangman."
        }
        HOST_NOT_ALLOWED => "No user may log in from this machine. Create one for that host.",
        // A user without rights is not told whether the database exists.
        NO_RIGHTS_ON_DATABASE => {
            "Either that database does not exist, or this user has no rights on it.\n\
            Check its name in DBConnection, then create it or GRANT the rights."
        }
        // Nor is such a user told whether a table exists.
        NO_RIGHTS_ON_TABLE | NO_RIGHTS_ON_COLUMN => {
            "Either that table does not exist, or this user lacks a right on it.\n\
            GRANT the right that is named above."
        }
        UNKNOWN_DATABASE if error.message.contains("'hangman'") => {
            "To create it, run database.sql."
        }
        // `database.sql` would not help here, and it would empty the database `hangman`.
        UNKNOWN_DATABASE => {
            "Check its name in DBConnection, or make it with CREATE DATABASE.\n\
            The server then creates the tables."
        }
        _ => return error.message.clone(),
    };
    format!("{}.\n{next_step}\n{SEE_THE_STEPS}", error.message)
}
