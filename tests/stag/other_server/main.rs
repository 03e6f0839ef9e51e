//! A STAG server that shares no code with ours, words every reply differently, and takes the other
//! side of the open rulings. Usage: `other_server ENTITIES ACTIONS PORT [FAULT]`.

pub mod files;
mod rules;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{env, fs, thread};

fn main() {
    let args: Vec<String> = env::args().collect();
    let [entities, actions] = [1, 2].map(|index| fs::read_to_string(&args[index]).unwrap());
    let fault = args.get(4).map_or("", String::as_str);
    let mut game = rules::Game::new(files::read(&entities, &actions), fault);
    let listener = TcpListener::bind(format!("127.0.0.1:{}", args[3])).unwrap();
    for socket in listener.incoming() {
        let mut socket = socket.unwrap();
        // Like many a student's, it does not survive a connection with no request.
        let line = BufReader::new(&socket).lines().next().unwrap().unwrap();
        let reply = match (fault, line.contains("inv")) {
            ("useless", _) => "OK".to_string(),
            ("every-word", _) => {
                format!("{entities}{actions} 0 1 2 3 Yvonne Zebedee Mary-Jo O'Neil")
            }
            ("invisible", _) => "stair\u{200b}case\t\x1b[2J\"<b>\\".to_string(),
            ("crashes", true) => panic!("the satchel has burst"),
            ("hangs-up", true) => continue,
            ("stalls", true) => loop {
                thread::park();
            },
            ("never-ends", true) => loop {
                let _ = socket.write_all(b"and another thing\n");
            },
            _ => game.handle(&line),
        };
        if fault == "noisy" {
            println!("{}", "log ".repeat(100_000));
        }
        write!(socket, "{reply}\r\n\u{4}\r\n").unwrap();
    }
}
