//! The time to mark our Java server: in one JVM, with a JVM for each scenario, and as a class.

use std::fs;
use std::process::Command;

use crate::support::time;
use crate::tools::{STAG, run_to_success};

const SOURCES: &str = "tests/stag/java_server/src/main/java/edu/uob";
const FILES: [&str; 2] = ["GameServer.java", "World.java"];
const CLASS_SIZE: usize = 12;

/// Prints the three times. It needs a JDK.
pub fn measure() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for student in 0..CLASS_SIZE {
        let copy = path(&format!("class/{student}"));
        fs::create_dir_all(&copy).unwrap();
        for file in FILES {
            fs::copy(format!("{SOURCES}/{file}"), format!("{copy}/{file}")).unwrap();
        }
    }
    let mut javac = Command::new("javac");
    javac.args(["-d", &path("classes"), "docs/Launcher.java"]);
    javac.args(FILES.map(|file| format!("{SOURCES}/{file}")));
    assert!(javac.status().expect("this needs a JDK").success());
    let launch = format!(
        "java -cp '{}' Launcher edu.uob.GameServer {{entities}} {{actions}} {{port}}",
        path("classes")
    );

    let one = seconds_to_mark(&["--java", &path("class/0")]);
    let each = seconds_to_mark(&["--launch", &launch]);
    let class = seconds_to_mark(&["--class", &path("class"), "--out", &path("out")]);
    println!("mark --java, compiling included: {one:.1} s");
    println!(
        "a JVM for each scenario: {each:.1} s, {:.0} times as long",
        each / one
    );
    println!("a class of {CLASS_SIZE}: {class:.1} s");
}

/// Runs the marker once, and expects it to succeed.
fn seconds_to_mark(args: &[&str]) -> f64 {
    let run = || {
        run_to_success(Command::new(STAG).arg("mark").args(args));
    };
    time(run).as_secs_f64()
}
