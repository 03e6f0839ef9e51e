//! The six parameters of the configuration file. `messages.rs` has their names.

/// A parameter of the configuration file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ConfigKey {
    ServerHostname,
    ServerPort,
    DbConnection,
    DbUsername,
    DbPassword,
    SecretWordFile,
}

impl ConfigKey {
    /// In the order that they are printed.
    pub const ALL: [ConfigKey; 6] = [
        ConfigKey::ServerHostname,
        ConfigKey::ServerPort,
        ConfigKey::DbConnection,
        ConfigKey::DbUsername,
        ConfigKey::DbPassword,
        ConfigKey::SecretWordFile,
    ];
}
