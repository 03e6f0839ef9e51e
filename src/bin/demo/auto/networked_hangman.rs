//! The Networked Hangman scenes. Bob plays alone while Ann waits for him, and then they play together.

use std::path::Path;

use classroom_games::common::stop::Stop;
use classroom_games::hangman::networked::messages::{
    ALL_JOINED, ASK_CONFIG, ASK_CREATE, ASK_GAME_NAME, ASK_LETTER, ASK_MOVE, ASK_PASSWORD,
    ASK_SAME_DETAILS, ASK_SIZE, ASK_START_OR_JOIN, ASK_USERNAME, ASK_WORD, CONNECTED, YOU_LOSE,
    YOU_WIN,
};

use super::guesses::hits_and_misses;
use super::hangman_programs::{ANN, BOB, CY, HangmanPrograms, NAMES};
use super::scene::{BODY_ROWS, Criterion, LINE_WIDTH, Scene, criterion, last_lines_that_fit};
use super::scripted_process::{ScriptedProcess, read_file, write_file};
use crate::programs::{HANGMAN_CLIENT, HANGMAN_SERVER};

// The assignment's grading criteria.
const CONFIGURATION: Criterion = criterion("Configuration File", 0.5);
const SINGLE_PLAYER: Criterion = criterion("Single Player Game Play", 1.5);
const MULTI_PLAYER: Criterion = criterion("Multi-Player Game Play", 2.0);
const SERVER_OUTPUT: Criterion = criterion("Server Output", 1.5);
const DATABASE: Criterion = criterion("Database", 1.0);
const WORD_FILE: Criterion = criterion("Secret Word File", 0.5);
const STARTING: Criterion = criterion("Starting a Game", 0.5);
const JOINING: Criterion = criterion("Joining a Game", 0.5);
const ACCOUNTS: Criterion = criterion("User Accounts", 0.5);

/// The client prints this below the masked word, before each turn.
const END_OF_BOARD: &str = "guesses remaining.";

/// Plays two games, and returns their scenes.
pub fn play(folder: &Path) -> Result<Vec<Scene>, Stop> {
    let mut programs = HangmanPrograms::start(folder)?;
    programs.clients[ANN].wait_for(CONNECTED)?;
    let good_start = programs.clients[ANN].take_screen();
    let mut scenes = vec![create_accounts(&mut programs)?];
    let first_word = start_games(&mut programs, &mut scenes)?;
    let explanation = "The server's screen. Every login and request has a line, with the time.";
    scenes.push(show_log(
        &programs,
        explanation,
        &["already exists", "needs 2"],
    ));
    scenes.extend(play_alone(&mut programs.clients[BOB], &first_word)?);
    let second_word = join_game(&mut programs, &mut scenes)?;
    scenes.extend(play_together(&mut programs, &second_word)?);
    let explanation = "The server's screen again. Every guess has a line, and so has its result.";
    scenes.push(show_log(
        &programs,
        explanation,
        &["position(s)", "is incorrect", "wins game"],
    ));
    scenes.push(show_word_file(folder, [&first_word, &second_word])?);
    drop(programs);
    scenes.extend(show_database(folder)?);
    // This is shown first. It is played last, because one of its errors needs the server to be gone.
    scenes.insert(0, show_configuration(folder, &good_start)?);
    Ok(scenes)
}

/// The three errors of a client that is starting, and then the screen of one that started well.
fn show_configuration(folder: &Path, good_start: &str) -> Result<Scene, Stop> {
    write_file(folder, "no-port.txt", "ServerHostname=localhost")?;
    let mut client = ScriptedProcess::start(HANGMAN_CLIENT, &[], folder)?;
    client.converse(
        &[(ASK_CONFIG, "lost.txt"), (ASK_CONFIG, "no-port.txt")],
        "in the configuration file.",
    )?;
    let mut too_late = ScriptedProcess::start(HANGMAN_CLIENT, &["--config", "config.txt"], folder)?;
    too_late.wait_for("hangmanwords.txt\n\n")?;
    too_late.take_screen();
    too_late.wait_for(".\n")?;
    let (errors, no_server) = (client.take_screen(), too_late.take_screen());
    let text = format!("{errors}\n\n{good_start}\n\n(With the server stopped:)\n{no_server}");
    let explanation = "A missing file, a missing parameter, a good file, and a missing server.";
    let highlights = [
        "could not be found",
        "required parameter",
        CONNECTED,
        "Unable to connect",
    ];
    Ok(Scene::new(CONFIGURATION, explanation, &text, &highlights))
}

