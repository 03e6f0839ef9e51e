//! The lines that a player sees for each message of a game.

use crate::common::console::Style;
use crate::hangman::gallows;
use crate::hangman::networked::game::Board;
use crate::hangman::networked::protocol::{Message, Who};
use crate::hangman::networked::{messages, notices};

/// One player's view of a game.
pub struct Screen {
    me: String,
    style: Style,
    /// Whether the next board is the first of the game.
    just_started: bool,
    /// Whether the player has come back, and has not seen which letters were tried.
    catching_up: bool,
}

impl Screen {
    /// Prepares to show a game, which is already under way if `resumed`.
    pub fn new(me: String, style: Style, resumed: bool) -> Screen {
        Screen {
            me,
            style,
            just_started: false,
            catching_up: resumed,
        }
    }

    /// The lines before the first message.
    pub fn opening_lines(&self) -> Vec<String> {
        if self.catching_up {
            paragraph([notices::RESUMED.into()])
        } else {
            Vec::new()
        }
    }

    /// The lines for a message. Returns `None` for a message that does not belong in a game.
    pub fn lines_for(&mut self, message: &Message) -> Option<Vec<String>> {
        Some(match message {
            Message::Joined(name, record) => {
                let mut lines = paragraph([messages::in_the_game(name)]);
                lines.extend(paragraph(messages::record(name, *record)));
                lines
            }
            Message::Left(name) => self.notice(&notices::left(name)),
            Message::Waiting(missing) => paragraph([messages::waiting_for_users(*missing)]),
            Message::Started => {
                self.just_started = true;
                paragraph([messages::ALL_JOINED, messages::DETERMINING_WORD].map(String::from))
            }
            Message::Turn(who, board) => self.turn(who, board),
            Message::Hit(who, letter) => letter_guess(who, *letter, messages::hit(*letter)),
            Message::Miss(who, letter) => letter_guess(who, *letter, messages::miss(*letter)),
            Message::Hanged => {
                let mut lines = self.picture(0);
                lines.extend(paragraph([notices::HANGED.into()]));
                lines
            }
            Message::RightWord(Who::You, _) => paragraph([messages::YOU_WIN.into()]),
            Message::WrongWord(Who::You, _) => paragraph([messages::YOU_LOSE.into()]),
            Message::RightWord(Who::Other(name), guess) => paragraph([
                messages::guessed_word(name, guess),
                messages::other_wins(name),
            ]),
            Message::WrongWord(Who::Other(name), guess) => {
                let mut lines = paragraph([messages::guessed_word(name, guess)]);
                lines.extend(self.style.wrapped(&notices::other_is_out(name)));
                lines
            }
            Message::Forfeited(who, why) => self.notice(&notices::forfeited(who, *why)),
            Message::Reveal(word) => vec![messages::the_word_was(word)],
            Message::Dropped(name, seconds) => self.notice(&notices::dropped(name, *seconds)),
            Message::Returned(name) => self.notice(&notices::returned(name)),
            Message::Refused(why) => vec![notices::refusal(*why, "")],
            Message::Unsaved => self.notice(notices::UNSAVED),
            Message::NoRecords => self.notice(notices::NO_RECORDS),
            Message::Record(Who::You, record) => paragraph(messages::record(&self.me, *record)),
            Message::Record(Who::Other(name), record) => paragraph(messages::record(name, *record)),
            Message::BackAtMenu => self.notice(notices::YOU_LEFT),
            Message::Over => paragraph([messages::THANK_YOU.into()]),
            _ => return None,
        })
    }

    /// The board, and who is to move.
    fn turn(&mut self, who: &Who, board: &Board) -> Vec<String> {
        let mut lines = self.picture(board.remaining);
        let word = messages::secret_word(&board.shown, self.just_started);
        lines.extend(paragraph([word]));
        if (self.style.extras || self.catching_up) && !board.tried.is_empty() {
            lines.push(notices::letters_tried(&board.tried));
        }
        lines.push(messages::guesses_remaining(board.remaining));
        if let Who::Other(name) = who {
            lines.push(messages::waiting_for_move(name));
        } else if self.style.extras && !board.shown.contains('_') {
            lines.push(notices::GUESS_THE_WORD.into());
        }
        self.just_started = false;
        self.catching_up = false;
        lines
    }

    /// One of our own messages, after an empty line.
    fn notice(&self, message: &str) -> Vec<String> {
        paragraph(self.style.wrapped(message))
    }

    /// The gallows, if the style allows pictures.
    fn picture(&self, remaining: usize) -> Vec<String> {
        if self.style.pictures {
            paragraph(gallows::draw(remaining))
        } else {
            Vec::new()
        }
    }
}

/// Whether a letter is in the word. If another player guessed it, a line first says who.
fn letter_guess(who: &Who, letter: char, result: String) -> Vec<String> {
    match who {
        Who::You => paragraph([result]),
        Who::Other(name) => paragraph([messages::guessed_letter(name, letter), result]),
    }
}

/// Some lines, after an empty one.
fn paragraph(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    [String::new()].into_iter().chain(lines).collect()
}
