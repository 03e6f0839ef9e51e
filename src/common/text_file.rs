//! Reads a text file the same way whichever editor saved it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The largest file that can be read.
pub const MAX_BYTES: u64 = 64 * 1024 * 1024;

/// Reads a UTF-8 file of up to 64 MiB, with `\n` ending each line. A byte-order mark is removed.
pub fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        let cause = "it is larger than the limit of 64 MiB";
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&b| b == b'\n').count();
        let cause = format!("line {line} is not UTF-8 text; save the file as UTF-8");
        io::Error::new(ErrorKind::InvalidData, cause)
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if !text.contains('\r') {
        return Ok(text.to_string());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_bytes(bytes: &[u8]) -> io::Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path())
    }

    #[test]
    fn byte_order_marks_and_line_endings_make_no_difference() {
        for saved in ["a\nb\n", "\u{feff}a\r\nb\r\n", "a\rb\r"] {
            assert_eq!(read_bytes(saved.as_bytes()).unwrap(), "a\nb\n");
        }
    }

    #[test]
    fn another_encoding_is_named_by_line() {
        let error = read_bytes(b"tea\ncaf\xe9\n").unwrap_err().to_string();
        assert_eq!(error, "line 2 is not UTF-8 text; save the file as UTF-8");
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_BYTES + 1).unwrap();
        let error = read(file.path()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FileTooLarge);
    }
}
