//! What Networked Hangman has beyond its assignment.
//!
//! | Extra | Where it is |
//! |---|---|
//! | Accounts in a file, so that the game runs with no database | `file_store/` |
//! | The `server accounts` command | `admin/` |
//! | Extensions to the protocol: a list of games, and a warning that time is short | `extensions.rs` |
//! | The client's comforts on a terminal | `comforts.rs` |
//! | Clear messages for MySQL's errors | `mysql_errors.rs`, `mysql_login.rs` |
//! | A server inside the `demo` program | `hosting.rs` |

pub mod admin;
pub mod comforts;
pub mod extensions;
mod file_store;
pub mod hosting;
mod mysql_errors;
pub mod mysql_login;

use super::accounts::mysql::MysqlStore;
use super::accounts::{Address, Store, StoreError};
use file_store::FileStore;

/// Opens the store at an address. Only a database uses the username and password.
pub fn open_store(
    address: Address,
    user: &str,
    password: &str,
) -> Result<Box<dyn Store>, StoreError> {
    Ok(match address {
        Address::File(path) => Box::new(FileStore::open(&path)?),
        Address::Mysql(opts) => Box::new(MysqlStore::open(opts, user, password)?),
    })
}
