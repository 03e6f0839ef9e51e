//! The accounts file on disk, as an append-only journal.
//!
//! A crash can stop a write halfway. If we rewrote the file for each change, that could destroy old
//! accounts. So we only add lines at the end, and sync them (wait until the disk has them). After a
//! crash, only the last line can be damaged, and no player has been told about that one yet.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::file_format::{self, Entry};
use crate::common::{console, user_files};

/// Several times longer than any line that we write.
const MAX_LINE_BYTES: u64 = 4096;

/// An open accounts file.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// Where the last whole line ends. Anything past this is left from a write that failed.
    length: u64,
}

impl Journal {
    /// Opens or creates the file, and hands each entry to `apply`, which may refuse it.
    pub fn open(
        path: &Path,
        apply: impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<Journal, StoreError> {
        let file = user_files::private_file()
            .read(true)
            .create(true)
            .open(path)
            .and_then(|file| user_files::lock(file, "another server is using it"))
            .map_err(|error| failure(path, error))?;
        let mut journal = Journal {
            path: path.to_path_buf(),
            file,
            length: 0,
        };
        let ends_with_newline = journal.replay(apply)?;
        if journal.length == 0 {
            journal.append(&file_format::header())?;
            user_files::sync_folder_of(path);
        } else if !ends_with_newline {
            journal.append("\n")?;
        }
        Ok(journal)
    }

    /// Adds lines, and returns once they are on the disk.
    pub fn append(&mut self, lines: &str) -> Result<(), StoreError> {
        if let Err(error) = self.write_at_end(lines) {
            // The caller will report failure, so a restart must not find these lines either.
            let _ = self.file.set_len(self.length);
            return Err(failure(&self.path, error));
        }
        self.length += lines.len() as u64;
        Ok(())
    }

    /// Writes after the last whole line, replacing any half-written line.
    fn write_at_end(&mut self, lines: &str) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            self.file.set_len(self.length)?;
        }
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(lines.as_bytes())?;
        self.file.sync_data()
    }

    /// Hands each entry to `apply`. Returns whether the file ends with a newline: editors may omit it.
    fn replay(
        &mut self,
        mut apply: impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<bool, StoreError> {
        let mut reader = BufReader::new(&self.file);
        let mut ends_with_newline = true;
        for number in 1_u64.. {
            let mut bytes = Vec::new();
            let mut one_line = (&mut reader).take(MAX_LINE_BYTES);
            let read = one_line.read_until(b'\n', &mut bytes);
            let length = read.map_err(|error| failure(&self.path, error))? as u64;
            if length == 0 {
                break;
            }
            let lacks_newline = !bytes.ends_with(b"\n") && length < MAX_LINE_BYTES;
            let line = str::from_utf8(&bytes).map(str::trim_ascii_end);
            let location = || format!("{}:{number}", self.path.display());
            let error_here =
                |why: String| StoreError::Unavailable(format!("{}: {why}", location()));

            if number == 1 {
                if lacks_newline && file_format::header().as_bytes().starts_with(&bytes) {
                    // The server crashed while it created the file, so treat the file as empty.
                    break;
                }
                file_format::check_header(line.unwrap_or_default()).map_err(error_here)?;
            } else if let Some(entry) = line.ok().and_then(Entry::decode) {
                apply(entry).map_err(error_here)?;
            } else if line != Ok("") {
                if lacks_newline {
                    console::warn(format!("{}: dropping a half-written line.", location()));
                    break;
                }
                return Err(error_here(
                    "this line cannot be read; mend it or delete it".into(),
                ));
            }
            self.length += length;
            ends_with_newline = !lacks_newline;
        }
        Ok(ends_with_newline)
    }
}

/// Names the file in an error.
fn failure(path: &Path, error: io::Error) -> StoreError {
    StoreError::Unavailable(format!("{}: {error}", path.display()))
}
