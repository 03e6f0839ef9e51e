//! What every program does with its arguments, and with pipes that end.

use std::process::{Command, Stdio};

use crate::support::process::Process;
use crate::test_server::{CLIENT, SERVER, TestFolder, TestServer};

#[test]
fn help_and_version_succeed_and_a_mistake_exits_2() {
    let folder = TestFolder::new();
    for (program, name) in [(SERVER, "server"), (CLIENT, "client")] {
        let help = folder.launch(program, &["hangman", "--help"]).ended();
        assert!(help.out.contains(&format!("Usage: {name} [hangman]")));
        let version = folder.launch(program, &["--version"]).ended();
        assert_eq!(
            version.out,
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
        assert_eq!([help.code, version.code], [Some(0); 2]);
        for mistake in ["--nope", "chess", "--config", "--max-clients=0"] {
            let ended = folder.launch(program, &[mistake]).ended();
            assert!(ended.err.ends_with(&format!("Try `{name} --help`.\n")));
            assert_eq!(ended.code, Some(2));
        }
    }
}

#[test]
fn a_file_named_by_flag_is_never_asked_for() {
    let folder = TestFolder::new();
    let ended = folder.launch(CLIENT, &["hangman", "--config=no"]).ended();
    assert_eq!(ended.out, "Configuration file no could not be found.\n");
    assert_eq!(ended.code, Some(1));
}

#[test]
fn the_end_of_input_ends_a_client_quietly_at_every_question() {
    let server = TestServer::new();
    for count in 0..12 {
        let name = &format!("Player {count}");
        let answers = ["", name, "pw", "y", "y", "1", name, "1", "1", "a", "2"];
        let mut client = server.folder.launch(CLIENT, &[]);
        let ended = client.answer(&answers[..count]).finish();
        assert_eq!((ended.code, ended.err.as_str()), (Some(0), ""));
    }
}

#[test]
fn a_closed_output_ends_a_client_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut client = Command::new(CLIENT);
    let ended = client.stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn a_server_with_no_input_says_how_to_name_its_file() {
    let ended = TestFolder::new().launch(SERVER, &[]).finish();
    assert!(ended.err.contains("server --config config.txt"));
    assert_eq!(ended.code, Some(1));
}

#[test]
fn a_port_stands_in_for_the_clients_file_and_a_host_needs_one() {
    for (args, code, words) in [
        (
            &["--host=127.0.0.1", "--port=0"][..],
            1,
            "server 127.0.0.1 on port 0.",
        ),
        (&["--host=localhost"], 2, "--host needs --port"),
        (&["--port=0", "--config=config.txt"], 2, "not both"),
    ] {
        let mut client = Command::new(CLIENT);
        let ended = Process::start(client.args(args)).finish();
        assert!(
            ended.code == Some(code) && (ended.out + &ended.err).contains(words),
            "{args:?}"
        );
    }
}
