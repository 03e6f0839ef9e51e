//! Cy registers and plays a round, and then the administrator finds her in the list.

use std::path::Path;

use super::actor::Actor;
use super::guesser::Guesser;
use super::{ensure, show};
use crate::common::stop::Stop;
use crate::demo::programs::OFFLINE_HANGMAN;

const OPTION: &str = "Select an option: ";
const GUESS: &str = "Guess a letter: ";
const ANOTHER: &str = "(y/n): ";

/// Runs the game twice, so that the list must come from the file.
pub fn run(folder: &Path) -> Result<(), Stop> {
    let mut cy = Actor::start(OFFLINE_HANGMAN, &[], folder)?;
    cy.answer(&[
        (OPTION, "1"),
        ("go back): ", "Cy"),
        ("Password: ", "plum"),
        ("again: ", "plum"),
    ])?;
    cy.wait_for(&["so far."])?;
    show::lines(&cy.take_screen())?;

    let mut guesser = Guesser::new();
    let ending = loop {
        let screen = cy.wait_for(&[GUESS, ANOTHER])?;
        if screen.ends_with(ANOTHER) {
            break screen;
        }
        guesser.read(&screen, "Word:");
        let letter = guesser.try_letter();
        cy.type_line(&letter);
        // Only the last board is shown whole.
        let word = screen.lines().find(|line| line.starts_with("Word:"));
        show::lines(&format!("{:20} {GUESS}{letter}", word.unwrap_or_default()))?;
    };
    show::lines(&format!("{}n\n\n", ending.trim_start()))?;
    cy.type_line("n");
    cy.finish()?;

    let mut admin = Actor::start(OFFLINE_HANGMAN, &[], folder)?;
    admin.answer(&[
        (OPTION, "2"),
        ("go back): ", "admin"),
        ("Password: ", "admin"),
        (OPTION, "1"),
    ])?;
    let list = admin.wait_for(&["\n\n1) List"])?;
    show::lines(admin.take_screen().trim_end_matches("\n1) List"))?;
    admin.finish()?;
    let row = [
        "Cy",
        "plum",
        if ending.contains("Well done") {
            "1"
        } else {
            "0"
        },
    ];
    ensure(
        list.lines().any(|line| line.split_whitespace().eq(row)),
        "Cy's record is not in the administrator's list.",
    )
}
