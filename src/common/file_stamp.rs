//! Notices that a file has changed, without reading it.
//!
//! A *stamp* is some of a file's metadata: its length, its times, and its inode number (the number by
//! which Unix identifies a file). An edit changes the times, even if the length stays the same. `mv`,
//! or an editor that saves by renaming, puts another file at the path, with another inode number.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// Equal stamps mean the same file with the same contents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub length: u64,
    pub modified: SystemTime,
    #[cfg(unix)]
    device_and_inode: (u64, u64),
    /// Unix's `ctime`, in seconds and nanoseconds. `cp -p` can set `modified` back, but not this.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl Stamp {
    /// The stamp of the file that is at this path now.
    pub fn of_path(path: &Path) -> io::Result<Stamp> {
        Stamp::new(&fs::metadata(path)?)
    }

    /// The stamp of an open file, even if it has been renamed or deleted.
    pub fn of_file(file: &File) -> io::Result<Stamp> {
        Stamp::new(&file.metadata()?)
    }

    /// Whether the file at this path is still the one that was stamped, and is unchanged.
    pub fn matches(self, path: &Path) -> bool {
        Stamp::of_path(path).is_ok_and(|now| now == self)
    }

    /// Makes a stamp from a file's metadata.
    fn new(metadata: &Metadata) -> io::Result<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Ok(Stamp {
            length: metadata.len(),
            modified: metadata.modified()?,
            #[cfg(unix)]
            device_and_inode: (metadata.dev(), metadata.ino()),
            #[cfg(unix)]
            status_changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}
