//! How `stag mark` starts and stops servers, reads scenarios and reports.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use serde_json::Value;

use crate::running_server::SERVER;
use crate::stag_program::{
    EXIT_STATUS, STAG, Total, failing_command, free_fixed_port, other_server_command,
    our_server_command, parse_totals, run_marker, scenario_folder,
};
use crate::support::process::{Ended, Process, eventually, in_parallel};

/// Marks our server on a file of scenarios, with a world named `garden` beside it.
fn mark_with_scenarios(scenarios: &str) -> Ended {
    let folder = scenario_folder("");
    fs::write(folder.path().join("digging.txt"), scenarios).unwrap();
    run_marker(
        &our_server_command(),
        &["--scenarios", folder.path().to_str().unwrap()],
    )
}

#[test]
fn a_failure_shows_the_rule_the_commands_the_expectation_and_the_reply() {
    let ended = run_marker(&other_server_command("invisible"), &["--only", "1.1"]);
    let expected = r#"
  FAIL  1.1   The game starts in the first location
          Rule: A new player stands in the first location of the entities file, and look shows that location only.
          > Yvonne: look
          Expected the reply to contain "foyer".
          Expected the reply to contain "staircase".
          The reply was:
          | stair\u{200b}case\t\u{1b}[2J"<b>\\r
"#;
    assert!(ended.out.contains(expected), "{}", ended.out);
}

#[test]
fn a_crash_and_an_endless_reply_are_named_and_the_run_goes_on() {
    let crash = format!("Crash: the server ended ({EXIT_STATUS}: 101)");
    let cases = [
        ("crashes", &[crash.as_str(), "| the satchel has burst"][..]),
        ("hangs-up", &["No reply: the server closed the connection"]),
        ("never-ends", &["Endless reply: ", "| and another thing"]),
    ];
    in_parallel(cases, |(fault, words)| {
        let ended = run_marker(&other_server_command(fault), &["--only", "1.5,1.12"]);
        assert!(
            words.iter().all(|word| ended.out.contains(word)),
            "{}",
            ended.out
        );
        assert!(ended.out.contains("pass  1.12"), "{}", ended.out);
        assert_eq!(ended.code, Some(1));
    });
}

#[test]
fn a_time_out_is_named_and_the_run_goes_on() {
    let ended = run_marker(
        &other_server_command("stalls"),
        &["--only=1.5,1.6", "--timeout-seconds=0.05"],
    );
    assert_eq!(
        ended.out.matches("Time-out: no reply within 50ms.").count(),
        2,
        "{}",
        ended.out
    );
}

#[test]
fn a_server_that_prints_a_lot_is_not_blocked() {
    assert_eq!(
        run_marker(&other_server_command("noisy"), &["--only=1.8"]).code,
        Some(0)
    );
}

#[test]
fn a_command_that_never_listens_cannot_be_marked() {
    let ended = run_marker(&failing_command(), &[]);
    assert!(
        ended
            .err
            .contains(&format!("before its port opened ({EXIT_STATUS}: 2)"))
            && ended.err.contains("--oops"),
        "{ended:?}"
    );
    assert_eq!(ended.code, Some(2));
    // This server listens, but not on the port that the marker waits for.
    let port = free_fixed_port(32_750..32_768).to_string();
    let launch = our_server_command().replace("{port}", "0");
    let ended = run_marker(
        &launch,
        &["--port", &port, "--start-seconds=0.05", "--only=1.1"],
    );
    assert!(ended.err.contains("Time-out: nothing listened on port"));
    assert_eq!(ended.code, Some(2));
}

#[test]
fn a_path_with_spaces_and_a_quote_in_it_stays_one_argument() {
    let folder = tempfile::Builder::new()
        .prefix("it's a b ")
        .tempdir()
        .unwrap();
    let mut command = Command::new(STAG);
    command.args(["mark", "--only=1.1", "--launch", &our_server_command()]);
    // Unix and Windows use different variables for the temporary folder.
    command
        .env("TMPDIR", folder.path())
        .env("TMP", folder.path());
    let ended = Process::start(&mut command).finish();
    assert_eq!(ended.code, Some(0), "{}", ended.err);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_program_that_does_not_exist_is_named() {
    let ended = run_marker("no-such-server {port}", &["--only=1.1"]);
    assert!(ended.err.contains("no-such-server"), "{ended:?}");
    assert_eq!(ended.code, Some(2));
}

#[test]
fn a_server_on_a_fixed_port_is_started_afresh_for_each_scenario() {
    let port = free_fixed_port(32_700..32_750).to_string();
    let launch = our_server_command().replace("{port}", &port);
    let ended = run_marker(&launch, &["--port", &port, "--only=1.6,1.8"]);
    assert_eq!(ended.code, Some(0), "{ended:?}");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs Unix: it tests the quoting of `sh`")]
fn paths_stay_whole_with_spaces_quotes_and_dollars_in_them() {
    let folder = tempfile::Builder::new()
        .prefix("it's \"$(a b)\" ")
        .tempdir()
        .unwrap();
    for files in ["{entities} {actions}", r#""{entities}" '{actions}'"#] {
        // `:` does nothing. The quotes after it check that the marker follows shell quoting.
        let launch = format!(r#": \' "'"; '{SERVER}' stag {files} --port={{port}}"#);
        let mut command = Command::new(STAG);
        command
            .args(["mark", "--only=1.1", "--launch", &launch])
            .env("TMPDIR", folder.path());
        let ended = Process::start(&mut command).finish();
        assert_eq!(ended.code, Some(0), "{}", ended.err);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs Unix: it tests signals")]
fn a_fixed_port_must_be_free_and_children_that_ignore_sigterm_are_killed() {
    let port = free_fixed_port(32_000..32_200).to_string();
    let other_listener = TcpListener::bind(format!("127.0.0.1:{port}")).unwrap();
    let launch = format!(
        "trap '' TERM; {} & wait",
        our_server_command().replace("{port}", &port)
    );
    let ended = run_marker(&launch, &["--port", &port]);
    assert!(
        ended
            .err
            .contains(&format!("something already answers on port {port}"))
    );
    assert_eq!((ended.code, ended.out.as_str()), (Some(2), ""));

    drop(other_listener);
    let is_closed = || TcpStream::connect(format!("127.0.0.1:{port}")).is_err();
    eventually("the port closes", is_closed);
    let ended = run_marker(&launch, &["--port", &port, "--only=1.6,1.8"]);
    assert_eq!(ended.code, Some(0), "{}{}", ended.out, ended.err);
    assert!(is_closed());
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_a_process_group_of_its_own_is_stopped_too() {
    let ended = run_marker(
        &format!("timeout 60 {} | cat", our_server_command()),
        &["--only=1.1,1.2", "--start-seconds=20"],
    );
    assert_eq!(ended.code, Some(0), "{}", ended.err);
}

#[test]
#[cfg_attr(
    not(unix),
    ignore = "needs Unix: only there does a watcher outlive the marker"
)]
fn killing_the_marker_stops_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    // The server ignores `{port}` and picks another port, so the marker keeps waiting for it.
    let launch = format!("'{SERVER}' stag --port 0 2>'{}' # {{port}}", log.display());
    let mut marker = Process::start(
        Command::new(STAG)
            .args(["mark", "--launch", &launch])
            .env("TMPDIR", folder.path()),
    );
    let log_text = || fs::read_to_string(&log).unwrap_or_default();
    eventually("the server listens", || log_text().ends_with('\n'));
    // The third word of the server's first line is its address.
    let address = log_text().split(' ').nth(2).unwrap().to_string();
    assert!(TcpStream::connect(&address).is_ok());
    marker.kill();
    eventually("the server stops", || TcpStream::connect(&address).is_err());
}

#[test]
fn the_results_are_written_for_gradescope_as_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let results = |launch: &str| -> Value {
        run_marker(
            launch,
            &["--only=1.1", "--json", file.path().to_str().unwrap()],
        );
        serde_json::from_slice(&fs::read(&file).unwrap()).unwrap()
    };
    let passed = results(&our_server_command());
    assert_eq!(
        [&passed["output_format"], &passed["test_output_format"]],
        ["text"; 2]
    );
    let expected = serde_json::json!([{
        "number": "1.1", "name": "Built-in commands: The game starts in the first location",
        "score": 2, "max_score": 2, "status": "passed", "output": "", "visibility": "visible",
    }]);
    assert_eq!(passed["tests"], expected);

    let failed = &results(&other_server_command("invisible"))["tests"][0];
    assert!(failed["score"] == 0 && failed["status"] == "failed");
    assert!(
        failed["output"]
            .as_str()
            .unwrap()
            .ends_with(r#"[2J"<b>\\r"#)
    );

    let unmarked = results(&failing_command());
    assert!(unmarked["score"] == 0 && unmarked["output"].as_str().unwrap().starts_with("Crash"));
}

#[test]
fn a_teachers_own_scenarios_are_grouped_and_weighted() {
    let ended = mark_with_scenarios(
        "\u{feff}world garden\r\n=Getting\r\n>Ann: get trowel\r\n>Ann: inv\r\n\t+TROWEL\r\n\
         Group Hard\nworld garden.dot garden.xml\nweight 5\n= Wrong\n> Ann: look\n- trowel\n",
    );
    assert_eq!(
        parse_totals(&ended.out),
        [
            Total {
                name: "digging",
                score: 1,
                max_score: 1
            },
            Total {
                name: "Hard",
                score: 0,
                max_score: 5
            },
            Total {
                name: "Total: 1 of 2 scenarios passed",
                score: 1,
                max_score: 6
            }
        ]
    );
    assert!(
        ended
            .out
            .contains("Expected the reply not to contain \"trowel\".")
    );
}

#[test]
fn a_mistake_in_a_scenario_file_is_named_by_line() {
    for (text, message) in [
        ("= Lost", ":1: `world NAME` must come before"),
        ("world moon", "moon.dot: "),
        (
            "world garden\n= Idle\n> Ann: look",
            ":2: this scenario checks nothing",
        ),
        (
            "world garden\n= Early\n+ lawn",
            ":3: `> NAME: COMMAND` must come before",
        ),
        (
            "world garden\n= Empty\n> Ann: look\n+",
            ":4: `+` needs some text",
        ),
        (
            "world garden\n= Late\nweight 2",
            ":3: `weight` must come before the title",
        ),
        (
            "world garden\n= Nobody\n> look",
            ":3: a request is `> NAME: COMMAND`",
        ),
        (
            "world garden\n= Quoted\n> Ann: look\n- \"lawn\"",
            ":4: a check is plain text",
        ),
        ("rule Be good.", ":1: `= TITLE` must come before a rule"),
        ("number three", ":1: `number` needs a whole number"),
        ("weight 1.5", ":1: a weight is a whole number"),
        ("\nAnn: look", ":2: a line starts with"),
        ("# Nothing.", "no .txt file with a scenario"),
    ] {
        let ended = mark_with_scenarios(text);
        assert!(ended.err.contains(message), "{}", ended.err);
        assert_eq!(ended.code, Some(2));
    }
}

#[test]
fn only_selects_by_number_or_words_and_refuses_what_matches_nothing() {
    for args in [
        &["--only=1.1, 6, ONE-WAY"][..],
        &["--only=1.1,6", "--only", "one-way"],
    ] {
        assert!(
            run_marker(&our_server_command(), args)
                .out
                .contains("Total: 7 of 7 "),
            "{args:?}"
        );
    }
    let ended = run_marker(&our_server_command(), &["--only=1.1,helth"]);
    assert_eq!(
        (ended.code, ended.err.as_str()),
        (Some(2), "stag mark: no scenario matches `helth`.\n")
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "needs Unix: its launch command is a shell script")]
fn a_crash_in_the_first_scenario_costs_only_that_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let launch = format!(
        "mkdir '{}/first' && exit 9; {}",
        folder.path().display(),
        our_server_command()
    );
    let ended = run_marker(&launch, &["--only=1.1,1.2,1.3"]);
    assert!(
        ended.out.contains("FAIL  1.1") && ended.out.contains("Total: 2 of 3"),
        "{ended:?}"
    );
    assert_eq!(ended.code, Some(1));
}

#[test]
#[cfg_attr(not(unix), ignore = "needs Unix: its launch command is a shell script")]
fn a_server_that_finds_its_fixed_port_still_in_use_is_started_again() {
    let folder = tempfile::tempdir().unwrap();
    let port = free_fixed_port(32_200..32_350).to_string();
    let fail_once = format!(
        "mkdir '{}/first' && echo Address already in use && exit 1",
        folder.path().display()
    );
    let launch = format!(
        "{fail_once}; {}",
        our_server_command().replace("{port}", &port)
    );
    let ended = run_marker(&launch, &["--only=1.1", "--port", &port]);
    assert_eq!(ended.code, Some(0), "{ended:?}");
}

#[test]
#[ignore = "needs Unix, and waits for a start to time out"]
fn a_launch_that_returns_at_once_is_marked_if_it_can_be_and_is_otherwise_explained() {
    let ended = run_marker(
        &format!("{} >/dev/null 2>&1 &", our_server_command()),
        &["--only=1.1,1.2"],
    );
    assert_eq!(ended.code, Some(0), "{ended:?}");
    let ended = run_marker("true {port}", &["--only=1.1", "--start-seconds=2"]);
    assert!(
        ended.err.contains("If it detaches") && !ended.err.contains("Crash"),
        "{ended:?}"
    );
    assert_eq!(ended.code, Some(2));
}

#[test]
fn a_no_break_space_is_a_space_and_a_forbidden_text_that_is_nowhere_gets_a_warning() {
    let ended = mark_with_scenarios(
        "world\u{a0}garden\n= Pasted\n> Bob: look\n+ for\u{a0}digging\n>\u{a0}Ann:\u{a0}get\u{a0}trowel\n> Ann: inv\n\
         word\u{a0}trowel\nno-word trow\n- Bob\n- trowle\n> Ann: health\nnumber 3",
    );
    assert_eq!(ended.code, Some(0), "{ended:?}");
    assert_eq!(ended.err.lines().count(), 1);
    assert!(
        ended
            .err
            .contains("digging.txt:10: warning: \"trowle\" is nowhere in the world")
    );
}
