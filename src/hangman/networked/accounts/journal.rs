//! The accounts file on disk, as an append-only journal.
//!
//! A crash can stop a write halfway. If we rewrote the file for each change, that could destroy old
//! accounts. So we only add lines at the end, and sync them (wait until the disk has them). After a
//! crash, only the last line can be damaged, and no player has been told about that one yet.
//!
//! People change the file too, and they take no lock. So it is opened in append mode, where the
//! system puts each write at the true end. And a write counts only if, after the sync, the file
//! that has the name is the one that we wrote to, with nothing changed but our lines.
//!
//! On Windows, many programs cannot copy or replace a file that is open. So there we open it for each
//! write, and close it afterwards.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use super::account_table::AccountTable;
use super::file_locks::{self, FileLock};
use super::file_reader::{self, failure, line_failure};
use super::file_stamp::Stamp;
use super::{StoreError, file_format};
use crate::common::{console, user_files};

/// A copy that is half done can look like a whole file. So a file must be unchanged for this long.
const QUIET_TIME: Duration = Duration::from_millis(100);

const CHANGING: &str = "another program is changing it; let that finish";
const NEXT_STEP: &str = "put a good copy back, or restart the server to begin with no accounts";

/// An accounts file. Whoever calls its methods must hold the write lock.
pub struct Journal {
    path: PathBuf,
    /// Our lock, which keeps the file open. `None` on Windows, or if another server has the file.
    claim: Option<FileLock>,
    /// Whether the next write must first end the last line.
    lacks_newline: bool,
}

/// Lines that are in the file, but perhaps not yet on the disk.
pub struct Unsynced {
    file: File,
    text: String,
    /// The file's length before them.
    start: u64,
    /// The file's stamp after them.
    pub stamp: Stamp,
}

impl Journal {
    /// Opens or creates the file at start-up, and mends what a crash has left.
    pub fn open(path: &Path) -> Result<(Journal, AccountTable, Stamp), StoreError> {
        let named = |error| failure(path, error);
        let file = open_file(path, true).map_err(named)?;
        let claim = file_locks::claim(&file).map_err(named)?;
        let stamp = Stamp::of_file(&file).map_err(named)?;
        let contents = file_reader::read(path, &file)?;
        if !stamp.matches(path) {
            return Err(failure(path, CHANGING));
        }
        if let Some(number) = contents.half_written_line {
            let warning = line_failure(path, number, "dropping a half-written line.");
            console::warn(warning.to_string());
        }
        if contents.length < stamp.length {
            shorten(path, contents.length).map_err(named)?;
        }
        let mut journal = Journal {
            path: path.to_path_buf(),
            claim,
            lacks_newline: contents.lacks_newline,
        };
        let mut header = String::new();
        if contents.length == 0 {
            header = file_format::header();
        }
        // Even with no header to add, this ends the last line and checks the length.
        let unsynced = journal.append(&header, contents.length)?;
        let stamp = unsynced.stamp;
        journal.sync(unsynced)?;
        user_files::sync_folder_of(&file_locks::real_name(path));
        Ok((journal, contents.accounts, stamp))
    }

    /// Waits a moment if the file has only just been changed, in case more changes follow.
    fn wait_until_quiet(&self) -> Result<(), StoreError> {
        if let Ok(stamp) = Stamp::of_path(&self.path)
            && stamp.modified.elapsed().is_ok_and(|age| age < QUIET_TIME)
        {
            thread::sleep(QUIET_TIME);
            if !stamp.matches(&self.path) {
                return Err(failure(&self.path, CHANGING));
            }
        }
        Ok(())
    }

    /// Reads the file that has the name now, which must be whole. It never creates or mends one.
    pub fn reload(&mut self) -> Result<(AccountTable, Stamp), StoreError> {
        self.wait_until_quiet()?;
        let path = &self.path;
        let named = |error| failure(path, error);
        let opened = open_file(path, false);
        if file_reader::is_missing(&opened) {
            return Err(failure(path, format!("it is gone; {NEXT_STEP}")));
        }
        let file = opened.map_err(named)?;
        // This may be the same file as before, and then our old lock would block the new one.
        self.claim = None;
        self.claim = file_locks::claim(&file).map_err(named)?;

        let stamp = Stamp::of_file(&file).map_err(named)?;
        let contents = file_reader::read(path, &file)?;
        if !stamp.matches(path) {
            return Err(failure(path, CHANGING));
        }
        if contents.length == 0 {
            return Err(failure(path, format!("it is empty; {NEXT_STEP}")));
        }
        if let Some(number) = contents.half_written_line {
            let cause = "this line is not complete; mend it or delete it";
            return Err(line_failure(path, number, cause));
        }
        self.lacks_newline = contents.lacks_newline;
        Ok((contents.accounts, stamp))
    }

    /// Adds lines to a file that should be `start` bytes long. It does not wait for the disk.
    pub fn append(&mut self, lines: &str, start: u64) -> Result<Unsynced, StoreError> {
        let newline = if self.lacks_newline { "\n" } else { "" };
        let text = format!("{newline}{lines}");
        let opened = match &self.claim {
            Some(claim) => claim.file(),
            None => open_file(&self.path, false),
        };
        let file = opened.map_err(|error| failure(&self.path, error))?;
        match write_and_stamp(&file, &text) {
            Ok(stamp) if stamp.length == start + text.len() as u64 => {
                self.lacks_newline = false;
                Ok(Unsynced {
                    file,
                    text,
                    start,
                    stamp,
                })
            }
            Ok(_) => Err(failure(&self.path, CHANGING)),
            Err(error) => {
                let _ = self.undo(&file, &text, start);
                Err(failure(&self.path, error))
            }
        }
    }

    /// Returns once the lines are on the disk, in the file that has the name.
    pub fn sync(&mut self, lines: Unsynced) -> Result<(), StoreError> {
        if let Err(error) = user_files::allow_unsupported_sync(lines.file.sync_data()) {
            let _ = self.undo(&lines.file, &lines.text, lines.start);
            return Err(failure(&self.path, error));
        }
        if !lines.stamp.matches(&self.path) {
            return Err(failure(&self.path, CHANGING));
        }
        Ok(())
    }

    /// Takes back a write that failed, so that a restart does not find it. It cuts only our own text.
    fn undo(&self, mut file: &File, text: &str, start: u64) -> io::Result<()> {
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut tail)?;
        let is_ours = !tail.is_empty() && text.as_bytes().starts_with(&tail);
        if is_ours && Stamp::of_file(file)?.matches(&self.path) {
            shorten(&self.path, start)?;
        }
        Ok(())
    }
}

/// Opens the file for reading and appending.
fn open_file(path: &Path, create: bool) -> io::Result<File> {
    let mut options = user_files::private_file();
    options.read(true).append(true).create(create).open(path)
}

/// Writes text, and returns the stamp that the file has then.
fn write_and_stamp(mut file: &File, text: &str) -> io::Result<Stamp> {
    file.write_all(text.as_bytes())?;
    if cfg!(windows) {
        // Windows may set this time as late as when the file closes, which would look like an edit
        // by someone else. It leaves the time alone if we have set it.
        let _ = file.set_modified(SystemTime::now());
    }
    Stamp::of_file(file)
}

/// Cuts the end off the file. It opens the file again, as Windows forbids this in append mode.
fn shorten(path: &Path, length: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}
