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
use crate::hangman::word::Word;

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
    let mut messages = Vec::new();
    for event in &update.events {
        messages.extend(event_messages(event, me, &reader.game.info.word, grace));
        if !is_stored && event.outcomes().iter().any(|(player, _)| *player == me) {
            messages.push(Message::Unsaved);
        }
    }
    if update.phase == Phase::Over {
        let records = if is_stored {
            reader.game.final_records(&*server.store)
        } else {
            None
        };
        messages.extend(final_messages(records, me));
    }
    messages
}

/// The messages that tell `me` of an event.
fn event_messages(event: &Event, me: &Username, word: &Word, grace: Duration) -> Vec<Message> {
    let is_mine = event.player == *me;
    let who = who(&event.player, me);
    let name = || event.player.to_string();
    let message = match &event.kind {
        EventKind::Opened | EventKind::Over => return Vec::new(),
        EventKind::Joined(_) | EventKind::Left | EventKind::Dropped | EventKind::Returned
            if is_mine =>
        {
            return Vec::new();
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
    let has_lost = match &event.kind {
        EventKind::Hanged { losers } => losers.contains(me),
        EventKind::WrongWord { .. } | EventKind::Forfeited(_) => is_mine,
        _ => false,
    };
    let mut messages = vec![message];
    if has_lost {
        messages.push(Message::Reveal(word.to_string()));
    }
    messages
}

/// The messages that end a game: everyone's record, with `me` first.
fn final_messages(records: Option<&[(Username, Record)]>, me: &Username) -> Vec<Message> {
    let Some(records) = records else {
        return vec![Message::NoRecords, Message::Over];
    };
    let mut records = records.to_vec();
    // `false` sorts before `true`, and the others keep their order.
    records.sort_by_key(|(player, _)| player != me);
    let mut messages = Vec::new();
    for (player, record) in records {
        messages.push(Message::Record(who(&player, me), record));
    }
    messages.push(Message::Over);
    messages
}

/// A player, as `me` sees them.
fn who(player: &Username, me: &Username) -> Who {
    if player == me {
        Who::You
    } else {
        Who::Other(player.to_string())
    }
}
