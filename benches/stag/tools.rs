//! The time that `stag solve`, `stag scenarios` and `stag mark` take, as whole programs.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use crate::puzzles;
use crate::support::{median, time};

pub const STAG: &str = env!("CARGO_BIN_EXE_stag");
const ROUNDS: usize = 5;
/// We limit a tool's address space to this with `ulimit`, and it must still succeed.
const MEMORY_MIB: usize = 200;

/// Prints the time to solve each world, to write scenarios, and to mark our server.
pub fn measure() {
    time_solver("garden", Path::new("res/worlds/garden"), "trophy");
    time_solver("lighthouse", Path::new("res/worlds/lighthouse"), "medal");
    for name in ["garden", "lighthouse"] {
        time_scenarios(
            name,
            &Path::new("res/worlds").join(name),
            Duration::from_secs(1),
        );
    }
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
        if count == 100 {
            time_scenarios("200 places, 100 puzzles", &world, Duration::from_secs(10));
        }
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

/// The command that runs a tool on a world, under the limit on memory.
fn limited_command(tool: &str, world: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("ulimit -v {}; exec \"$@\"", MEMORY_MIB * 1024),
    ]);
    command.args(["sh", STAG, tool]);
    command.args(["dot", "xml"].map(|extension| world.with_extension(extension)));
    command
}

/// Times the solver on one world.
fn time_solver(name: &str, world: &Path, goal: &str) {
    print_median_time(
        &format!("solve {name}, within {MEMORY_MIB} MiB"),
        limited_command("solve", world).args(["--goal", goal]),
    );
}

/// Times the writing of one world's scenarios. Each round needs a new folder.
fn time_scenarios(name: &str, world: &Path, target: Duration) {
    let median_time = median((0..ROUNDS).map(|_| {
        let folder = tempfile::tempdir().unwrap();
        let mut command = limited_command("scenarios", world);
        command.arg(folder.path());
        time(|| {
            run_to_success(&mut command);
        })
    }));
    println!(
        "scenarios for {name}, within {MEMORY_MIB} MiB: {median_time:.1?} (target: {target:?})"
    );
}

/// Prints the median time of a command that must succeed.
fn print_median_time(name: &str, command: &mut Command) {
    let mut lines = 0;
    let mut run = || {
        let output = run_to_success(command);
        lines = String::from_utf8_lossy(&output.stdout).lines().count();
    };
    let median_time = median((0..ROUNDS).map(|_| time(&mut run)));
    println!("{name}: {median_time:.1?}, {lines} lines");
}

/// Runs a command that must succeed.
pub fn run_to_success(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    output
}
