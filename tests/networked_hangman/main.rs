//! Networked Hangman, tested through the real `server` and `client`.

#[path = "../support/mod.rs"]
mod support;

mod bot;
mod test_server;

// One module for each line of the grading criteria.
mod configuration_file;
mod crashes;
mod database;
#[cfg(unix)]
mod database_set_up;
mod joining_a_game;
mod multi_player_game_play;
mod secret_word_file;
mod server_output;
mod single_player_game_play;
mod starting_a_game;
mod user_accounts;

// The assignment's samples, and all that it leaves open.
mod bad_connections;
mod command_line;
mod extras;
mod leaving_and_returning;
mod samples;
mod simultaneous_requests;
mod text_stays_text;
mod turn_taking_example;
