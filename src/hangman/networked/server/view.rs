//! What one player is told about an event. This is the only way that the secret word leaves the
//! server, and it goes only to a player who has just lost.

use std::time::Duration;

use crate::hangman::networked::game::{Event, What};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::protocol::{Message, Who};
use crate::hangman::word::Word;

/// The messages that tell `me` of an event.
pub fn event(event: &Event, me: &Username, word: &Word, grace: Duration) -> Vec<Message> {
    let is_mine = event.player == *me;
    let who = who(&event.player, me);
    let name = || event.player.to_string();
    let message = match &event.what {
        What::Opened | What::Over => return Vec::new(),
        What::Joined(_) | What::Left | What::Dropped | What::Returned if is_mine => {
            return Vec::new();
        }
        What::Joined(record) => Message::Joined(name(), *record),
        What::Left => Message::Left(name()),
        What::Waiting { missing } => Message::Waiting(*missing),
        What::Started => Message::Started,
        What::Turn(board) => Message::Turn(who, board.clone()),
        What::Letter {
            letter, positions, ..
        } if positions.is_empty() => Message::Miss(who, *letter),
        What::Letter { letter, .. } => Message::Hit(who, *letter),
        What::Hanged { .. } => Message::Hanged,
        What::RightWord { guess, .. } => Message::RightWord(who, guess.clone()),
        What::WrongWord { guess } => Message::WrongWord(who, guess.clone()),
        What::Dropped => Message::Dropped(name(), grace.as_secs()),
        What::Returned => Message::Returned(name()),
        What::Forfeited(why) => Message::Forfeited(who, *why),
    };
    let reveals = match &event.what {
        What::Hanged { losers } => losers.contains(me),
        What::WrongWord { .. } | What::Forfeited(_) => is_mine,
        _ => false,
    };
    let mut messages = vec![message];
    if reveals {
        messages.push(Message::Reveal(word.to_string()));
    }
    messages
}

/// The messages that end a game: everyone's record, with `me` first.
pub fn ending(records: Option<&[(Username, Record)]>, me: &Username) -> Vec<Message> {
    let Some(records) = records else {
        return vec![Message::NoRecords, Message::Over];
    };
    let mut records = records.to_vec();
    records.sort_by_key(|(player, _)| player != me);
    let show = |(player, record)| Message::Record(who(&player, me), record);
    let shown = records.into_iter().map(show);
    shown.chain([Message::Over]).collect()
}

/// A player, as `me` sees them.
fn who(player: &Username, me: &Username) -> Who {
    if player == me {
        Who::You
    } else {
        Who::Other(player.to_string())
    }
}
