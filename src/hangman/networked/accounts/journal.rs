//! The accounts file on disk: locked, only ever appended to, and synced before a write counts.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::StoreError;
use super::file_format::{self, Entry};
use crate::common::{console, user_files};

/// Several times the longest line that we write.
const MAX_LINE_BYTES: u64 = 4096;

/// An open accounts file.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// Where the last whole line ends. Anything past this is left from a write that failed.
    length: u64,
}

impl Journal {
    /// Opens or creates the file, and hands each entry to `apply`, which may object to it.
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
        let ends_a_line = journal.replay(apply)?;
        if journal.length == 0 {
            journal.append(&file_format::header())?;
            user_files::sync_folder_of(path);
        } else if !ends_a_line {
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

    /// Writes after the last whole line, in place of anything that is there.
    fn write_at_end(&mut self, lines: &str) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            self.file.set_len(self.length)?;
        }
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(lines.as_bytes())?;
        self.file.sync_data()
    }

    /// Reads every whole line, and says whether the last has its ending, which editors may omit.
    fn replay(
        &mut self,
        mut apply: impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<bool, StoreError> {
        let mut reader = BufReader::new(&self.file);
        let mut ends_a_line = true;
        for number in 1_u64.. {
            let mut bytes = Vec::new();
            let mut one_line = (&mut reader).take(MAX_LINE_BYTES);
            let read = one_line.read_until(b'\n', &mut bytes);
            let length = read.map_err(|error| failure(&self.path, error))? as u64;
            let is_last = !bytes.ends_with(b"\n") && length < MAX_LINE_BYTES;
            let header_is_torn =
                number == 1 && file_format::header().as_bytes().starts_with(&bytes);
            if length == 0 || (is_last && header_is_torn) {
                break;
            }
            let line = str::from_utf8(&bytes).map(str::trim_ascii_end);
            let place = || format!("{}:{number}", self.path.display());
            let verdict = match (line, line.ok().and_then(Entry::decode)) {
                _ if number == 1 => file_format::check_header(line.unwrap_or_default()),
                (Ok(""), _) => Ok(()),
                (_, Some(entry)) => apply(entry),
                (_, None) if is_last => {
                    console::warn(format!("{}: dropping a half-written line.", place()));
                    break;
                }
                (_, None) => Err("this line cannot be read; mend it or delete it".to_string()),
            };
            verdict.map_err(|why| StoreError(format!("{}: {why}", place())))?;
            self.length += length;
            ends_a_line = !is_last;
        }
        Ok(ends_a_line)
    }
}

/// Names the file in an error.
fn failure(path: &Path, error: io::Error) -> StoreError {
    StoreError(format!("{}: {error}", path.display()))
}