/// Each player logs in with a new username, and agrees to create its account.
fn create_accounts(programs: &mut HangmanPrograms) -> Result<Scene, Stop> {
    for (player, password) in [(CY, "plum"), (BOB, "marmalade"), (ANN, "swordfish")] {
        let (client, name) = (&mut programs.clients[player], NAMES[player]);
        // Skip the start-up text. `play` has already read Ann's, up to `CONNECTED`.
        client.wait_for(if player == ANN { "\n\n" } else { CONNECTED })?;
        client.take_screen();
        let answers = [
            (ASK_USERNAME, name),
            (ASK_PASSWORD, password),
            (ASK_CREATE, "Yes"),
            (ASK_SAME_DETAILS, "Yes"),
        ];
        client.converse(&answers, "Losses – 0")?;
        programs.wait_for_log(&format!("{name} - has record"))?;
    }
    let explanation = "A new username creates an account, with a record of no wins and no losses.";
    Ok(programs.scene(
        [ANN, BOB],
        ACCOUNTS,
        explanation,
        &["logged in as", "created an account"],
    ))
}

/// Bob starts a game for one, and Ann a game for two. Returns Bob's secret word, which the server logs.
fn start_games(programs: &mut HangmanPrograms, scenes: &mut Vec<Scene>) -> Result<String, Stop> {
    let answers = [
        (ASK_START_OR_JOIN, "1"),
        (ASK_GAME_NAME, "Solo"),
        (ASK_SIZE, "5"),
        (ASK_SIZE, "1"),
    ];
    programs.clients[BOB].converse(&answers, ALL_JOINED)?;
    let word = programs.wait_for_log("Secret word is ")?;
    let answers = [
        (ASK_START_OR_JOIN, "1"),
        (ASK_GAME_NAME, "solo"),
        (ASK_GAME_NAME, "Lunch"),
        (ASK_SIZE, "2"),
    ];
    programs.clients[ANN].converse(&answers, "to join...")?;
    programs.wait_for_log("needs 2")?;
    let explanation =
        "Bob asks for 5 players, and then for 1. Ann asks for a game name that is taken.";
    scenes.push(programs.scene(
        [ANN, BOB],
        STARTING,
        explanation,
        &["already exists", "can only have", "Waiting for 1"],
    ));
    Ok(word)
}

/// Bob hits, misses, and then loses by guessing a wrong word.
fn play_alone(bob: &mut ScriptedProcess, word: &str) -> Result<[Scene; 2], Stop> {
    let (hits, misses) = hits_and_misses(word);
    bob.wait_for(END_OF_BOARD)?;
    bob.take_screen();
    for letter in [&hits[0], &misses[0]] {
        bob.converse(&[(ASK_MOVE, "1"), (ASK_LETTER, letter)], END_OF_BOARD)?;
    }
    let explanation =
        "Bob plays alone. A hit shows the letter, and a miss costs one of seven guesses.";
    let letters = bob.take_scene(
        SINGLE_PLAYER,
        explanation,
        &["is in the", "is not in the", "have 6"],
    );
    bob.converse(
        &[(ASK_MOVE, "3"), (ASK_MOVE, "2"), (ASK_WORD, "hangmen")],
        "Losses – 1",
    )?;
    let explanation = "An option that does not exist, and then a wrong word, which loses the game.";
    let loss = bob.take_scene(
        SINGLE_PLAYER,
        explanation,
        &["not a valid option", YOU_LOSE, "Losses – 1"],
    );
    Ok([letters, loss])
}

/// Bob joins Ann's game, and Cy is too late. Returns the secret word.
fn join_game(programs: &mut HangmanPrograms, scenes: &mut Vec<Scene>) -> Result<String, Stop> {
    let join = |name| [(ASK_START_OR_JOIN, "2"), (ASK_GAME_NAME, name)];
    programs.clients[BOB].converse(&join("lunch"), ALL_JOINED)?;
    let word = programs.wait_for_log("Secret word is ")?;
    programs.clients[CY].converse(&[join("Tea"), join("Lunch")].concat(), "to join.")?;
    programs.wait_for_log("unable to join because")?;
    let explanation = "Bob joins Ann's game. Cy names a missing game, and then a full one.";
    scenes.push(programs.scene(
        [BOB, CY],
        JOINING,
        explanation,
        &["Ann is in the game", "no game with", "does not have space"],
    ));
    for player in [ANN, BOB] {
        programs.clients[player].wait_for(END_OF_BOARD)?;
        programs.clients[player].take_screen();
    }
    Ok(word)
}

