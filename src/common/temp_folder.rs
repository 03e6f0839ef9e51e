//! A folder for files that are needed only while a program runs.

use std::path::{self, PathBuf};
use std::{env, fs, io};

/// A new, empty folder, removed with all that is in it when this is dropped.
pub struct TempFolder {
    pub path: PathBuf,
}

impl TempFolder {
    /// Makes one inside the system's temporary folder.
    pub fn new() -> io::Result<TempFolder> {
        let name = format!("classroom-games-{:016x}", rand::random::<u64>());
        let path = path::absolute(env::temp_dir().join(name))?;
        fs::create_dir(&path)?;
        Ok(TempFolder { path })
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
