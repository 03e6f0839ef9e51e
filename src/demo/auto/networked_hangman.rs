//! The Networked Hangman step. Ann and Bob create accounts, and take turns to guess one word.
//! Ann's screen is printed beside the server's log.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use super::guesser::Guesser;
use super::output;
use super::scripted_process::{ScriptedProcess, TIMEOUT};
use crate::common::stop::Stop;
use crate::demo::programs::HANGMAN_CLIENT;
use crate::hangman::networked;

/// The client prints this when it is that player's turn.
const ASK_MOVE: &str = "What would you like to do? ";
/// The client prints this when the game is over.
const GOODBYE: &str = "Thank you for playing Hangman!";

/// Plays one game, and then checks that both players saw the same wins and losses.
pub fn run(folder: &Path) -> Result<(), Stop> {
    // The server sends its log to a channel, so that we can choose when to print each line.
    let (log_sender, log) = mpsc::channel();
    let send_to_log = move |lines: Vec<String>| {
        for line in lines {
            // This fails only after the step has ended, when nobody needs the log.
            let _ = log_sender.send(line);
        }
    };
    let port = networked::host(&folder.join("accounts.txt"), send_to_log)?.to_string();
    output::print_side_by_side("ANN'S SCREEN", "THE SERVER'S LOG")?;

    // Ann starts a game for two players.
    let mut ann = create_account("Ann", &port, folder)?;
    print_screen_and_log(&mut ann, &log, "Ann - has record")?;
    ann.answer("join a game? ", "1")?;
    ann.answer("the game? ", "Lunch")?;
    ann.answer("(1-4)? ", "2")?;
    ann.wait_for(&["to join..."])?;
    print_screen_and_log(&mut ann, &log, "needs 2")?;

    // Bob joins it.
    let mut bob = create_account("Bob", &port, folder)?;
    bob.answer("join a game? ", "2")?;
    bob.answer("the game? ", "lunch")?;
    ann.wait_for(&["secret word..."])?;
    print_screen_and_log(&mut ann, &log, "Secret word is")?;

    take_turns(&mut ann, &mut bob, &log)?;

    let anns_screen = ann.take_screen();
    let rest_of_log: Vec<String> = log.try_iter().collect();
    output::print_side_by_side(&anns_screen, &rest_of_log.join("\n"))?;
    check_records_agree(&anns_screen, &bob.take_screen())?;
    ann.finish()?;
    bob.finish()?;
    Ok(())
}

/// Starts a client, and creates an account with it.
fn create_account(name: &str, port: &str, folder: &Path) -> Result<ScriptedProcess, Stop> {
    let mut client = ScriptedProcess::start(HANGMAN_CLIENT, &["--port", port], folder)?;
    client.answer("Username: ", name)?;
    client.answer("Password: ", "swordfish")?;
    client.answer("new account? ", "Yes")?;
    client.answer("above? ", "Yes")?;
    client.wait_for(&["Losses – 0"])?;
    Ok(client)
}

/// Lets Ann and Bob guess in turn, until both have seen the end of the game.
fn take_turns(
    ann: &mut ScriptedProcess,
    bob: &mut ScriptedProcess,
    log: &Receiver<String>,
) -> Result<(), Stop> {
    // They share one guesser, because each can see the other's guesses.
    let mut guesser = Guesser::new();
    let mut is_anns_turn = true;
    loop {
        // `&mut *` borrows the client for this turn only, so that we can use it again below.
        let player = if is_anns_turn { &mut *ann } else { &mut *bob };
        let screen = player.wait_for(&[ASK_MOVE, GOODBYE])?;
        if screen.ends_with(GOODBYE) {
            let other_player = if is_anns_turn { bob } else { ann };
            other_player.wait_for(&[GOODBYE])?;
            return Ok(());
        }
        guesser.read_screen(&screen, "Secret Word");
        let guess = make_guess(player, &mut guesser)?;
        print_screen_and_log(ann, log, &format!(" - {guess} is "))?;
        is_anns_turn = !is_anns_turn;
    }
}

/// Guesses the whole word if it is known, and otherwise a letter. Returns the guess.
fn make_guess(player: &mut ScriptedProcess, guesser: &mut Guesser) -> Result<String, Stop> {
    if let Some(word) = guesser.known_word() {
        player.type_line("2");
        player.answer("secret word? ", word)?;
        Ok(word.to_string())
    } else {
        let letter = guesser.choose_letter();
        player.type_line("1");
        player.answer("Letter to guess – ", &letter)?;
        Ok(letter)
    }
}

/// Waits until the server logs a line that contains `expected`. Then prints the new part of the
/// player's screen beside the new lines of the log.
fn print_screen_and_log(
    player: &mut ScriptedProcess,
    log: &Receiver<String>,
    expected: &str,
) -> Result<(), Stop> {
    let mut new_lines = String::new();
    while !new_lines.contains(expected) {
        let Ok(line) = log.recv_timeout(TIMEOUT) else {
            let cause = format!("the server never logged {expected:?}.");
            return Err(Stop::Failed(cause));
        };
        new_lines += &line;
        new_lines += "\n";
    }
    output::print_side_by_side(&player.take_screen(), &new_lines)
}

/// Checks that both screens have each player's record, and that they agree.
fn check_records_agree(anns_screen: &str, bobs_screen: &str) -> Result<(), Stop> {
    for name in ["Ann", "Bob"] {
        let seen_by_ann = last_record(anns_screen, name);
        let seen_by_bob = last_record(bobs_screen, name);
        if seen_by_ann.is_none() || seen_by_ann != seen_by_bob {
            let cause = "the players were shown different records.";
            return Err(Stop::Failed(cause.into()));
        }
    }
    Ok(())
}

/// Finds a player's last record on a screen. Returns the three lines below its title, which
/// include the wins and the losses.
fn last_record<'a>(screen: &'a str, name: &str) -> Option<Vec<&'a str>> {
    let (_, after_title) = screen.rsplit_once(&format!("{name}’s Record\n"))?;
    Some(after_title.lines().take(3).collect())
}
