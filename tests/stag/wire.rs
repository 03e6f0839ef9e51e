//! The server on the wire: the course's framing, and clients that misbehave.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::sync::Barrier;
use std::{fs, thread};

use classroom_games::stag::GameServer;

use crate::host::{GARDEN, Host, SERVER, launch, reply};
use crate::support::process::eventually;

#[test]
fn a_request_ends_in_lf_crlf_or_the_end_of_input_and_only_one_is_read() {
    let host = Host::start(&GARDEN);
    for request in [
        "Ann: inv\n",
        "Ann: inv\r\n",
        "Ann: inv",
        "Ann: inv\nAnn: get trowel\n",
    ] {
        let socket = host.send(request);
        socket.shutdown(Shutdown::Write).unwrap();
        assert_eq!(reply(socket), "You have no items.");
    }
    assert_eq!(host.ask("Ann: inv"), "You have no items.");
}

#[test]
fn bad_requests_get_framed_refusals() {
    let host = Host::start(&GARDEN);
    for (request, refusal) in [
        (&b"\n"[..], "your name and a colon"),
        (b"look\n", "your name and a colon"),
        (b"Ann\x04\x1b[2J: look\n", "A name is 1 to 100 letters"),
        (b"Ann:\n", "nothing to do"),
        (b"Ann: get \x04\x1b[2J\r\0\n", "needs the name"),
        (b"Ann: get caf\xe9\n", "not UTF-8"),
        (&[b'x'; 200_000], "longer than the limit of 64 KiB"),
    ] {
        assert!(reply(host.send(request)).contains(refusal), "{refusal}");
    }
    let longest = format!("{:65535} ", "Ann: health");
    assert_eq!(host.ask(&longest), "Your health is 3.");
    assert!(host.ask(&(longest + " ")).contains("64 KiB"));
}

#[test]
fn the_100001st_player_is_refused_and_the_others_play_on() {
    let mut game = GameServer::new(GARDEN[0], GARDEN[1]).unwrap();
    let name = |number: u32| -> String {
        number
            .to_string()
            .bytes()
            .map(|digit| char::from(digit - b'0' + b'a'))
            .collect()
    };
    for number in 0..100_000 {
        assert_eq!(
            game.handle_command(&(name(number) + ": health")),
            "Your health is 3."
        );
    }
    assert_eq!(
        game.handle_command("Late: look"),
        "This game is full: it has 100000 players."
    );
    assert_eq!(
        game.handle_command("a: look").matches(", ").count(),
        99_998 + 1
    );
}

#[test]
fn silent_slow_and_vanished_clients_delay_nobody() {
    let host = Host::start(&[GARDEN[0], GARDEN[1], "--timeout-seconds=600"]);
    let _silent: Vec<_> = (0..50).map(|_| host.send("")).collect();
    let mut slow = host.send("Bob: get tro");
    drop(host.send("Cy: look\n"));
    assert_eq!(host.ask("Ann: health"), "Your health is 3.");
    slow.write_all(b"wel\n").unwrap();
    assert_eq!(reply(slow), "You pick up the trowel.");
}

#[test]
fn a_client_is_dropped_at_the_deadline_however_steadily_it_drips() {
    let host = Host::start(&[GARDEN[0], GARDEN[1], "--timeout-seconds=0.3"]);
    assert_eq!(reply(host.send("")), "No whole line arrived in time.");
    let mut dripping = host.send("Ann: get trowel");
    eventually("the server hangs up", || dripping.write_all(b" ").is_err());
    assert_eq!(host.ask("Ann: inv"), "You have no items.");
}

#[test]
fn a_client_that_reads_nothing_of_a_long_reply_delays_nobody_and_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let entities = folder.path().join("long.dot");
    let long = "x".repeat(30_000_000);
    let world = format!("digraph {{ subgraph locations {{ {{ hall [description={long}] }} }} }}");
    fs::write(&entities, world).unwrap();
    let files = [entities.to_str().unwrap(), GARDEN[1]];

    let host = Host::start(&[files[0], files[1], "--timeout-seconds=600"]);
    let mut stuck = host.send("Ann: look\n");
    stuck.read_exact(&mut [0]).unwrap();
    assert_eq!(host.ask("Bob: health"), "Your health is 3.");

    let host = Host::start(&[files[0], files[1], "--timeout-seconds=1", "--max-clients=1"]);
    let _stuck = host.send("Ann: look\n");
    assert_eq!(
        host.ask("Bob: health"),
        "The server is busy. Please try again."
    );
    eventually("there is room", || host.ask("Bob: health").contains('3'));
}

#[test]
fn of_many_clients_grabbing_one_item_exactly_one_holds_it() {
    let host = &Host::start(&GARDEN);
    let names: Vec<_> = ('a'..='p').collect();
    let start = &Barrier::new(names.len());
    for _ in 0..20 {
        thread::scope(|scope| {
            for name in &names {
                scope.spawn(move || {
                    start.wait();
                    host.ask(&format!("{name}: get trowel"))
                });
            }
        });
        let holds = |name: &&char| host.ask(&format!("{name}: inv")).contains("trowel");
        let holders: Vec<_> = names.iter().filter(holds).collect();
        assert_eq!(holders.len(), 1);
        host.ask(&format!("{}: drop trowel", holders[0]));
    }
}

#[test]
fn nothing_persists_and_the_files_are_never_written() {
    let before = GARDEN.map(|file| fs::read(file).unwrap());
    for _ in 0..2 {
        assert_eq!(
            Host::start(&GARDEN).ask("Ann: get trowel"),
            "You pick up the trowel."
        );
    }
    assert_eq!(GARDEN.map(|file| fs::read(file).unwrap()), before);
}

#[test]
fn the_server_explains_why_it_cannot_start() {
    let host = Host::start(&[]);
    let port = format!("--port={}", host.port);
    for (args, code, cause) in [
        (&[port.as_str()][..], 1, "is in use"),
        (
            &["nope.dot", GARDEN[1]],
            1,
            "nope.dot: error: cannot read this file",
        ),
        (
            &[GARDEN[1], GARDEN[0]],
            1,
            "garden.dot:1:1: error: expected `<`",
        ),
        (&[GARDEN[0]], 2, "an entities file and an actions file"),
        (&["--port=x"], 2, "Try `server stag --help`"),
    ] {
        let ended = launch(SERVER, args).ended();
        assert!(ended.err.contains(cause), "{ended:?}");
        assert_eq!(ended.code, Some(code));
    }
}
