//! The time that `stag solve` and `stag mark` take, as whole programs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::puzzles;
use crate::support::{median, time};

const STAG: &str = env!("CARGO_BIN_EXE_stag");
const ROUNDS: usize = 5;
/// We limit the solver's address space to this with `ulimit`, and it must still succeed.
const MEMORY_MIB: usize = 200;

/// Prints the time to solve each world, and to mark our server.
pub fn measure() {
    time_solver("garden", Path::new("res/worlds/garden"), "trophy");
    time_solver("lighthouse", Path::new("res/worlds/lighthouse"), "medal");
    for count in [50, 100, 200] {
        let folder = tempfile::tempdir().unwrap();
        let world = folder.path().join("world");
        for (extension, text) in ["dot", "xml"]
            .into_iter()
            .zip(puzzles::chained_world(count))
        {
            fs::write(world.with_extension(extension), text).unwrap();
        }
        time_solver(
            &format!("{} places, {count} puzzles", 2 * count),
            &world,
            &format!("key{count}"),
        );
    }
    let launch = format!(
        "'{}' stag {{entities}} {{actions}} --port {{port}}",
        env!("CARGO_BIN_EXE_server")
    );
    print_median_time(
        "mark our server",
        Command::new(STAG).args(["mark", "--launch", &launch]),
    );
}

/// Times the solver on one world, under the limit on memory.
fn time_solver(name: &str, world: &Path, goal: &str) {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("ulimit -v {}; exec \"$@\"", MEMORY_MIB * 1024),
    ]);
    command.args(["sh", STAG, "solve", "--goal", goal]);
    command.args(["dot", "xml"].map(|extension| world.with_extension(extension)));
    print_median_time(
        &format!("solve {name}, within {MEMORY_MIB} MiB"),
        &mut command,
    );
}

/// Prints the median time of a command that must succeed.
fn print_median_time(name: &str, command: &mut Command) {
    let mut lines = 0;
    let mut run = || {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        lines = String::from_utf8_lossy(&output.stdout).lines().count();
    };
    let median_time = median((0..ROUNDS).map(|_| time(&mut run)));
    println!("{name}: {median_time:.1?}, {lines} lines");
}
