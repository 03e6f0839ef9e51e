//! `handle_command` and loading, with no sockets.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use classroom_games::stag::GameServer;

use crate::support::{median, time};

const ROUNDS: usize = 5;
const COMMANDS_PER_ROUND: usize = 200_000;

/// A tour that ends where it began, with every kind of command and of refusal.
const DEFAULT_TOUR: &str = "look;get rope;please read the notice;goto beach;inv;poke crab;health;\
    dig mound;get crab and rope;lok;goto jetty;drop rope";

/// Prints the rate on the default world, and the rate and loading time on generated ones.
pub fn measure() {
    let game = GameServer::new("res/worlds/lighthouse.dot", "res/worlds/lighthouse.xml");
    let tour: Vec<_> = DEFAULT_TOUR
        .split(';')
        .map(|c| format!("Ann: {c}"))
        .collect();
    println!(
        "default world: {:.0} commands/s",
        rate(game.unwrap(), &tour, "Your health is 2.")
    );

    for places in [2_500, 10_000, 40_000] {
        let folder = tempfile::tempdir().unwrap();
        let [entities, actions] = ["e.dot", "a.xml"].map(|name| folder.path().join(name));
        let megabytes = generate(places, &entities, &actions) as f64 / 1e6;
        let timed_load = |_| {
            let start = Instant::now();
            let game = GameServer::new(&entities, &actions).unwrap();
            (start.elapsed(), game.warnings().len())
        };
        let (loading, warnings) = median((0..ROUNDS).map(timed_load));
        assert_eq!(warnings, 0);
        let tour: Vec<_> = (0..places).flat_map(|place| visit(place, places)).collect();
        println!(
            "{} entities, {places} actions: {:.0} commands/s; loads in {loading:.2?}, {:.0} MB/s",
            places * 10,
            rate(
                GameServer::new(&entities, &actions).unwrap(),
                &tour,
                "It opens."
            ),
            megabytes / loading.as_secs_f64(),
        );
    }
}

/// Commands a second, going round and round a tour on which `proof` must be heard.
fn rate(mut game: GameServer, tour: &[String], proof: &str) -> f64 {
    let replies: Vec<_> = tour.iter().map(|line| game.handle_command(line)).collect();
    assert!(replies.iter().any(|reply| reply == proof));
    let mut lines = tour.iter().cycle();
    let mut round = || {
        for line in lines.by_ref().take(COMMANDS_PER_ROUND) {
            black_box(game.handle_command(line));
        }
    };
    COMMANDS_PER_ROUND as f64 / median((0..ROUNDS).map(|_| time(&mut round))).as_secs_f64()
}

/// The commands for one stop on a tour of a generated world.
fn visit(n: usize, places: usize) -> [String; 8] {
    [
        "look".to_string(),
        format!("get item{n}_1"),
        format!("please open the item{n}_0 with item{n}_1"),
        "inv".to_string(),
        format!("open item{n}_5"),
        format!("drop item{n}_1"),
        format!("opne item{n}_0"),
        format!("goto place{}", (n + 1) % places),
    ]
    .map(|command| format!("Ann: {command}"))
}

/// Writes a ring of places with nine things and an action each, all sharing one trigger. Returns the size.
fn generate(places: usize, entities: &Path, actions: &Path) -> usize {
    let (mut locations, mut paths, mut xml) = (String::new(), String::new(), String::new());
    for n in 0..places {
        let item = |i| format!("item{n}_{i} [description = \"Thing number {i}\"];\n");
        let items: String = (0..9).map(item).collect();
        locations += &format!(
            "subgraph cluster{n} {{ place{n} [description = \"A place\"];\nsubgraph artefacts {{\n{items}}} }}\n"
        );
        paths += &format!("place{n} -> place{};\n", (n + 1) % places);
        xml += &format!(
            "<action><triggers><keyphrase>open</keyphrase></triggers>\n\
             <subjects><entity>item{n}_0</entity><entity>item{n}_1</entity></subjects>\n\
             <produced><entity>item{n}_2</entity></produced><narration>It opens.</narration></action>\n"
        );
    }
    let dot =
        format!("digraph {{ subgraph locations {{\n{locations}}} subgraph paths {{\n{paths}}} }}");
    fs::write(entities, &dot).unwrap();
    fs::write(actions, format!("<actions>\n{xml}</actions>")).unwrap();
    dot.len() + xml.len()
}
