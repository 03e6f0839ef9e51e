//! The sample files, compiled in so that an installed `demo` needs no checkout.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::WORDS;
use crate::stag::BUNDLED_WORLD;

pub const LIGHTHOUSE: [&str; 2] = ["res/worlds/lighthouse.dot", "res/worlds/lighthouse.xml"];

/// Each has the path that it has in a checkout, so the manual's commands work unchanged.
const FILES: [(&str, &str); 8] = [
    ("config.txt", include_str!("../../config.txt")),
    ("hangmanwords.txt", WORDS),
    // Not the checkout's own file, which holds the passwords of anyone who has played there.
    ("hangmanPlayers.txt", "admin,admin,0\n"),
    ("database.sql", include_str!("../../database.sql")),
    (
        "res/worlds/garden.dot",
        include_str!("../../res/worlds/garden.dot"),
    ),
    (
        "res/worlds/garden.xml",
        include_str!("../../res/worlds/garden.xml"),
    ),
    (LIGHTHOUSE[0], BUNDLED_WORLD[0]),
    (LIGHTHOUSE[1], BUNDLED_WORLD[1]),
];

/// `demo init`: writes each file that is missing, and then says what it did.
pub fn init(folder: &Path) -> Result<(), Stop> {
    console::print_lines(write_all(folder)?)?;
    console::print_line("Run `server` beside config.txt, and `client` there for each player.")
}

/// Writes each file that is missing from a folder, and returns a line about each.
pub fn write_all(folder: &Path) -> Result<Vec<String>, Stop> {
    let outcome = |(name, text)| {
        let path = folder.join(name);
        match write_new(&path, text) {
            Ok(true) => Ok(format!("Wrote {}", path.display())),
            Ok(false) => Ok(format!("Kept  {}", path.display())),
            Err(error) => Err(Stop::Failed(format!(
                "cannot write {}: {error}.",
                path.display()
            ))),
        }
    };
    FILES.into_iter().map(outcome).collect()
}

/// Writes a file unless one is there, and says whether it did.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        created => created?,
    };
    // Half a file would be kept by the next run.
    file.write_all(text.as_bytes())
        .inspect_err(|_| _ = fs::remove_file(path))?;
    Ok(true)
}
