//! Notices that a file has changed, without reading it.
//!
//! A stamp is what one `stat` call says about a file. An edit changes its times, even if the length
//! stays the same. `mv`, or an editor that saves by renaming, gives the name to another file, which
//! has another inode number.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// Equal stamps mean the same file with the same contents.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    pub length: u64,
    pub modified: SystemTime,
    #[cfg(unix)]
    device_and_inode: (u64, u64),
    /// Seconds and nanoseconds. `cp -p` can set `modified` back, but not this.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl Stamp {
    /// The stamp of the file that has this name now.
    pub fn of_path(path: &Path) -> io::Result<Stamp> {
        Stamp::new(&fs::metadata(path)?)
    }

    /// The stamp of an open file, whatever its name is now.
    pub fn of_file(file: &File) -> io::Result<Stamp> {
        Stamp::new(&file.metadata()?)
    }

    /// Whether the file that has this name now is still the one that was stamped, unchanged.
    pub fn matches(self, path: &Path) -> bool {
        Stamp::of_path(path).is_ok_and(|now| now == self)
    }

    /// Picks out the facts that a change would alter.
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
