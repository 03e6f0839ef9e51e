//! Runs the `stag` program, on small worlds written in shorthand and on servers to mark.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::LazyLock;

use crate::host::SERVER;
use crate::puzzles::action;
use crate::support::process::{Ended, Process};

pub const STAG: &str = env!("CARGO_BIN_EXE_stag");

pub fn stag(args: &[&str]) -> Ended {
    Process::start(Command::new(STAG).args(args)).finish()
}

/// Runs a tool on two files named `e` and `a`.
pub fn on_files(args: &[&str], entities: &str, actions: &str) -> Ended {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("e"), entities).unwrap();
    fs::write(folder.path().join("a"), actions).unwrap();
    Process::start(
        Command::new(STAG)
            .args(args)
            .args(["e", "a"])
            .current_dir(&folder),
    )
    .finish()
}

/// Runs a tool on a world with a place or action to each line, from line 2.
/// A place is `name | artefacts | furniture`.
pub fn on_world(
    args: &[&str],
    places: &[impl AsRef<str>],
    paths: &str,
    actions: &[impl AsRef<str>],
) -> Ended {
    let place = |text: &str| {
        let parts: Vec<_> = text.split('|').chain(["", ""]).collect();
        format!(
            "{{ {} subgraph artefacts {{{}}} subgraph furniture {{{}}} }}\n",
            parts[0].trim(),
            parts[1],
            parts[2]
        )
    };
    let places: String = places.iter().map(|text| place(text.as_ref())).collect();
    let actions: String = actions.iter().map(|text| action(text.as_ref())).collect();
    on_files(
        args,
        &format!("digraph {{ subgraph locations {{\n{places}}} subgraph paths {{ {paths} }} }}"),
        &format!("<actions>\n{actions}</actions>"),
    )
}

/// Copies of some shorthand, in which `#` stands for each copy's number.
pub fn numbered(pattern: &str, count: usize) -> Vec<String> {
    (0..count)
        .map(|n| pattern.replace('#', &n.to_string()))
        .collect()
}

/// The command that launches our own server.
pub fn ours() -> String {
    format!("'{SERVER}' stag {{entities}} {{actions}} --port {{port}}")
}

/// The command that launches the other server, with a fault or none.
pub fn other(fault: &str) -> String {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("other_server");
        // Built aside and then renamed, in case another run of the tests is using it.
        let aside = program.with_file_name(format!("other_server_{}", process::id()));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "tests/stag/other_server/main.rs", "-o"]);
        assert!(rustc.arg(&aside).status().unwrap().success());
        fs::rename(aside, &program).unwrap();
        program
    });
    format!(
        "'{}' {{entities}} {{actions}} {{port}} {fault}",
        PROGRAM.display()
    )
}

/// Marks a server, with time to spare on a busy machine.
pub fn mark(launch: &str, args: &[&str]) -> Ended {
    stag(&[&["mark", "--launch", launch, "--timeout-seconds=60"], args].concat())
}

/// Each line of the totals: the name, the marks earned and the marks on offer.
pub fn totals(report: &str) -> Vec<(&str, u32, u32)> {
    let (_, table) = report.rsplit_once("\n\n").expect(report);
    let rows = table.lines().map(|line| line.split_once(" / ").unwrap());
    let rows = rows.map(|(score, rest)| (score.trim(), rest.split_once(' ').unwrap()));
    rows.map(|(score, (most, name))| (name.trim(), score.parse().unwrap(), most.parse().unwrap()))
        .collect()
}
