//! The store that needs no database: one text file.
//!
//! The file is the only truth, and memory holds a copy of it. Before each request we compare the file's
//! stamp (`common/file_stamp.rs`) with the one that we saw last, and read it again if it has changed. So
//! several programs, such as a server and `server accounts`, can share the file. Each change has four steps:
//!
//! 1. Lock, so that no other program makes a change at the same time.
//! 2. Read the file again, if it has changed.
//! 3. Append the new lines.
//! 4. Sync: wait until the disk has them.
//!
//! A crash in step 3 can damage only the last line, and no player has been told of that one yet. A
//! change that cannot be appended replaces the whole file in one step (`common/atomic_save.rs`).

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::file_format::{self, Contents, Entry};
use super::{Store, StoreError, StoredHash, TIMEOUT, results_for};
use crate::common::atomic_save::{self, Readers};
use crate::common::file_stamp::Stamp;
use crate::common::{console, user_files};
use crate::hangman::networked::player::{GameResult, Record, Username};

const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(2);
const BUSY: &str = "another program has kept it locked for too long; let that finish, or end it";
const HOW_TO_RECOVER: &str = "put a good copy back, or start a server or run `server accounts add` to begin with no accounts";

/// Accounts in a file.
pub struct FileStore {
    path: PathBuf,
    /// Where the file is, after any symbolic links.
    real_path: PathBuf,
    contents: Contents,
    /// The file as we last read or wrote it. `None` means that it must be read again.
    stamp: Option<Stamp>,
}

impl FileStore {
    /// Reads a file that must exist.
    pub fn open(path: &Path) -> Result<FileStore, StoreError> {
        let mut store = FileStore::unread(path);
        store.refresh()?;
        Ok(store)
    }

    /// Reads a file, and first gives it its header if it is new.
    pub fn open_or_create(path: &Path) -> Result<FileStore, StoreError> {
        let created = user_files::private_file().create(true).open(path);
        created.map_err(|error| StoreError::in_file(path, error))?;
        let mut store = FileStore::unread(path);
        let _lock = store.lock()?;
        store.read()?;
        if store.contents.length == 0 {
            store.append_text(&file_format::header())?;
            user_files::sync_folder_of(path);
        }
        Ok(store)
    }

    /// A store that has not looked at its file yet.
    fn unread(path: &Path) -> FileStore {
        FileStore {
            path: path.to_path_buf(),
            real_path: fs::canonicalize(path).unwrap_or(path.to_path_buf()),
            contents: Contents::default(),
            stamp: None,
        }
    }

    /// Step 1. The lock is held until the returned file is dropped, or the program ends. We lock a
    /// separate, empty file, because a lock on the accounts file would be lost when that is replaced.
    fn lock(&self) -> Result<File, StoreError> {
        let name = self.real_path.with_added_extension("lock");
        let start = Instant::now();
        loop {
            let file = user_files::open_lock_file(&name).map_err(|error| self.error(error))?;
            match user_files::lock(file, BUSY) {
                Err(error)
                    if error.kind() == ErrorKind::WouldBlock && start.elapsed() < TIMEOUT =>
                {
                    thread::sleep(LOCK_RETRY_INTERVAL);
                }
                attempt => return attempt.map_err(|error| self.error(error)),
            }
        }
    }

    /// Step 2. A file that is gone or empty is an error, since it may be about to be put back.
    fn refresh(&mut self) -> Result<(), StoreError> {
        if !self.stamp.is_some_and(|stamp| stamp.matches(&self.path)) {
            self.read()?;
        }
        if self.contents.length == 0 {
            return Err(self.error(format!("it is empty; {HOW_TO_RECOVER}")));
        }
        Ok(())
    }

    /// Reads the file into memory, and warns of the lines that it skips. Returns the file's bytes.
    fn read(&mut self) -> Result<Vec<u8>, StoreError> {
        let (bytes, stamp) = read_with_stamp(&self.path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => self.error(format!("there is no such file; {HOW_TO_RECOVER}")),
            _ => self.error(error),
        })?;
        let contents = file_format::parse(&self.path, &bytes)?;
        if contents.warnings != self.contents.warnings {
            contents.warnings.iter().for_each(console::warn);
        }
        (self.contents, self.stamp) = (contents, Some(stamp));
        Ok(bytes)
    }

    /// Steps 3 and 4. The entries go to the disk, and only then to memory.
    fn append(&mut self, entries: Vec<Entry>) -> Result<(), StoreError> {
        self.append_text(&entries.iter().map(Entry::encode).collect::<String>())?;
        for entry in entries {
            self.contents.apply(entry).map_err(StoreError)?;
        }
        Ok(())
    }

    /// Writes lines after the last complete one, in place of any half-written line.
    fn append_text(&mut self, lines: &str) -> Result<(), StoreError> {
        let newline = if self.contents.lacks_newline {
            "\n"
        } else {
            ""
        };
        let text = format!("{newline}{lines}");
        // If the write fails, some of it may be in the file. So read the file again next time.
        self.stamp = None;
        let written = write_and_sync(&self.path, self.contents.length, &text);
        let stamp = written.map_err(|error| self.error(error))?;
        self.contents.length += text.len() as u64;
        self.contents.lacks_newline = false;
        self.stamp = Some(stamp);
        Ok(())
    }

    /// Replaces the whole file. `edit` changes or removes each entry, and `added` goes at the end.
    /// Any line that is not an entry stays as it is.
    fn rewrite(
        &mut self,
        edit: impl Fn(Entry) -> Option<Entry>,
        added: &[Entry],
    ) -> Result<(), StoreError> {
        let old = self.read()?;
        let mut bytes = Vec::new();
        for line in old[..self.contents.length as usize].split_inclusive(|&byte| byte == b'\n') {
            match Entry::decode(line) {
                Some(entry) => bytes.extend(
                    edit(entry)
                        .iter()
                        .flat_map(|kept| kept.encode().into_bytes()),
                ),
                None => bytes.extend(line),
            }
        }
        if !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
        for entry in added {
            bytes.extend(entry.encode().bytes());
        }
        self.stamp = None;
        // Opening the file first refuses a read-only one, which a rename would replace.
        let is_writable = File::options().write(true).open(&self.path).map(drop);
        is_writable
            .and_then(|()| atomic_save::save(&self.real_path, &bytes, Readers::AsBefore))
            .map_err(|error| self.error(format!("{error}. Nothing was changed")))
    }

    /// An error that names the file.
    fn error(&self, cause: impl std::fmt::Display) -> StoreError {
        StoreError::in_file(&self.path, cause)
    }
}

