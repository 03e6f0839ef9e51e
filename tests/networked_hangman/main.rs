//! Networked Hangman, tested through the real `server` and `client`.

#[path = "../support/mod.rs"]
mod support;

mod bot;
mod test_server;

// One module for each line of the grading criteria.
mod configuration_file;
mod database;
mod database_errors;
#[cfg(unix)]
mod database_set_up;
mod joining_a_game;
mod multi_player_game_play;
mod secret_word_file;
mod server_output;
mod single_player_game_play;
#[cfg(unix)]
mod special_keys;
mod starting_a_game;
mod user_accounts;

// The assignment's samples, and all that it leaves open.
mod accounts_command;
mod accounts_file_changes;
mod bad_connections;
mod command_line;
mod crashes;
#[cfg(unix)]
mod in_a_lab;
mod leaving_and_returning;
#[cfg(unix)]
mod on_a_terminal;
mod protocol_extras;
mod samples;
mod simultaneous_requests;
mod text_stays_text;
mod turn_taking_example;
