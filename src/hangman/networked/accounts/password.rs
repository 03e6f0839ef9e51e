//! Password hashing, with Argon2id.
//!
//! A store never holds a password, only its hash. To check a login, we hash what was typed and
//! compare the two. The hash is slow on purpose, so guessing many passwords takes too long. Each
//! account adds its own random bytes (a salt), so two equal passwords get different hashes.

use std::fmt;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::{ARGON2ID_IDENT, Argon2, Block, Params, PasswordHash, Version};

use crate::common::sync::{lock, wait_at_most};

/// How many passwords a server hashes at the same time.
const HASHERS: usize = 2;
const HASH_BYTES: usize = 32;
/// Limits on a stored hash's parameters, so that a damaged one cannot use all the memory or time.
const MAX_MEMORY_KIB: u32 = 256 * 1024;
const MAX_PASSES: u32 = 16;

/// A valid hash with its salt and parameters, as `$argon2id$v=19$m=19456,t=2,p=1$salt$hash`.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredHash(String);

impl StoredHash {
    /// Accepts a stored text if passwords can be checked against it.
    pub fn parse(text: &str) -> Option<StoredHash> {
        split_hash(text).map(|_| StoredHash(text.to_string()))
    }
}

impl fmt::Display for StoredHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The 19 MiB of memory that one hash needs. The server reuses a few of these. If each thread
/// allocated its own, the allocator would keep that memory, and it would add up to gigabytes.
#[derive(Default)]
pub struct Hasher {
    memory: Vec<Block>,
}

impl Hasher {
    /// Hashes a new password with a random salt.
    pub fn hash(&mut self, password: &str) -> StoredHash {
        let (params, salt) = (Params::DEFAULT, Salt::generate());
        let hash = PasswordHash {
            algorithm: ARGON2ID_IDENT,
            version: Some(Version::V0x13.into()),
            params: ParamsString::try_from(&params).expect("the defaults can be written"),
            hash: self.compute(password, &salt, params),
            salt: Some(salt),
        };
        StoredHash(hash.to_string())
    }

    /// Checks a password, with the stored hash's own salt and parameters. `Output` compares in
    /// constant time, so the time taken tells an attacker nothing.
    pub fn verify(&mut self, password: &str, stored: &StoredHash) -> bool {
        split_hash(&stored.0).is_some_and(|(params, salt, expected)| {
            self.compute(password, &salt, params) == Some(expected)
        })
    }

    /// Runs Argon2id.
    fn compute(&mut self, password: &str, salt: &Salt, params: Params) -> Option<Output> {
        self.memory.resize(params.block_count(), Block::new());
        let mut hash = [0; HASH_BYTES];
        Argon2::from(params)
            .hash_password_into_with_memory(password.as_bytes(), salt, &mut hash, &mut self.memory)
            .ok()?;
        Output::new(&hash).ok()
    }
}

/// The hashers that a server's threads share.
pub struct Hashers {
    free: Mutex<Vec<Hasher>>,
    one_returned: Condvar,
}

impl Hashers {
    /// Makes the hashers. Each gets its memory when it is first used.
    pub fn new() -> Hashers {
        Hashers {
            free: Mutex::new((0..HASHERS).map(|_| Hasher::default()).collect()),
            one_returned: Condvar::new(),
        }
    }

    /// Runs `work` with a hasher. Returns `None` if no hasher is free within `timeout`.
    pub fn with_free_hasher<T: Send>(
        &self,
        timeout: Duration,
        work: impl Fn(&mut Hasher) -> T + Sync,
    ) -> Option<T> {
        let is_any_free = |free: &Vec<Hasher>| !free.is_empty();
        let mut hasher =
            wait_at_most(&self.one_returned, lock(&self.free), timeout, is_any_free).pop()?;
        // Hashing uses 8 KiB of stack, and a thread keeps its stack until it ends. A client's thread
        // lasts for hours, so we hash on a new thread that ends at once.
        let result = thread::scope(|scope| {
            let hashing = thread::Builder::new().spawn_scoped(scope, || work(&mut hasher));
            hashing.ok()?.join().ok()
        });
        lock(&self.free).push(hasher);
        self.one_returned.notify_one();
        result
    }
}

/// Splits a stored text into its parameters, salt and hash, if it is a complete Argon2id hash.
fn split_hash(text: &str) -> Option<(Params, Salt, Output)> {
    let parsed = PasswordHash::new(text).ok()?;
    let params = Params::try_from(&parsed).ok()?;
    let is_usable = parsed.algorithm == ARGON2ID_IDENT
        && parsed.version == Some(Version::V0x13.into())
        && params.output_len() == Some(HASH_BYTES)
        && params.m_cost() <= MAX_MEMORY_KIB
        && params.t_cost() <= MAX_PASSES;
    if !is_usable {
        return None;
    }
    Some((params, parsed.salt?, parsed.hash?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use argon2::{PasswordHasher, PasswordVerifier};

    #[test]
    fn a_hash_is_salted_standard_argon2id_and_case_sensitive() {
        let mut hasher = Hasher::default();
        let hash = hasher.hash("Trojan");
        assert!(hash.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
        assert_ne!(hash, hasher.hash("Trojan"));
        let standard = Argon2::default().verify_password(b"Trojan", hash.0.as_str());
        assert_eq!(standard, Ok(()));
        assert!(hasher.verify("Trojan", &hash));
        assert!(!hasher.verify("trojan", &hash));
    }

    #[test]
    fn a_hash_is_checked_with_its_own_parameters() {
        let cheap = Argon2::from(Params::new(64, 1, 1, None).unwrap());
        let text = cheap.hash_password(b"Bruin").unwrap().to_string();
        let hash = StoredHash::parse(&text).unwrap();
        assert!(Hasher::default().verify("Bruin", &hash));
        assert_eq!(StoredHash::parse(&text.replace("m=64", "m=999999")), None);
        assert!((0..text.len()).all(|cut| StoredHash::parse(&text[..cut]).is_none()));
    }
}
