//! Opens the store that a configuration file names, and prints nothing of that file.

use std::path::Path;

use super::AdminStore;
use super::file::AccountsFile;
use crate::common::stop::Stop;
use crate::common::text_file;
use crate::hangman::networked::accounts::Address;
use crate::hangman::networked::accounts::mysql::MysqlStore;
use crate::hangman::networked::config_key::ConfigKey;
use crate::hangman::networked::{messages, properties};

/// Opens the store. A file needs `DBConnection` alone, and a database needs the login too.
pub fn open_store(config: &Path) -> Result<Box<dyn AdminStore>, Stop> {
    let name = config.display();
    let text = text_file::read(config).map_err(|error| {
        Stop::Failed(format!(
            "cannot read {name}: {error}. Name the server's file with --config FILE."
        ))
    })?;
    let properties = properties::parse(&text);
    let require = |key| {
        let key_name = messages::key_name(key);
        let last = properties
            .iter()
            .rfind(|p| p.key.eq_ignore_ascii_case(key_name));
        match last {
            None => Err(Stop::Failed(format!("{name} has no {key_name}. Add it."))),
            Some(found) if found.value.contains(" # ") && key != ConfigKey::DbPassword => {
                Err(Stop::Failed(format!(
                    "{name}:{}: move the comment to a line of its own.",
                    found.line
                )))
            }
            Some(found) => Ok(found),
        }
    };

    let connection = require(ConfigKey::DbConnection)?;
    let folder = config.parent().unwrap_or(Path::new(""));
    let address = Address::parse(&connection.value, folder).map_err(|cause| {
        let line = connection.line;
        Stop::Failed(format!(
            "{name}:{line}: DBConnection cannot be used. {cause}"
        ))
    })?;
    match address {
        Address::File(path) => Ok(Box::new(AccountsFile { path })),
        Address::Mysql(opts) => {
            let user = &require(ConfigKey::DbUsername)?.value;
            let password = &require(ConfigKey::DbPassword)?.value;
            match MysqlStore::open(opts, user, password) {
                Ok(store) => Ok(Box::new(store)),
                Err(error) => Err(Stop::Failed(format!("cannot use the database: {error}."))),
            }
        }
    }
}
