//! The screens around the game: the start menu, registering, logging in and the administrator's menu.

use super::messages;
use super::players::{PlayerId, Players};
use super::players_file::PlayersFile;
use super::word_bank::WordBank;
use crate::common::console::{self, Style};
use crate::common::stop::Stop;

/// One run of the program. `play.rs` adds the methods for the game itself.
pub struct Session {
    pub players: Players,
    pub words: WordBank,
    file: PlayersFile,
    style: Style,
    /// Whether the array holds a change that the file lacks.
    unsaved: bool,
}

impl Session {
    /// Prepares a session for players that have just been read from `file`.
    pub fn new(players: Players, file: PlayersFile, words: WordBank, style: Style) -> Session {
        Session {
            players,
            words,
            file,
            style,
            unsaved: false,
        }
    }

    /// Runs until the player quits or the input ends, with one last try at any save that failed.
    pub fn run(mut self) -> Result<(), Stop> {
        let ending = self.start_menu();
        if self.unsaved {
            let lost = |cause| Stop::Failed(format!("{cause}\nThe latest changes are lost."));
            self.file.save(self.players.all()).map_err(lost)?;
        }
        ending
    }

    /// Writes the array to the file, and says truthfully how that went.
    pub fn save(&mut self) -> Result<(), Stop> {
        let saved = self.file.save(self.players.all());
        self.unsaved = saved.is_err();
        match saved {
            Ok(()) => console::print_line(messages::SAVED),
            Err(cause) => {
                console::warn(format!("hangman: {cause}"));
                console::print_line(messages::NOT_SAVED)
            }
        }
    }

    /// Offers to register, log in or quit, again after each player has finished.
    fn start_menu(&mut self) -> Result<(), Stop> {
        loop {
            console::print_lines(messages::START_MENU)?;
            let options = ["1", "2", "3"];
            let player = match choose(messages::ASK_OPTION, &options, messages::BAD_START_OPTION)? {
                "1" => self.register()?,
                "2" => self.log_in()?,
                _ => return console::print_line(messages::GOODBYE),
            };
            let Some(player) = player else { continue };
            console::print_lines(["", &messages::greeting(self.players.get(player))])?;
            if self.players.get(player).is_admin() {
                self.admin_menu()?;
            }
            self.play(player)?;
            if self.unsaved {
                self.save()?;
            }
        }
    }

    /// Asks until a new player is registered; `None` if they go back.
    fn register(&mut self) -> Result<Option<PlayerId>, Stop> {
        console::print_line(messages::PASSWORD_WARNING)?;
        while let Some(name) = ask_name(messages::ASK_NEW_NAME)? {
            if let Err(objection) = self.players.check_name(&name) {
                console::print_line(messages::objection(objection))?;
                continue;
            }
            let password = self.ask_password(messages::ASK_PASSWORD)?;
            if password != self.ask_password(messages::ASK_PASSWORD_AGAIN)? {
                console::print_line(messages::PASSWORDS_DIFFER)?;
                continue;
            }
            match self.players.register(&name, &password) {
                Ok(player) => return self.save().map(|()| Some(player)),
                Err(objection) => console::print_line(messages::objection(objection))?,
            }
        }
        Ok(None)
    }

    /// Asks until a name and password match a record; `None` if the player goes back.
    fn log_in(&self) -> Result<Option<PlayerId>, Stop> {
        while let Some(name) = ask_name(messages::ASK_NAME)? {
            let password = self.ask_password(messages::ASK_PASSWORD)?;
            if let Some(player) = self.players.authenticate(&name, &password) {
                return Ok(Some(player));
            }
            console::print_line(messages::WRONG_LOGIN)?;
        }
        Ok(None)
    }

    /// Lists the players as often as asked, until the administrator chooses to play.
    fn admin_menu(&self) -> Result<(), Stop> {
        loop {
            console::print_lines(messages::ADMIN_MENU)?;
            match choose(
                messages::ASK_OPTION,
                &["1", "2"],
                messages::BAD_ADMIN_OPTION,
            )? {
                "1" => console::print_lines(messages::listing(self.players.all()))?,
                _ => return Ok(()),
            }
        }
    }

    /// Asks for a password, unseen on a terminal.
    fn ask_password(&self, question: &str) -> Result<String, Stop> {
        let _hidden = self.style.hide_typing();
        console::ask(question)
    }
}

/// Asks for a login name; `None` if the answer is blank.
fn ask_name(question: &str) -> Result<Option<String>, Stop> {
    let name = console::ask(question)?;
    Ok(Some(name).filter(|name| !name.trim().is_empty()))
}

/// Asks `question`, and then `error`, until the answer is one of the options.
pub fn choose<'a>(question: &str, options: &[&'a str], error: &str) -> Result<&'a str, Stop> {
    let mut answer = console::ask(question)?;
    loop {
        match options
            .iter()
            .find(|o| o.eq_ignore_ascii_case(answer.trim()))
        {
            Some(option) => return Ok(option),
            None => answer = console::ask(error)?,
        }
    }
}
