//! Salted Argon2id password hashes.

use std::fmt;

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::{ARGON2ID_IDENT, Argon2, Block, Params, PasswordHash, Version};

const HASH_BYTES: usize = 32;
/// A damaged store must not be able to demand all of the memory, or all day.
const MAX_MEMORY_KIB: u32 = 256 * 1024;
const MAX_PASSES: u32 = 16;

/// A valid hash with its salt and parameters, as `$argon2id$v=19$m=19456,t=2,p=1$salt$hash`.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredHash(String);

impl StoredHash {
    /// Accepts a stored text if passwords can be checked against it.
    pub fn parse(text: &str) -> Option<StoredHash> {
        take_apart(text).map(|_| StoredHash(text.to_string()))
    }
}

impl fmt::Display for StoredHash {
    /// Writes the hash as it is stored.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The 19 MiB that a hash works in. Allocated afresh on thousands of threads, it would stay with
/// each of them and add up to gigabytes, so the server reuses a few.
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

    /// Checks a password with the hash's own parameters. `Output` compares in constant time.
    pub fn verify(&mut self, password: &str, stored: &StoredHash) -> bool {
        take_apart(&stored.0).is_some_and(|(params, salt, expected)| {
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

/// Splits a stored text into its parameters, salt and hash, if it is whole and of our kind.
fn take_apart(text: &str) -> Option<(Params, Salt, Output)> {
    let parsed = PasswordHash::new(text).ok()?;
    let params = Params::try_from(&parsed).ok()?;
    let is_ours = parsed.algorithm == ARGON2ID_IDENT
        && parsed.version == Some(Version::V0x13.into())
        && params.output_len() == Some(HASH_BYTES)
        && params.m_cost() <= MAX_MEMORY_KIB
        && params.t_cost() <= MAX_PASSES;
    is_ours.then_some((params, parsed.salt?, parsed.hash?))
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
