//! Opens the store that a configuration file names. Unlike the server, it does not print the parameters.

use std::path::Path;

use super::AdminStore;
use super::file::AccountsFile;
use crate::common::stop::Stop;
use crate::common::text_file;
use crate::hangman::networked::accounts::Address;
use crate::hangman::networked::accounts::mysql::MysqlStore;
use crate::hangman::networked::config::Config;
use crate::hangman::networked::config_key::ConfigKey;
use crate::hangman::networked::messages;

/// Opens the store. A file needs `DBConnection` alone, and a database needs the login too.
pub fn open_store(path: &Path) -> Result<Box<dyn AdminStore>, Stop> {
    let name = path.display();
    let text = text_file::read(path).map_err(|error| {
        Stop::Failed(format!(
            "cannot read {name}: {error}. Name the server's file with --config FILE."
        ))
    })?;
    let config = Config::parse(path.to_path_buf(), &text);
    let require = |key| {
        if !config.has(key) {
            let key_name = messages::key_name(key);
            return Err(Stop::Failed(format!("{name} has no {key_name}. Add it.")));
        }
        config.require(key)
    };

    let connection = require(ConfigKey::DbConnection)?;
    let address = Address::parse(connection, config.folder()).map_err(|cause| {
        let location = config.location(ConfigKey::DbConnection);
        Stop::Failed(format!("{location} cannot be used. {cause}"))
    })?;
    match address {
        Address::File(path) => Ok(Box::new(AccountsFile { path })),
        Address::Mysql(opts) => {
            let user = require(ConfigKey::DbUsername)?;
            let password = require(ConfigKey::DbPassword)?;
            match MysqlStore::open(opts, user, password) {
                Ok(store) => Ok(Box::new(store)),
                Err(error) => Err(Stop::Failed(format!("cannot use the database: {error}."))),
            }
        }
    }
}
