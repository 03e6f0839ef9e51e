//! Bad bytes, limits, and peers that disappear, at both ends. Each gets a clear message.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use crate::bot::Bot;
use crate::support::process::{Process, eventually};
use crate::test_server::{CLIENT, SERVER, TestFolder, TestServer};

const NOT_OURS: &str = "BYE→This is a Hangman server, and that is not its protocol.";

/// A real client, connected to a fake server that has sent `bytes`.
fn client_of_fake_server(bytes: &[u8], args: &[&str]) -> (Process, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = TestFolder::new();
    folder.set("ServerPort", listener.local_addr().unwrap().port());
    let client = folder.run(CLIENT, args);
    let (mut socket, _) = listener.accept().unwrap();
    socket.write_all(bytes).unwrap();
    (client, socket)
}

#[test]
fn bytes_that_are_not_our_protocol_are_told_so() {
    let server = TestServer::with_accounts(&[]);
    for junk in [&b"GET / HTTP/1.1\r\n\r\n"[..], b"\x16\x03\xff\n", b"\n"] {
        let mut before_greeting = Bot::connect(server.port);
        before_greeting.expect(&["HANGMAN→1"]);
        for mut bot in [before_greeting, Bot::greeted(server.port)] {
            bot.socket().write_all(junk).unwrap();
            bot.expect(&[NOT_OURS, ""]);
        }
    }
    assert_eq!(server.log_in("Ann").1, "WELCOME→0→0");
}

#[test]
fn a_greeting_that_never_ends_is_given_up_on() {
    let server = TestServer::with_accounts(&["--silence-seconds", "0.2"]);
    let mut bot = Bot::connect(server.port);
    bot.socket().write_all(b"HANG").unwrap();
    bot.expect(&["HANGMAN→1", NOT_OURS, ""]);
}

#[test]
fn another_version_is_refused_by_name() {
    let server = TestServer::with_accounts(&[]);
    let mut bot = Bot::connect(server.port);
    bot.ask("HANGMAN→2");
    bot.expect(&["BYE→This server speaks version 1 of the Hangman protocol."]);
}

#[test]
fn the_server_refuses_a_line_over_64_kib_without_waiting_for_its_end() {
    let server = TestServer::with_accounts(&[]);
    let mut bot = Bot::greeted(server.port);
    bot.socket().write_all(&[b'x'; 66_000]).unwrap();
    bot.expect(&["BYE→That line is longer than the limit of 64 KiB.", ""]);
}

#[test]
fn every_request_may_have_a_field_of_exactly_64_kib() {
    let server = TestServer::with_accounts(&[]);
    let [mut ann] = server.game(["Ann"]);
    let field = "x".repeat(65_536);
    for verb in ["USER", "PASS", "START", "SIZE", "JOIN", "LETTER", "WORD"] {
        let reply = ann.ask(&format!("{verb}→{field}"));
        assert!(reply.starts_with("REFUSED"), "{verb}: {reply}");
    }
}

#[test]
fn the_client_asks_again_after_a_line_that_is_too_long_or_not_text() {
    let server = TestServer::with_accounts(&[]);
    let mut ann = server.player("Ann");
    ann.answer(&["1", &"x".repeat(65_537), &"x".repeat(200_000)]);
    ann.type_bytes(b"caf\xe9\n");
    let ended = ann.answer(&["G", "1", "2", "traveler"]).ended();
    let too_long = "That line is longer than the limit of 64 KiB.\n";
    assert_eq!(
        ended.err,
        too_long.repeat(2) + "That line is not UTF-8 text.\n"
    );
    assert!(ended.out.contains("You win!"));
}

#[test]
fn a_port_in_use_is_named() {
    let server = TestServer::with_accounts(&[]);
    let ended = server.folder.run(SERVER, &[]).ended();
    assert!(
        ended
            .err
            .contains(&format!("port {} is in use", server.port))
    );
    assert_eq!(ended.code, Some(1));
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    let server = TestServer::with_accounts(&["--max-clients", "1"]);
    let first = Bot::greeted(server.port);
    let ended = server.client().ended();
    assert_eq!(
        ended.err,
        "client: The server is full. Please try again later.\n"
    );
    drop(first);
    eventually("there is room", || {
        Bot::connect(server.port).read() == "HANGMAN→1"
    });
}

#[cfg(unix)]
#[test]
fn running_out_of_descriptors_is_reported_once_and_survived() {
    let folder = TestFolder::new();
    let server = folder.run("sh", &["-c", "ulimit -n 32; exec \"$0\"", SERVER]);
    let mut server = TestServer::from_process(server, folder);
    let crowd: Vec<_> = (0..40).map(|_| Bot::connect(server.port)).collect();
    server.process.err.expect("`ulimit -n` raises the limit");
    drop(crowd);
    assert_eq!(server.log_in("Ann").1, "WELCOME→0→0");
    server.process.kill();
    assert_eq!(server.process.err.whole().matches("ulimit").count(), 1);
}

#[test]
fn a_server_that_is_killed_ends_its_clients_even_at_a_question() {
    let mut server = TestServer::with_accounts(&[]);
    let (asked, mut waiting) = (server.player("Ann"), server.player("Bob"));
    waiting.answer(&["1", "G", "2"]).out.expect("Waiting for 1");
    server.process.kill();
    for mut client in [asked, waiting] {
        let ended = client.ended();
        assert!(
            ended
                .err
                .starts_with("client: lost the connection to the server.")
        );
        assert_eq!(ended.code, Some(1));
    }
}

#[test]
fn a_server_that_goes_silent_is_given_up_on() {
    let (mut client, _socket) = client_of_fake_server(b"HANGMAN\t1\n", &["--silence-seconds=0.5"]);
    let ended = client.ended();
    assert!(
        ended
            .err
            .starts_with("client: the server is not answering.")
    );
    assert_eq!(ended.code, Some(1));
}

#[test]
fn something_else_on_the_port_is_explained_and_cannot_steer_the_terminal() {
    for (bytes, explanation) in [
        (&b"SSH-2.0\r\n"[..], "does not speak the Hangman protocol"),
        (b"\xff\xfe\n", "does not speak the Hangman protocol"),
        (b"HANGMAN\t2\n", "speaks version 2"),
        (b"HANGMAN\t1\nWHAT\n", "does not speak the Hangman protocol"),
        (b"HANGMAN\t1\nOVER\n", "said something unexpected"),
        (b"HANGMAN\t1\nBYE\t\x1b[2J\n", r"client: \u{1b}[2J"),
    ] {
        let (mut client, _socket) = client_of_fake_server(bytes, &[]);
        let ended = client.ended();
        assert!(ended.err.contains(explanation), "{ended:?}");
        assert_eq!(ended.code, Some(1));
    }
}