impl Store for FileStore {
    fn create(
        &mut self,
        user: &Username,
        hash: &StoredHash,
        record: Record,
    ) -> Result<bool, StoreError> {
        let _lock = self.lock()?;
        self.refresh()?;
        if self.contents.accounts.contains_key(user) {
            return Ok(false);
        }
        let mut entries = vec![Entry::Account(user.clone(), hash.clone())];
        entries.extend(results_for(user, record).into_iter().map(Entry::Result));
        if entries.len() == 1 {
            self.append(entries)?;
        } else {
            // A crash during an append could leave only some of the lines.
            self.rewrite(Some, &entries)?;
        }
        Ok(true)
    }

    fn password_hash(&mut self, user: &Username) -> Result<Option<String>, StoreError> {
        self.refresh()?;
        let account = self.contents.accounts.get(user);
        Ok(account.map(|account| account.hash.to_string()))
    }

    fn record(&mut self, user: &Username) -> Result<Record, StoreError> {
        self.refresh()?;
        let account = self.contents.accounts.get(user);
        Ok(account.map(|account| account.record).unwrap_or_default())
    }

    fn add_results(&mut self, results: &[GameResult]) -> Result<Vec<Username>, StoreError> {
        let _lock = self.lock()?;
        self.refresh()?;
        let (mut entries, mut without_account) = (Vec::new(), Vec::new());
        for result in results {
            match self.contents.accounts.get(&result.player) {
                Some(account) if account.games.contains(&result.game) => {}
                Some(_) => entries.push(Entry::Result(result.clone())),
                None => without_account.push(result.player.clone()),
            }
        }
        self.append(entries)?;
        Ok(without_account)
    }

    fn standings(&mut self) -> Result<Vec<(String, Record)>, StoreError> {
        self.refresh()?;
        let accounts = self.contents.accounts.iter();
        Ok(accounts
            .map(|(user, account)| (user.to_string(), account.record))
            .collect())
    }

    fn set_password(&mut self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError> {
        let _lock = self.lock()?;
        self.refresh()?;
        if !self.contents.accounts.contains_key(user) {
            return Ok(false);
        }
        let with_new_hash = |entry| match entry {
            Entry::Account(name, _) if name == *user => Some(Entry::Account(name, hash.clone())),
            other => Some(other),
        };
        self.rewrite(with_new_hash, &[])?;
        Ok(true)
    }

    fn remove(&mut self, user: &Username) -> Result<bool, StoreError> {
        let _lock = self.lock()?;
        self.refresh()?;
        if !self.contents.accounts.contains_key(user) {
            return Ok(false);
        }
        self.rewrite(|entry| (entry.user() != user).then_some(entry), &[])?;
        Ok(true)
    }
}

/// Reads a whole file. The stamp is taken first, so a change during the read is noticed next time.
fn read_with_stamp(path: &Path) -> io::Result<(Vec<u8>, Stamp)> {
    let file = File::open(path)?;
    let stamp = Stamp::of_file(&file)?;
    let mut bytes = Vec::new();
    file.take(stamp.length).read_to_end(&mut bytes)?;
    Ok((bytes, stamp))
}

/// Makes `text` the rest of the file from position `start`, and waits until it is on the disk. Fails
/// if a program that takes no lock, such as an editor, has replaced the file meanwhile.
fn write_and_sync(path: &Path, start: u64, text: &str) -> io::Result<Stamp> {
    let mut file = File::options().write(true).open(path)?;
    if file.metadata()?.len() > start {
        file.set_len(start)?;
    }
    file.seek(SeekFrom::Start(start))?;
    file.write_all(text.as_bytes())?;
    user_files::allow_unsupported_sync(file.sync_data())?;
    let stamp = Stamp::of_file(&file)?;
    if !stamp.matches(path) {
        return Err(io::Error::other("another program has just replaced it"));
    }
    Ok(stamp)
}
