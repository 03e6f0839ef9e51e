//! The accounts file on disk, as an append-only journal.
//!
//! A crash can stop a write halfway. If we rewrote the file for each change, that could destroy old
//! accounts. So we only add lines at the end, and sync them (wait until the disk has them). After a
//! crash, only the last line can be damaged, and no player has been told about that one yet.
//!
//! People change the file too, and they take no lock. So it is opened in append mode, where the
//! system puts each write at the end, however long the file is by then. After the sync, we compare
//! stamps (`common/file_stamp.rs`). If someone has edited or replaced the file, the write counts as failed.
//!
//! The file is open only during a write, because on Windows many programs cannot copy an open file.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use super::format::{self, AccountTable, Contents};
use super::locks;
use crate::common::file_stamp::Stamp;
use crate::common::{console, user_files};
use crate::hangman::networked::accounts::StoreError;

/// A file that is only half copied can look complete. So we read a changed file only after it has
/// stayed the same for this long.
const SETTLE_TIME: Duration = Duration::from_millis(100);

const CHANGING: &str = "another program is changing it; let that finish";
const HOW_TO_RECOVER: &str =
    "put a good copy back, or restart the server to begin with no accounts";

/// An accounts file. Whoever calls its methods must hold the write lock.
pub struct Journal {
    path: PathBuf,
    /// Whether the next write must first end the last line.
    lacks_newline: bool,
}

/// The accounts that the file held at one moment, and its stamp at that moment.
pub struct Snapshot {
    pub accounts: AccountTable,
    pub stamp: Stamp,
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
    pub fn open(path: &Path) -> Result<(Journal, Snapshot), StoreError> {
        let with_path = |error| StoreError::in_file(path, error);
        let file = append_mode().create(true).open(path).map_err(with_path)?;
        let (contents, stamp) = read_and_stamp(path, &file)?;
        if let Some(number) = contents.half_written_line {
            let warning = StoreError::on_line(path, number, "dropping a half-written line.");
            console::warn(warning.to_string());
        }
        if contents.length < stamp.length {
            shorten(path, contents.length).map_err(with_path)?;
        }
        let mut journal = Journal {
            path: path.to_path_buf(),
            lacks_newline: contents.lacks_newline,
        };
        let header = if contents.length == 0 {
            format::header()
        } else {
            String::new()
        };
        // Even with no header to add, this ends the last line and checks the length.
        let unsynced = journal.append(&header, contents.length)?;
        let stamp = unsynced.stamp;
        journal.sync(unsynced)?;
        user_files::sync_folder_of(&locks::follow_links(path));
        let accounts = contents.accounts;
        Ok((journal, Snapshot { accounts, stamp }))
    }

    /// Waits a moment if the file has only just been changed, in case more changes follow.
    fn wait_until_settled(&self) -> Result<(), StoreError> {
        if let Ok(stamp) = Stamp::of_path(&self.path)
            && stamp.modified.elapsed().is_ok_and(|age| age < SETTLE_TIME)
        {
            thread::sleep(SETTLE_TIME);
            if !stamp.matches(&self.path) {
                return Err(StoreError::in_file(&self.path, CHANGING));
            }
        }
        Ok(())
    }

    /// Reads the file again. Unlike `open`, it fails if the file is missing, empty or incomplete.
    pub fn reload(&mut self) -> Result<Snapshot, StoreError> {
        self.wait_until_settled()?;
        let path = &self.path;
        let with_path = |error| StoreError::in_file(path, error);
        let opened = append_mode().open(path);
        if format::is_missing(&opened) {
            let cause = format!("it is gone; {HOW_TO_RECOVER}");
            return Err(StoreError::in_file(path, cause));
        }
        let file = opened.map_err(with_path)?;
        let (contents, stamp) = read_and_stamp(path, &file)?;
        if contents.length == 0 {
            let cause = format!("it is empty; {HOW_TO_RECOVER}");
            return Err(StoreError::in_file(path, cause));
        }
        if let Some(number) = contents.half_written_line {
            let cause = "this line is not complete; mend it or delete it";
            return Err(StoreError::on_line(path, number, cause));
        }
        self.lacks_newline = contents.lacks_newline;
        let accounts = contents.accounts;
        Ok(Snapshot { accounts, stamp })
    }

    /// Adds lines to a file that should be `start` bytes long. It does not wait for the disk.
    pub fn append(&mut self, lines: &str, start: u64) -> Result<Unsynced, StoreError> {
        let newline = if self.lacks_newline { "\n" } else { "" };
        let text = format!("{newline}{lines}");
        let opened = append_mode().open(&self.path);
        let file = opened.map_err(|error| StoreError::in_file(&self.path, error))?;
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
            Ok(_) => Err(StoreError::in_file(&self.path, CHANGING)),
            Err(error) => {
                let _ = self.undo(&file, &text, start);
                Err(StoreError::in_file(&self.path, error))
            }
        }
    }

    /// Waits until the lines are on the disk. Fails if someone has edited or replaced the file.
    pub fn sync(&mut self, lines: Unsynced) -> Result<(), StoreError> {
        if let Err(error) = user_files::allow_unsupported_sync(lines.file.sync_data()) {
            let _ = self.undo(&lines.file, &lines.text, lines.start);
            return Err(StoreError::in_file(&self.path, error));
        }
        if !lines.stamp.matches(&self.path) {
            return Err(StoreError::in_file(&self.path, CHANGING));
        }
        Ok(())
    }

    /// Removes a failed write from the file, so that a restart does not find it. If the file ends
    /// with anything but our own text, it is left alone.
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

/// Options that open the file for reading and appending.
fn append_mode() -> OpenOptions {
    let mut options = user_files::private_file();
    options.read(true).append(true);
    options
}

/// Reads a file that has just been opened. Fails if it changes during the read.
fn read_and_stamp(path: &Path, file: &File) -> Result<(Contents, Stamp), StoreError> {
    let with_path = |error| StoreError::in_file(path, error);
    locks::check_for_older_server(file, locks::ANOTHER_SERVER).map_err(with_path)?;
    let stamp = Stamp::of_file(file).map_err(with_path)?;
    let contents = format::read(path, file)?;
    if !stamp.matches(path) {
        return Err(StoreError::in_file(path, CHANGING));
    }
    contents.print_warnings(path);
    Ok((contents, stamp))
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
