//! Runs the JDK's programs in the same way on every machine.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::mark::error::{MarkerError, cannot_read_file, cannot_use_temp_folder};
use crate::mark::quoting::printable;
use crate::mark::unzip::name_of;

pub const MIN_JDK_VERSION: u32 = 17;
/// The first three make a JVM start sooner. It then optimises less, but our JVMs run only briefly.
/// The language matters too: in Turkish, the lower case of "INV" is not "inv".
const JVM_OPTIONS: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Duser.language=en",
    "-Duser.country=GB",
    "-Dfile.encoding=UTF-8",
];

/// A command that runs `java` or `javac`: from `JAVA_HOME` if it is there, as Maven does.
pub fn command(program: &str) -> Command {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let mut command =
        match env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin").join(&name)) {
            Some(path) if path.is_absolute() && path.is_file() => Command::new(path),
            _ => Command::new(name),
        };
    let prefix = if program == "javac" { "-J" } else { "" };
    command.args(JVM_OPTIONS.map(|option| format!("{prefix}{option}")));
    // In the C locale, Java cannot open a file whose name has an accent.
    command.env("LC_ALL", "C.UTF-8");
    command
}

/// Checks that the JDK is new enough, and that each of `--jar`'s files can be read.
pub fn check_tools(jars: &[PathBuf]) -> Result<(), MarkerError> {
    for jar in jars {
        fs::read(jar).map_err(|error| cannot_read_file(jar, error))?;
    }
    match (version_of("javac"), version_of("java")) {
        (Some(javac), Some(java)) if javac >= MIN_JDK_VERSION && java >= javac => Ok(()),
        (Some(javac), Some(java)) => Err(MarkerError::of_machine(format!(
            "this machine has `javac` {javac} and `java` {java}, which is not the submission's fault. Both \
             must be {MIN_JDK_VERSION} or later, and `java` must not be older than `javac`. Set JAVA_HOME to one such JDK."
        ))),
        _ => Err(no_jdk()),
    }
}

/// The main version of a program, which prints `javac 17.0.2`, `openjdk version "21"` or `javac 1.8.0`.
pub fn version_of(program: &str) -> Option<u32> {
    let output = command(program).arg("-version").output().ok()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let (_, version) = text
        .split_once(" version \"")
        .or(text.split_once("javac "))?;
    let mut numbers = version
        .trim_start_matches("1.")
        .split(|c: char| !c.is_ascii_digit());
    numbers.next()?.parse().ok()
}

/// Unpacks an archive into a new folder inside `work`, and returns that folder.
pub fn unzip(
    archive: &Path,
    work: &Path,
    max_mib: u64,
    time_limit: Duration,
) -> Result<PathBuf, MarkerError> {
    let (source, folder) = (work.join("Unzip.java"), work.join("unpacked"));
    fs::write(&source, include_str!("Unzip.java"))
        .and_then(|()| fs::create_dir(&folder))
        .map_err(cannot_use_temp_folder)?;
    let mut java = command("java");
    java.arg(source)
        .arg(path::absolute(archive).unwrap_or_default())
        .arg(&folder)
        .args([max_mib.to_string(), time_limit.as_millis().to_string()]);
    let output = java.output().map_err(|_| no_jdk())?;
    if output.status.success() {
        return Ok(folder);
    }
    let name = printable(name_of(archive));
    let reason = printable(String::from_utf8_lossy(&output.stdout).trim());
    if reason.is_empty() {
        // `Unzip.java` itself did not run.
        return Err(no_jdk());
    }
    Err(format!("{name} cannot be unpacked: {reason}.").into())
}

/// The error for a JDK whose programs do not run.
pub fn no_jdk() -> MarkerError {
    MarkerError::of_machine(format!(
        "cannot run `javac` and `java`. Install a JDK, version {MIN_JDK_VERSION} or later, and put its `bin` \
         folder on PATH or set JAVA_HOME."
    ))
}
