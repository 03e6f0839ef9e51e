//! The listener, serving a handler that names its thread and panics on request.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::{SPARE_THREADS, serve};

fn start(max_clients: usize) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        serve(&listener, max_clients, "full\n", |mut socket| {
            writeln!(socket, "{:?}", thread::current().id()).unwrap();
            let mut command = [0];
            let _ = socket.read(&mut command);
            assert_ne!(&command, b"!", "the client asked for a panic");
        });
    });
    address
}

/// Connects, and returns the server's first line.
fn connect(address: SocketAddr) -> (TcpStream, String) {
    let socket = TcpStream::connect(address).unwrap();
    let timeout = Some(Duration::from_secs(30));
    socket.set_read_timeout(timeout).unwrap();
    let mut line = String::new();
    BufReader::new(&socket).read_line(&mut line).unwrap();
    (socket, line)
}

/// Sends the handler its command, and waits for the server to close the connection.
fn leave(mut socket: TcpStream, command: &[u8]) {
    socket.write_all(command).unwrap();
    assert_eq!(socket.read(&mut [0]).unwrap(), 0);
}

#[test]
fn clients_at_the_same_time_each_have_their_own_thread() {
    let address = start(100);
    let clients: Vec<_> = (0..3 * SPARE_THREADS).map(|_| connect(address)).collect();
    let threads: HashSet<_> = clients.iter().map(|(_, thread)| thread).collect();
    assert_eq!(threads.len(), clients.len());
}

#[test]
fn clients_one_after_another_reuse_threads() {
    let address = start(100);
    let mut threads = HashSet::new();
    for _ in 0..50 {
        let (socket, thread) = connect(address);
        threads.insert(thread);
        leave(socket, b".");
    }
    assert!(threads.len() <= 2, "{threads:?}");
}

#[test]
fn a_full_server_refuses_until_a_client_ends_even_by_a_panic() {
    let address = start(1);
    let (first, _) = connect(address);
    assert_eq!(connect(address).1, "full\n");
    leave(first, b"!");
    assert!(connect(address).1.starts_with("ThreadId"));
}
