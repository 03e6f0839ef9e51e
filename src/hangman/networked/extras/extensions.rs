//! The server's side of the protocol's extensions. A client gets them only if it asks, because an
//! older client would not understand them. `ASK_FOR_EXTENSIONS` says how it asks.
//!
//! Leaving a game is an extension too, but it changes the seats, so it is in `server/lobby.rs`.

use std::time::{Duration, Instant};

use crate::hangman::networked::protocol::{ASK_FOR_EXTENSIONS, Message, OpenGame, Request};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::networked::server::{Extension, Server};

/// The most games that one reply lists.
const MAX_LISTED: usize = 20;
/// A longer name is listed as its start and `…`.
const MAX_NAME_CHARACTERS: usize = 60;
/// How early the warning comes, unless that is more than half of the time for a move.
const WARNING_TIME: Duration = Duration::from_secs(30);

/// What the server knows about one client's use of the extensions.
struct Extensions<'a> {
    server: &'a Server,
    has_asked: bool,
    /// Whether the latest request outside a game was `JOIN`.
    is_joining: bool,
    warning: TurnWarning,
}

/// The extensions for a client that has just connected.
pub fn for_new_client(server: &Server) -> Box<dyn Extension + '_> {
    Box::new(Extensions {
        server,
        has_asked: false,
        is_joining: false,
        warning: TurnWarning::new(server.options.time_limits.turn),
    })
}

impl Extension for Extensions<'_> {
    fn answer(&mut self, request: &Request, is_logged_in: bool) -> Option<Vec<Message>> {
        self.is_joining = matches!(request, Request::Join(_));
        match request {
            Request::Size(field) if field == ASK_FOR_EXTENSIONS && !is_logged_in => {
                self.has_asked = true;
                Some(vec![Message::Extensions])
            }
            Request::List if is_logged_in => Some(list_open_games(self.server)),
            _ => None,
        }
    }

    fn reword(&self, refusal: Refusal) -> Refusal {
        if refusal != Refusal::GameReserved || self.has_asked {
            refusal
        } else if self.is_joining {
            Refusal::NoGame
        } else {
            Refusal::GameExists
        }
    }

    fn during_turn(&mut self, deadline: Instant) -> Option<Message> {
        if !self.has_asked {
            return None;
        }
        self.warning.message_if_due(deadline, Instant::now())
    }
}

/// The reply to `LIST`: the newest games with free seats, and then how many others there are.
fn list_open_games(server: &Server) -> Vec<Message> {
    let mut games = server.lobby.games();
    games.sort_by_key(|game| game.opened_at);
    let mut messages = Vec::new();
    let mut others = 0;
    for game in games.iter().rev() {
        let Some(vacancy) = game.vacancy() else {
            continue;
        };
        if messages.len() == MAX_LISTED {
            others += 1;
            continue;
        }
        messages.push(Message::OpenGame(OpenGame {
            name: shortened(&game.info.name),
            host: vacancy.host.to_string(),
            free_seats: vacancy.free_seats,
        }));
    }
    messages.push(Message::EndOfList(others));
    messages
}

/// A game's name, cut short if it is very long.
fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_string(),
    }
}

/// Warns a player, once, shortly before the time for their move runs out.
pub struct TurnWarning {
    warning_time: Duration,
    /// The deadline that the player was last warned of.
    warned_of: Option<Instant>,
}

impl TurnWarning {
    /// Prepares for a game in which a move may take `turn_limit`.
    fn new(turn_limit: Duration) -> TurnWarning {
        TurnWarning {
            warning_time: WARNING_TIME.min(turn_limit / 2),
            warned_of: None,
        }
    }

    /// The warning, if the deadline is near and the player has not been warned of it yet.
    fn message_if_due(&mut self, deadline: Instant, now: Instant) -> Option<Message> {
        let time_left = deadline.saturating_duration_since(now);
        if time_left > self.warning_time || self.warned_of == Some(deadline) {
            return None;
        }
        self.warned_of = Some(deadline);
        Some(Message::Hurry(time_left.as_secs_f64().ceil() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deadline_gets_one_warning_in_its_last_30_seconds() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut warning = TurnWarning::new(Duration::from_secs(300));
        let mut check = |deadline, now| warning.message_if_due(at(deadline), at(now));
        assert_eq!(check(300, 269), None);
        assert_eq!(check(300, 270), Some(Message::Hurry(30)));
        assert_eq!(check(300, 271), None);
        assert_eq!(check(600, 590), Some(Message::Hurry(10)));
    }
}
