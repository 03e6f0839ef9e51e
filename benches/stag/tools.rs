//! `stag solve` and `stag mark`, as whole programs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::puzzles;
use crate::support::{median, time};

const STAG: &str = env!("CARGO_BIN_EXE_stag");
const ROUNDS: usize = 5;
/// The solver must work with its whole address space held to this.
const MEMORY_MIB: usize = 200;

/// Prints the time to solve each world, and to mark our server.
pub fn measure() {
    solve("garden", Path::new("res/worlds/garden"), "trophy");
    solve("lighthouse", Path::new("res/worlds/lighthouse"), "medal");
    for count in [50, 100, 200] {
        let folder = tempfile::tempdir().unwrap();
        let world = folder.path().join("world");
        for (ending, text) in ["dot", "xml"].into_iter().zip(puzzles::chain(count)) {
            fs::write(world.with_extension(ending), text).unwrap();
        }
        solve(
            &format!("{} places, {count} puzzles", 2 * count),
            &world,
            &format!("key{count}"),
        );
    }
    let launch = format!(
        "'{}' stag {{entities}} {{actions}} --port {{port}}",
        env!("CARGO_BIN_EXE_server")
    );
    report(
        "mark our server",
        Command::new(STAG).args(["mark", "--launch", &launch]),
    );
}

/// Times the solver on one world, under the limit on memory.
fn solve(name: &str, world: &Path, goal: &str) {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("ulimit -v {}; exec \"$@\"", MEMORY_MIB * 1024),
    ]);
    command.args(["sh", STAG, "solve", "--goal", goal]);
    command.args(["dot", "xml"].map(|ending| world.with_extension(ending)));
    report(
        &format!("solve {name}, within {MEMORY_MIB} MiB"),
        &mut command,
    );
}

/// Prints the median time of a command that must succeed.
fn report(name: &str, command: &mut Command) {
    let mut lines = 0;
    let mut run = || {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        lines = String::from_utf8_lossy(&output.stdout).lines().count();
    };
    let taken = median((0..ROUNDS).map(|_| time(&mut run)));
    println!("{name}: {taken:.1?}, {lines} lines");
}
