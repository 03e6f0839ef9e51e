//! Part 3: two real clients through the real server, and the server on the wire.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use crate::support::process::{Output, Process, in_parallel};
use crate::window::Window;

const CLIENT: &str = env!("CARGO_BIN_EXE_client");

fn server(silence: &str) -> (Process, u16) {
    let args = ["race", "--port=0", "--silence-seconds", silence];
    let mut server = Process::start(Command::new(env!("CARGO_BIN_EXE_server")).args(args));
    let port = server.listening_port();
    (server, port)
}

fn client(port: u16, args: &str) -> Window {
    Window::run(CLIENT, &format!("race --mute --port {port} {args}"))
}

/// A bare connection that has sent some bytes.
fn raw(port: u16, bytes: &[u8]) -> (TcpStream, Output) {
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    socket.write_all(bytes).unwrap();
    (socket.try_clone().unwrap(), Output::collect(socket))
}

#[test]
fn two_clients_race_agree_on_a_crash_restart_and_leave_and_then_two_more_can_play() {
    let (_server, port) = server("60");
    let folder = tempfile::tempdir().unwrap();
    let replays = ["first", "second"].map(|name| folder.path().join(name));
    let mut first = client(
        port,
        &format!("--ship wasp --record '{}'", replays[0].display()),
    );
    first.shows("Waiting for another player");
    let mut second = client(port, &format!("--record '{}'", replays[1].display()));
    first
        .shows("> Start a new race")
        .press("\r")
        .shows("Waiting for the other player");
    client(port, "")
        .shows("Two players are already racing here.")
        .shows("exit 1.");
    second
        .shows("> Start a new race")
        .press("\r")
        .shows("P1 wasp")
        .go();

    // Either set of keys flies one's own ship.
    first
        .shows("P2 comet")
        .until(|text| text.contains("Time") && !text.contains("Time 0.0"));
    second.press("\r").shows("> Resume");
    first.press("d\x1b[A");
    second.shows("Heading ESE");
    for window in [&mut first, &mut second] {
        window.shows("Crash! The ships collided.");
    }
    second.press("\rssdww\r");
    first.shows("Get ready").press("\r").shows("< glacier >");
    first.press("w\r").shows("exit 0.");
    second.shows("client race: The other player has left. exit 1.");

    // Each recorded only what was confirmed, so their replays are the same.
    let [text, other] = replays
        .each_ref()
        .map(|file| std::fs::read_to_string(file).unwrap());
    assert_eq!(text, other);
    let replayed =
        Process::start(Command::new(crate::RACE).arg("replay").arg(&replays[0])).finish();
    assert_eq!(replayed.out, "Crash! The ships collided.\n");

    for window in &mut [client(port, "--autopilot"), client(port, "--autopilot")] {
        window.shows("Get ready");
    }
}

#[test]
#[ignore = "takes half a minute of real time; run with `cargo test -- --ignored`"]
fn two_autopilots_race_three_laps_and_agree_on_the_winner_and_the_time() {
    let (_server, port) = server("60");
    let results = [client(port, "--autopilot"), client(port, "--autopilot")].map(|mut window| {
        let screen = window.until(|text| text.contains(" wins in ") && text.contains(" s!"));
        let words: Vec<_> = screen.split(' ').collect();
        let result = words
            .windows(4)
            .find(|words| words[1] == "wins")
            .unwrap()
            .join(" ");
        (result, window)
    });
    assert_eq!(results[0].0, results[1].0);
}

#[test]
fn a_client_is_told_when_its_rival_goes_silent_or_the_server_dies_or_freezes() {
    let (_strict, port) = server("1.5");
    let mut waiting = client(port, "");
    waiting.shows("Waiting for another player");
    let _silent = raw(port, b"RACE 1\n");
    waiting.shows("The other player's connection was lost. exit 1.");

    let (mut doomed, port) = server("60");
    let mut waiting = client(port, "");
    waiting.shows("Waiting for another player");
    doomed.kill();
    waiting.shows("lost the connection to the server. exit 1.");

    let impostors = [
        ("RACE 1\nSEAT 1\n", "the connection has gone silent"),
        ("", "the server is not answering"),
        ("RACE 2\n", "the server speaks version 2"),
        ("HANGMAN\t1\n", "does not speak the Space Race protocol"),
        ("RACE 1\nSEAT 1\nTICK 9 9 F 0\n", "makes no sense"),
        ("RACE 1\nBYE \x1b[2J\n", r"\u{1b}[2J"),
    ];
    in_parallel(impostors, |(words, complaint)| {
        let impostor = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut window = client(impostor.local_addr().unwrap().port(), "");
        let (mut socket, _) = impostor.accept().unwrap();
        socket.write_all(words.as_bytes()).unwrap();
        window.shows(complaint).shows("exit 1.");
    });
}

#[test]
fn the_server_refuses_junk_and_other_versions_and_relays_only_the_protocol() {
    let (_server, port) = server("60");
    let not_ours = "BYE This is a Space Race server, and that is not its protocol.\n";
    for junk in [&b"GET / HTTP/1.1\r\n"[..], b"\xff\n", &[b'x'; 5000]] {
        assert_eq!(raw(port, junk).1.whole(), not_ours);
    }
    assert!(
        raw(port, b"RACE 2\n")
            .1
            .whole()
            .starts_with("BYE This server speaks version 1")
    );

    let (mut first, mut first_hears) = raw(port, b"RACE 1\nPING\n");
    first_hears.expect("RACE 1\nPING\n");
    let (_second, second_hears) = raw(port, b"RACE 1\n");
    first_hears.expect("SEAT 1\n");
    first
        .write_all(b"READY 1 dart classic\nBYE forged\n")
        .unwrap();
    let relayed =
        "RACE 1\nSEAT 2\nREADY 1 dart classic\nBYE The other player's connection was lost.\n";
    assert_eq!(second_hears.whole(), relayed);
    assert!(first_hears.whole().ends_with(not_ours));
}
