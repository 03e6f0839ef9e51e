//! Guesses what caused a syntax error.
//!
//! A parser stops where the text first breaks the grammar, and that can be far from the mistake.
//! Here the first string runs on to the next quote, so the parser only complains about `penny`:
//!
//! ```text
//! oar [description = "An oar];
//! penny [description = "A penny"];
//! ```
//!
//! A guess can be wrong, so the message also says where the parser stopped, and why.

use super::braces;
use super::dot_pieces::{Piece, PieceKind, pieces};
use crate::stag::load::Report;
use crate::stag::parse::{Position, SyntaxError};

/// A report on a DOT file that cannot be parsed. It has one error, at the likely cause.
pub fn explain_dot(file_name: &str, text: &str, error: SyntaxError) -> Report {
    let guess = wrong_file(text, &["<?xml", "<actions"])
        .or_else(|| misplaced_quote(text, error.position))
        .or_else(|| hyphen_in_name(text, error.position))
        .or_else(|| unclosed_bracket(text, error.position))
        .or_else(|| braces::unmatched_brace(text));
    let mut report = Report::new(file_name);
    match guess {
        Some(guess) => {
            let message = format!(
                "{} (the parser stopped at line {}: {})",
                guess.message, error.position.line, error.message
            );
            report.error(Some(guess.position), &message);
        }
        None => report.error(Some(error.position), &error.message),
    }
    report
}

/// A report on an XML file that cannot be parsed. It has one error, with advice if we have any.
pub fn explain_xml(file_name: &str, text: &str, error: SyntaxError) -> Report {
    let line = text
        .lines()
        .nth(error.position.line as usize - 1)
        .unwrap_or("");
    let rest: String = line
        .chars()
        .skip(error.position.column as usize - 1)
        .collect();
    let message = match (wrong_file(text, &["digraph"]), named_reference(&rest)) {
        (Some(guess), _) => guess.message,
        (None, Some(name)) => format!(
            "`&{name:.40};` is not an XML entity: unlike HTML, XML has only `&amp;`, `&lt;`, `&gt;`, `&quot;` and `&apos;`. Type the text itself, or write `&` as `&amp;`"
        ),
        (None, None) => error.message,
    };
    let mut report = Report::new(file_name);
    report.error(Some(error.position), &message);
    report
}

/// Notices a file that is empty, or that is the world's other file: XML given as DOT, or DOT as XML.
fn wrong_file(text: &str, other_starts: &[&str]) -> Option<SyntaxError> {
    let text = text.trim_start();
    let message = if text.is_empty() {
        "this file is empty: check that it was saved"
    } else if other_starts.iter().any(|start| text.starts_with(start)) {
        "the files seem to be the wrong way round: name the entities (DOT) first, then the actions (XML)"
    } else {
        return None;
    };
    Some(Position::START.syntax_error(message))
}

/// The name in a reference such as `&nbsp;` at the start of a text, unless XML defines it.
fn named_reference(text: &str) -> Option<&str> {
    let (name, _) = text.strip_prefix('&')?.split_once(';')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if !is_name || ["amp", "lt", "gt", "quot", "apos"].contains(&name) {
        return None;
    }
    Some(name)
}

/// Looks for a missing or an extra quote, up to the position where the parser stopped.
fn misplaced_quote(text: &str, stop: Position) -> Option<SyntaxError> {
    let mut previous: Option<Piece> = None;
    for piece in pieces(text).take_while(|piece| piece.position <= stop) {
        let previous_kind = previous.map(|previous| previous.kind);
        if piece.kind == PieceKind::Quoted && previous_kind == Some(PieceKind::Word) {
            return guess(
                piece,
                "this quote seems to close a text that has no opening quote: add one after the `=`",
            );
        }
        // A string that ends in `=` has probably run on to the opening quote of the next value.
        if piece.kind == PieceKind::Quoted && piece.text.trim_end_matches(['"', ' ']).ends_with('=')
        {
            return guess(
                piece,
                "this quote is probably not closed: add a straight `\"` at the end of its text",
            );
        }
        if piece.kind == PieceKind::Word && previous_kind == Some(PieceKind::Quoted) {
            return guess(
                piece,
                "the quote before this word ends the text: write a quote inside a text as `\\\"`",
            );
        }
        previous = Some(piece);
    }
    None
}

/// Notices a name such as `brass-key`, where the parser tried to read `-key` as a negative number.
fn hyphen_in_name(text: &str, stop: Position) -> Option<SyntaxError> {
    let before = pieces(text)
        .take_while(|piece| piece.position < stop)
        .last()?;
    let piece = pieces(text).find(|piece| piece.position == stop)?;
    let is_hyphenated =
        piece.kind == PieceKind::Word && piece.text.starts_with('-') && piece.text != "-";
    if before.kind == PieceKind::Word && is_hyphenated {
        return guess(before, "a name cannot contain `-`: write it as one word");
    }
    None
}

/// Looks for a `[` that is still open at the next `[` or brace, if the parser stopped inside it.
fn unclosed_bracket(text: &str, stop: Position) -> Option<SyntaxError> {
    let mut open_bracket: Option<Piece> = None;
    for piece in pieces(text) {
        match (piece.text, open_bracket) {
            ("[" | "{" | "}", Some(bracket)) => {
                return guess(
                    bracket,
                    "this `[` is probably not closed: add `]` after its last value",
                );
            }
            (_, None) if piece.position >= stop => return None,
            ("[", None) => open_bracket = Some(piece),
            ("]", _) => open_bracket = None,
            _ => {}
        }
    }
    None
}

/// A guess that the mistake is at this piece.
fn guess(piece: Piece, message: &str) -> Option<SyntaxError> {
    Some(piece.position.syntax_error(message))
}
