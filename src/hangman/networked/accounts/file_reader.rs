//! Reads an accounts file from start to end. It takes no lock and changes nothing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::StoreError;
use super::account_table::{self, AccountTable};
use super::file_format::{self, Entry};

/// Several times longer than any line that we write.
const MAX_LINE_BYTES: u64 = 4096;

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    pub accounts: AccountTable,
    /// The number of bytes in the complete lines. It is 0 if even the first line is not complete.
    pub length: u64,
    /// Whether the last complete line has no newline after it. Some editors leave that out.
    pub lacks_newline: bool,
    /// The number of a last line that was only half written, if there is one.
    pub half_written_line: Option<u64>,
}

/// Reads a file that has just been opened. Errors name `path` and the line.
pub fn read(path: &Path, file: &File) -> Result<Contents, StoreError> {
    let mut reader = BufReader::new(file);
    let mut contents = Contents::default();
    for number in 1_u64.. {
        let mut bytes = Vec::new();
        let mut one_line = (&mut reader).take(MAX_LINE_BYTES);
        let read = one_line.read_until(b'\n', &mut bytes);
        let length = read.map_err(|error| StoreError::in_file(path, error))? as u64;
        if length == 0 {
            break;
        }
        // Only the file's last line can end without a newline before it reaches the limit.
        let lacks_newline = !bytes.ends_with(b"\n") && length < MAX_LINE_BYTES;
        let line = str::from_utf8(&bytes).map(str::trim_ascii_end);
        let error_here = |cause: String| StoreError::on_line(path, number, cause);

        if number == 1 {
            if lacks_newline && file_format::header().as_bytes().starts_with(&bytes) {
                // A server crashed while it created the file, so treat the file as empty.
                break;
            }
            let header = String::from_utf8_lossy(&bytes);
            file_format::check_header(header.trim_ascii_end()).map_err(error_here)?;
        } else if let Some(entry) = line.ok().and_then(Entry::decode) {
            account_table::apply(&mut contents.accounts, entry).map_err(error_here)?;
        } else if line != Ok("") {
            if lacks_newline {
                contents.half_written_line = Some(number);
                break;
            }
            return Err(error_here(file_format::explain_bad_line(&bytes)));
        }
        contents.length += length;
        contents.lacks_newline = lacks_newline;
    }
    Ok(contents)
}

/// Whether an attempt failed because there is no such file.
pub fn is_missing<T>(attempt: &io::Result<T>) -> bool {
    matches!(attempt, Err(error) if error.kind() == io::ErrorKind::NotFound)
}
