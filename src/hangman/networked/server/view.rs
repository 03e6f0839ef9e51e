//! What one player is told about each event. The same event gives different players different
//! messages: Ann gets "you hit", and Bob gets "Ann hit".
//!
//! This is the only file that sends the secret word to a client, and only once its player has won or lost.

use std::time::Duration;

use super::Server;
use super::shared_game::{EventReader, Phase, Update};
use crate::hangman::networked::game::{Event, EventKind};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::protocol::{Message, Who};

/// Room for the messages at the end of a game for four.
const USUAL_MESSAGES: usize = 16;

/// The messages that tell a reader's player about an update.
///
/// A win or a loss must be stored before anyone is told of it, or a crash could undo what they saw.
/// So this waits for the store if the update has one. If the store is down, the player is told so.
pub fn messages(server: &Server, reader: &EventReader, update: &Update) -> Vec<Message> {
    if update.phase == Phase::Left {
        return vec![Message::BackAtMenu];
    }
    let me = &reader.player;
    let has_results = update.events.iter().any(|e| !e.outcomes().is_empty());
    let is_stored = !has_results || server.results.wait_for(update.ticket);

    let grace = server.options.time_limits.grace;
    let mut messages = Vec::with_capacity(USUAL_MESSAGES);
    for event in &update.events {
        messages.extend(event_message(event, me, grace));
        if has_lost(event, me) {
            messages.push(Message::Reveal(reader.game.info.word.to_string()));
        }
        if !is_stored && event.outcomes().iter().any(|(player, _)| *player == me) {
            messages.push(Message::Unsaved);
        }
    }
    if update.phase == Phase::Over {
        if is_stored && let Some(records) = reader.game.final_records(&*server.store) {
            add_records(&mut messages, records, me);
        } else {
            messages.push(Message::NoRecords);
        }
        messages.push(Message::Over);
    }
    messages
}

/// The message that tells `me` of an event, if they need one.
fn event_message(event: &Event, me: &Username, grace: Duration) -> Option<Message> {
    let is_mine = event.player == *me;
    let who = who(&event.player, me);
    let name = || event.player.to_string();
    let message = match &event.kind {
        EventKind::Opened | EventKind::Over => return None,
        EventKind::Joined(_) | EventKind::Left | EventKind::Dropped | EventKind::Returned
            if is_mine =>
        {
            return None;
        }
        EventKind::Joined(record) => Message::Joined(name(), *record),
        EventKind::Left => Message::Left(name()),
        EventKind::Waiting { missing } => Message::Waiting(*missing),
        EventKind::Started => Message::Started,
        EventKind::Turn(board) => Message::Turn(who, board.clone()),
        EventKind::Letter {
            letter, positions, ..
        } if positions.is_empty() => Message::Miss(who, *letter),
        EventKind::Letter { letter, .. } => Message::Hit(who, *letter),
        EventKind::Hanged { .. } => Message::Hanged,
        EventKind::RightWord { guess, .. } => Message::RightWord(who, guess.clone()),
        EventKind::WrongWord { guess } => Message::WrongWord(who, guess.clone()),
        EventKind::Dropped => Message::Dropped(name(), grace.as_secs()),
        EventKind::Returned => Message::Returned(name()),
        EventKind::Forfeited(why) => Message::Forfeited(who, *why),
    };
    Some(message)
}

/// Whether an event puts `me` out of the game without showing them the word.
fn has_lost(event: &Event, me: &Username) -> bool {
    match &event.kind {
        EventKind::Hanged { losers } => losers.contains(me),
        EventKind::WrongWord { .. } | EventKind::Forfeited(_) => event.player == *me,
        _ => false,
    }
}

/// Adds the messages that end a game: everyone's record, with `me` first.
fn add_records(messages: &mut Vec<Message>, records: &[(Username, Record)], me: &Username) {
    let mine = records.iter().filter(|(player, _)| player == me);
    let others = records.iter().filter(|(player, _)| player != me);
    for (player, record) in mine.chain(others) {
        messages.push(Message::Record(who(player, me), *record));
    }
}

/// A player, as `me` sees them.
fn who(player: &Username, me: &Username) -> Who {
    if player == me {
        Who::You
    } else {
        Who::Other(player.to_string())
    }
}
