//! The sample files. The compiler copies them into the program, so an installed `demo` can write
//! them without the project's source folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::BUILT_IN_WORDS;
use crate::stag::{BUNDLED_ACTIONS, BUNDLED_ENTITIES, BUNDLED_SCENARIOS};

/// The paths of the two files of STAG's built-in world.
pub const LIGHTHOUSE_ENTITIES: &str = "res/worlds/lighthouse.dot";
pub const LIGHTHOUSE_ACTIONS: &str = "res/worlds/lighthouse.xml";

/// One sample file.
struct Sample {
    /// The same path as in the source folder, so that the commands in the manual work unchanged.
    path: &'static str,
    text: &'static str,
}

const SAMPLES: [Sample; 8] = [
    Sample {
        path: "config.txt",
        text: include_str!("../../config.txt"),
    },
    Sample {
        path: "hangmanwords.txt",
        text: BUILT_IN_WORDS,
    },
    // We do not include the real file, because it has the passwords of anyone who has played in
    // the source folder.
    Sample {
        path: "hangmanPlayers.txt",
        text: "admin,admin,0\n",
    },
    Sample {
        path: "database.sql",
        text: include_str!("../../database.sql"),
    },
    Sample {
        path: "res/worlds/garden.dot",
        text: include_str!("../../res/worlds/garden.dot"),
    },
    Sample {
        path: "res/worlds/garden.xml",
        text: include_str!("../../res/worlds/garden.xml"),
    },
    Sample {
        path: LIGHTHOUSE_ENTITIES,
        text: BUNDLED_ENTITIES,
    },
    Sample {
        path: LIGHTHOUSE_ACTIONS,
        text: BUNDLED_ACTIONS,
    },
];

/// What `write_if_missing` did.
enum WriteOutcome {
    Written,
    AlreadyExists,
}

/// `demo init`: writes each sample file that is missing, and prints what it did.
pub fn init(folder: &Path) -> Result<(), Stop> {
    let report = write_missing_files(folder)?;
    console::print_lines(report)?;
    console::print_line("Run `server` beside config.txt, and `client` there for each player.")
}

/// Writes each sample file that is missing from a folder. Returns a report, with a line for each.
pub fn write_missing_files(folder: &Path) -> Result<Vec<String>, Stop> {
    let mut files = Vec::new();
    for sample in SAMPLES {
        files.push((folder.join(sample.path), sample.text));
    }
    for &(name, text) in BUNDLED_SCENARIOS {
        files.push((folder.join("res/scenarios").join(name), text));
    }
    let mut report = Vec::new();
    for (path, text) in files {
        let name = path.display();
        match write_if_missing(&path, text) {
            Ok(WriteOutcome::Written) => report.push(format!("Wrote {name}")),
            Ok(WriteOutcome::AlreadyExists) => report.push(format!("Kept  {name}")),
            Err(error) => return Err(Stop::Failed(format!("cannot write {name}: {error}."))),
        }
    }
    Ok(report)
}

/// Writes a file, unless it already exists.
fn write_if_missing(path: &Path, text: &str) -> io::Result<WriteOutcome> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = match File::create_new(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            return Ok(WriteOutcome::AlreadyExists);
        }
        Err(error) => return Err(error),
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Remove the half-written file. Otherwise the next run would see it and keep it.
        let _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(WriteOutcome::Written)
}