/// Ann hits and Bob misses. Then Ann guesses a wrong word, and Bob the right one.
fn play_together(programs: &mut HangmanPrograms, word: &str) -> Result<Vec<Scene>, Stop> {
    let (hits, misses) = hits_and_misses(word);
    let mut scenes = Vec::new();
    for (player, [option, guess], logged, explanation, highlight) in [
        (
            ANN,
            ["1", &hits[0]],
            " is in ",
            "Ann has the first turn. She hits, and both players see it.",
            "is in the",
        ),
        (
            BOB,
            ["1", &misses[0]],
            " is not in ",
            "It is Bob's turn. His miss costs both players a guess.",
            "have 6",
        ),
        (
            ANN,
            ["2", "hangmen"],
            "is incorrect",
            "Ann guesses a wrong word. She is out, and Bob plays on.",
            "incorrect!",
        ),
    ] {
        let question = if option == "1" { ASK_LETTER } else { ASK_WORD };
        programs.clients[player].converse(&[(ASK_MOVE, option), (question, guess)], "")?;
        programs.clients[ANN].wait_for(END_OF_BOARD)?;
        programs.clients[BOB].wait_for(END_OF_BOARD)?;
        programs.wait_for_log(logged)?;
        scenes.push(programs.scene([ANN, BOB], MULTI_PLAYER, explanation, &[highlight]));
    }
    programs.clients[BOB].converse(&[(ASK_MOVE, "2"), (ASK_WORD, word)], "Losses – 1\n\nAnn")?;
    programs.clients[BOB].wait_for("Losses – 1")?;
    programs.clients[ANN].wait_for("Wins – 1\nLosses – 1")?;
    programs.wait_for_log("is correct")?;
    let explanation =
        "Bob guesses the word, and wins. Each player sees both records, their own first.";
    scenes.push(programs.scene(
        [ANN, BOB],
        MULTI_PLAYER,
        explanation,
        &[YOU_WIN, "Wins – 1"],
    ));
    Ok(scenes)
}

/// A scene of as much of the end of the log as fits.
fn show_log(programs: &HangmanPrograms, explanation: &str, highlights: &[&str]) -> Scene {
    let rows = last_lines_that_fit(&programs.log, LINE_WIDTH, BODY_ROWS);
    Scene::new(SERVER_OUTPUT, explanation, &rows.join("\n"), highlights)
}

/// The lines of the word file around each of the two words that were drawn.
fn show_word_file(folder: &Path, words: [&str; 2]) -> Result<Scene, Stop> {
    let file = read_file(folder, "hangmanwords.txt")?;
    let lines: Vec<&str> = file.lines().collect();
    let mut text = format!("hangmanwords.txt has {} lines. Among them:\n", lines.len());
    for word in words {
        let index = lines.iter().position(|&line| line == word).unwrap_or(0);
        for (number, line) in (1..).zip(&lines).skip(index.saturating_sub(2)).take(5) {
            text += &format!("\n{number:6}  {line}");
        }
        text += "\n";
    }
    let explanation = "Each game's word was drawn at random from the file that config.txt names.";
    Ok(Scene::new(WORD_FILE, explanation, &text, &words))
}

/// The tables of the schema, and the records that the server has stored.
fn show_database(folder: &Path) -> Result<[Scene; 2], Stop> {
    let sql = read_file(folder, "database.sql")?;
    let mut tables = sql.split("\n\n").collect::<Vec<_>>();
    tables.retain(|paragraph| paragraph.contains("CREATE TABLE"));
    let explanation = "The tables in database.sql. To run on MySQL, follow docs/hangman-mysql.md.";
    let schema = Scene::new(
        DATABASE,
        explanation,
        &tables.join("\n\n"),
        &["CREATE TABLE"],
    );
    let args = ["accounts", "list", "--config", "config.txt"];
    let list = ScriptedProcess::start(HANGMAN_SERVER, &args, folder)?.finish()?;
    let explanation =
        "This run used a file, not MySQL. The server was killed, and the records remain.";
    let records = Scene::new(
        DATABASE,
        explanation,
        &format!("$ server accounts list\n{list}"),
        &NAMES,
    );
    Ok([schema, records])
}
