//! The sample files. The compiler copies them into the program, so an installed `demo` can write
//! them without the project's source folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use classroom_games::common::console;
use classroom_games::common::stop::Stop;
use classroom_games::hangman::word_list;
use classroom_games::stag::bundled;

const GARDEN_ENTITIES: &str = include_str!("../../../res/worlds/garden.dot");
const GARDEN_ACTIONS: &str = include_str!("../../../res/worlds/garden.xml");

/// The path and the text of each sample file. The path is the same as in the source folder, so that
/// the commands in the manual work unchanged.
const SAMPLES: [(&str, &str); 8] = [
    ("hangmanwords.txt", word_list::BUILT_IN),
    // These two are not the files at the top of the source folder, which may hold real passwords.
    ("config.txt", include_str!("../../../res/config.txt")),
    ("hangmanPlayers.txt", "admin,admin,0\n"),
    ("database.sql", include_str!("../../../database.sql")),
    ("res/worlds/garden.dot", GARDEN_ENTITIES),
    ("res/worlds/garden.xml", GARDEN_ACTIONS),
    ("res/worlds/lighthouse.dot", bundled::ENTITIES),
    ("res/worlds/lighthouse.xml", bundled::ACTIONS),
];

/// `demo init`: writes each sample file that is missing, and prints what it did.
pub fn init(folder: &Path) -> Result<(), Stop> {
    let report = write_missing_files(folder)?;
    console::print_lines(report)?;
    console::print_line("Run `server` beside config.txt, and `client` there for each player.")
}

/// Writes each sample file that is missing from a folder. Returns a report, with a line for each.
pub fn write_missing_files(folder: &Path) -> Result<Vec<String>, Stop> {
    let mut files = Vec::new();
    for (path, text) in SAMPLES {
        files.push((folder.join(path), text));
    }
    for &(name, text) in bundled::SCENARIOS {
        files.push((folder.join("res/scenarios").join(name), text));
    }
    let mut report = Vec::new();
    for (path, text) in files {
        let name = path.display();
        match write_if_missing(&path, text) {
            Ok(true) => report.push(format!("Wrote {name}")),
            Ok(false) => report.push(format!("Kept  {name}")),
            Err(error) => return Err(Stop::Failed(format!("cannot write {name}: {error}."))),
        }
    }
    Ok(report)
}

/// Writes a file, unless it already exists. Returns whether it wrote the file.
fn write_if_missing(path: &Path, text: &str) -> io::Result<bool> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = match File::create_new(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        Err(error) => return Err(error),
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Remove the half-written file. Otherwise the next run would see it and keep it.
        let _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(true)
}
