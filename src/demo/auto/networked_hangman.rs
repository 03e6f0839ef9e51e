//! Ann and Bob make accounts and share a word. Ann's screen is shown beside the server's log.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use super::actor::{Actor, PATIENCE};
use super::guesser::Guesser;
use super::{ensure, show};
use crate::common::stop::Stop;
use crate::demo::programs::HANGMAN_CLIENT;
use crate::hangman::networked;

const YOUR_MOVE: &str = "What would you like to do? ";
const THANKS: &str = "Thank you for playing Hangman!";

/// Plays the game, and checks that the two players' records agree.
pub fn run(folder: &Path) -> Result<(), Stop> {
    let (sender, log) = mpsc::channel();
    let print = move |lines: Vec<String>| lines.into_iter().for_each(|line| _ = sender.send(line));
    let port = networked::host(&folder.join("accounts.txt"), print)?.to_string();
    show::beside("ANN'S SCREEN", "THE SERVER'S LOG")?;

    let mut ann = sign_up("Ann", &port, folder)?;
    show_until(&mut ann, &log, "Ann - has record")?;
    ann.answer(&[
        ("join a game? ", "1"),
        ("the game? ", "Lunch"),
        ("(1-4)? ", "2"),
    ])?;
    ann.wait_for(&["to join..."])?;
    show_until(&mut ann, &log, "needs 2")?;
    let mut bob = sign_up("Bob", &port, folder)?;
    bob.answer(&[("join a game? ", "2"), ("the game? ", "lunch")])?;
    ann.wait_for(&["secret word..."])?;
    show_until(&mut ann, &log, "Secret word is")?;

    let (mut players, mut guesser) = ([ann, bob], Guesser::new());
    for turn in [0, 1].into_iter().cycle() {
        let player = &mut players[turn];
        let screen = player.wait_for(&[YOUR_MOVE, THANKS])?;
        if screen.ends_with(THANKS) {
            players[1 - turn].wait_for(&[THANKS])?;
            break;
        }
        guesser.read(&screen, "Secret Word");
        let (option, question, guess) = match guesser.word() {
            Some(word) => ("2", "secret word? ", word.to_string()),
            None => ("1", "Letter to guess – ", guesser.try_letter()),
        };
        player.type_line(option);
        player.answer(&[(question, &guess)])?;
        show_until(&mut players[0], &log, &format!(" - {guess} is "))?;
    }
    let [ending, bobs] = players.each_mut().map(Actor::take_screen);
    show::beside(&ending, &log.try_iter().collect::<Vec<_>>().join("\n"))?;
    let agree =
        |name| record(&ending, name).is_some() && record(&ending, name) == record(&bobs, name);
    ensure(
        agree("Ann") && agree("Bob"),
        "the players were shown different records.",
    )?;
    players
        .into_iter()
        .try_for_each(|player| player.finish().map(drop))
}

/// Starts a client, and makes its account.
fn sign_up(name: &str, port: &str, folder: &Path) -> Result<Actor, Stop> {
    let mut player = Actor::start(HANGMAN_CLIENT, &["--port", port], folder)?;
    player.answer(&[
        ("Username: ", name),
        ("Password: ", "swordfish"),
        ("new account? ", "Yes"),
        ("above? ", "Yes"),
    ])?;
    player.wait_for(&["Losses – 0"])?;
    Ok(player)
}

/// Shows what is new on a player's screen, beside the log as far as a line that holds some text.
fn show_until(player: &mut Actor, log: &Receiver<String>, text: &str) -> Result<(), Stop> {
    let mut lines = String::new();
    while !lines.contains(text) {
        let missing = |_| Stop::Failed(format!("the server never logged {text:?}."));
        lines += &(log.recv_timeout(PATIENCE).map_err(missing)? + "\n");
    }
    show::beside(&player.take_screen(), &lines)
}

/// The wins and losses that a screen last showed for a player.
fn record<'a>(screen: &'a str, name: &str) -> Option<Vec<&'a str>> {
    let (_, rest) = screen.rsplit_once(&format!("{name}’s Record\n"))?;
    Some(rest.lines().take(3).collect())
}
