//! The rules of Hangman for one to four players: turns, shared misses, word guesses, elimination.

use super::event::{Board, Event, Forfeit, What};
use crate::hangman::networked::player::Username;
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::word::{Word, fold};

/// The incorrect letters that all the players share.
const MISSES_ALLOWED: usize = 7;
/// Room for the longest word in any script. A guess is shown to everyone, so it needs a limit.
const MAX_GUESS_BYTES: usize = 255;

/// A move, as the player typed it.
#[derive(Clone, Debug, PartialEq)]
pub enum Guess {
    Letter(String),
    Word(String),
}

/// Whether a player takes turns.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Playing,
    /// Still in the game, but skipped until they return.
    Away,
    /// Has won or lost.
    Out,
}

/// A game in play.
pub struct Game {
    word: Word,
    /// In joining order, which is the order of turns.
    players: Vec<(Username, Standing)>,
    /// Whose turn it is. That player is `Playing` unless nobody is.
    turn: usize,
    tried: Vec<char>,
    remaining: usize,
}

impl Game {
    /// Begins a game, with the first player to move.
    pub fn new(word: Word, players: impl IntoIterator<Item = Username>) -> Game {
        let playing = |player| (player, Standing::Playing);
        Game {
            word,
            players: players.into_iter().map(playing).collect(),
            turn: 0,
            tried: Vec::new(),
            remaining: MISSES_ALLOWED,
        }
    }

    /// The player who must move; nobody, if all are away or out.
    pub fn to_move(&self) -> Option<&Username> {
        let (player, standing) = &self.players[self.turn];
        (*standing == Standing::Playing).then_some(player)
    }

    /// The event that announces the current turn.
    pub fn turn_event(&self) -> Option<Event> {
        Some(Event::new(self.to_move()?, What::Turn(self.board())))
    }

    /// Whether a player has yet to win or lose.
    pub fn is_in(&self, player: &Username) -> bool {
        self.still_in().any(|other| other == player)
    }

    /// Whether everyone has won or lost.
    pub fn is_over(&self) -> bool {
        self.still_in().next().is_none()
    }

    /// What the players may know about the word.
    pub fn board(&self) -> Board {
        Board {
            shown: self.word.masked(&self.tried, '_'),
            tried: self.tried.iter().collect(),
            remaining: self.remaining,
        }
    }

    /// Plays a move.
    pub fn guess(&mut self, player: &Username, guess: &Guess) -> Result<Vec<Event>, Refusal> {
        if self.to_move() != Some(player) {
            return Err(Refusal::NotYourTurn);
        }
        let events = match guess {
            Guess::Letter(typed) => self.guess_letter(player, typed.trim())?,
            Guess::Word(typed) => vec![self.guess_word(player, typed.trim())?],
        };
        Ok(events.into_iter().chain(self.pass_turn(player)).collect())
    }

    /// Skips a player from now on.
    pub fn step_away(&mut self, player: &Username) -> Vec<Event> {
        self.change_standing(player, Standing::Away, What::Dropped)
    }

    /// Gives a player who was away their turns again.
    pub fn come_back(&mut self, player: &Username) -> Vec<Event> {
        self.change_standing(player, Standing::Playing, What::Returned)
    }

    /// Puts a player out with a loss.
    pub fn forfeit(&mut self, player: &Username, why: Forfeit) -> Vec<Event> {
        self.change_standing(player, Standing::Out, What::Forfeited(why))
    }

    /// Tries a letter. Revealing the last one wins nothing: only guessing the word does.
    fn guess_letter(&mut self, player: &Username, typed: &str) -> Result<Vec<Event>, Refusal> {
        let letter = match typed.parse::<char>() {
            Ok(letter) if letter.is_alphabetic() => fold(letter),
            _ => return Err(Refusal::NotOneLetter),
        };
        if self.tried.contains(&letter) {
            return Err(Refusal::AlreadyTried);
        }
        self.tried.push(letter);
        let positions = self.word.positions(letter);
        if positions.is_empty() {
            self.remaining -= 1;
        }
        let what = What::Letter {
            letter,
            positions,
            board: self.board(),
        };
        let mut events = vec![Event::new(player, what)];
        if self.remaining == 0 {
            let losers = self.put_everyone_out();
            events.push(Event::new(player, What::Hanged { losers }));
        }
        Ok(events)
    }

    /// Tries the whole word. Right or wrong, this is the player's last move.
    fn guess_word(&mut self, player: &Username, typed: &str) -> Result<Event, Refusal> {
        if typed.is_empty() {
            return Err(Refusal::EmptyWord);
        }
        if typed.len() > MAX_GUESS_BYTES {
            return Err(Refusal::LongWord);
        }
        self.set_standing(player, Standing::Out);
        let guess = typed.to_string();
        let what = if self.word.matches(typed) {
            let losers = self.put_everyone_out();
            let names = self.players.iter().map(|(name, _)| name);
            let others = names.filter(|&name| name != player).cloned().collect();
            What::RightWord {
                guess,
                losers,
                others,
            }
        } else {
            What::WrongWord { guess }
        };
        Ok(Event::new(player, what))
    }

    /// Changes a player's standing outside a move, which may change whose turn it is.
    fn change_standing(&mut self, player: &Username, to: Standing, what: What) -> Vec<Event> {
        let turn_was_theirs_or_nobodys = self.to_move().is_none_or(|mover| mover == player);
        self.set_standing(player, to);
        let mut events = vec![Event::new(player, what)];
        if turn_was_theirs_or_nobodys {
            events.extend(self.pass_turn(player));
        }
        events
    }

    /// Moves on to the next player who can play, and announces that turn or the end of the game.
    fn pass_turn(&mut self, last_player: &Username) -> Option<Event> {
        if self.is_over() {
            return Some(Event::new(last_player, What::Over));
        }
        let count = self.players.len();
        let mut following = (1..=count).map(|step| (self.turn + step) % count);
        self.turn = following.find(|&next| self.players[next].1 == Standing::Playing)?;
        self.turn_event()
    }

    /// Ends the game for those still in it, and names them.
    fn put_everyone_out(&mut self) -> Vec<Username> {
        let losers = self.still_in().cloned().collect();
        for (_, standing) in &mut self.players {
            *standing = Standing::Out;
        }
        losers
    }

    /// Records one player's standing.
    fn set_standing(&mut self, player: &Username, to: Standing) {
        if let Some((_, standing)) = self.players.iter_mut().find(|(name, _)| name == player) {
            *standing = to;
        }
    }

    /// The players who have yet to win or lose.
    fn still_in(&self) -> impl Iterator<Item = &Username> {
        let players = self.players.iter();
        let still_in = players.filter(|(_, standing)| *standing != Standing::Out);
        still_in.map(|(player, _)| player)
    }
}
