//! One client's session, on that client's own thread: it logs in, chooses a game, and plays it.

use std::net::TcpStream;
use std::thread;
use std::time::Instant;

use super::Server;
use super::connection::{Connection, POLL_INTERVAL};
use super::errors::{Disconnect, RequestError};
use super::lobby::Login;
use super::player_connection::PlayerConnection;
use super::shared_game::EventReader;
use super::turn_loop::TurnLoop;
use crate::common::sockets;
use crate::hangman::networked::accounts::Hasher;
use crate::hangman::networked::game::GameSize;
use crate::hangman::networked::messages::log as log_line;
use crate::hangman::networked::notices::{self, bye};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

const MAX_WRONG_PASSWORDS: usize = 10;

/// A connected client.
struct Session<'a> {
    server: &'a Server,
    connection: Connection<'a>,
}

/// What a client has sent so far to log in.
#[derive(Default)]
struct LoginAttempt {
    user: Option<Username>,
    /// A password that was sent for an unknown user. It is kept for the next request only, which
    /// may ask to create that account.
    password: Option<String>,
    wrong_passwords: usize,
}

/// How far an accepted request has brought the client.
enum Step<T> {
    /// More requests are needed, as a password is after a username.
    Continue,
    Done(T),
}

/// Serves one client until its connection ends.
pub fn run(server: &Server, socket: &TcpStream) {
    let extension = (server.new_extension)(server);
    let ending = match Connection::open(socket, server.options.silence_limit, extension) {
        Ok(connection) => Session { server, connection }.serve(),
        Err(disconnect) => Err(disconnect),
    };
    if let Err(Disconnect::Bye(reason)) = ending {
        sockets::send_and_close(socket, &Message::Bye(reason.into()).encode(), POLL_INTERVAL);
    }
}

impl Session<'_> {
    /// The stages in order. Only an error ends them, and then dropping `login` logs the player out.
    fn serve(&mut self) -> Result<(), Disconnect> {
        let (user, record) = self.log_in()?;
        let (login, unfinished_game) = self.server.lobby.log_in(user);
        if let Some(reader) = unfinished_game {
            self.connection.send_later(&Message::Resumed(record));
            self.play(&login, reader)?;
        } else {
            self.connection.send(&[Message::Welcome(record)])?;
        }
        loop {
            let reader = self.choose_game(&login)?;
            self.connection.send_later(&Message::Ok);
            self.play(&login, reader)?;
        }
    }

    // Stage 1: logging in, or creating an account.

    /// Answers requests until the client has proved who it is.
    fn log_in(&mut self) -> Result<(Username, Record), Disconnect> {
        let mut attempt = LoginAttempt::default();
        loop {
            let request = self.next_request(None)?;
            match self.handle_login_request(request, &mut attempt) {
                Ok(Step::Done(player)) => return Ok(player),
                Ok(Step::Continue) => self.connection.send(&[Message::Ok])?,
                Err(RequestError::Refused(refusal)) => self.connection.refuse(refusal)?,
                Err(RequestError::Disconnected(disconnect)) => return Err(disconnect),
            }
        }
    }

    /// Acts on `USER`, `PASS` or `CREATE`.
    fn handle_login_request(
        &mut self,
        request: Request,
        attempt: &mut LoginAttempt,
    ) -> Result<Step<(Username, Record)>, RequestError> {
        let kept_password = attempt.password.take();
        if let Request::User(name) = request {
            attempt.user = Username::new(&name);
            if attempt.user.is_none() {
                return Err(Refusal::BadUsername.into());
            }
            return Ok(Step::Continue);
        }
        let Some(user) = attempt.user.clone() else {
            return Err(Refusal::OutOfOrder.into());
        };
        match (request, kept_password) {
            (Request::Pass(password), _) => self.check_password(&user, password, attempt)?,
            (Request::Create, Some(password)) => self.create_account(&user, &password)?,
            _ => return Err(Refusal::OutOfOrder.into()),
        }
        // The player may have lost a game a moment ago. Let that be stored before we read the record.
        self.server.results.wait_for(self.server.results.latest());
        let record = self.record(&user)?;
        self.log(&user, log_line::LOGGED_IN);
        self.log(&user, log_line::record(record));
        Ok(Step::Done((user, record)))
    }

    /// Checks a password against the account's hash.
    fn check_password(
        &mut self,
        user: &Username,
        password: String,
        attempt: &mut LoginAttempt,
    ) -> Result<(), RequestError> {
        self.log(user, log_line::trying(self.password_for_log(&password)));
        let Some(hash) = self.server.store.password_hash(user)? else {
            self.log(user, log_line::NO_ACCOUNT);
            attempt.password = Some(password);
            return Err(Refusal::NoAccount.into());
        };
        let is_correct = self.run_hasher(|hasher| hasher.verify(&password, &hash))?;
        if is_correct {
            return Ok(());
        }
        self.log(user, log_line::WRONG_PASSWORD);
        attempt.wrong_passwords += 1;
        if attempt.wrong_passwords == MAX_WRONG_PASSWORDS {
            return Err(Disconnect::Bye(bye::WRONG_PASSWORDS).into());
        }
        Err(Refusal::WrongPassword.into())
    }

    /// Creates an account, unless another client has just taken the name.
    fn create_account(&mut self, user: &Username, password: &str) -> Result<(), RequestError> {
        let hash = self.run_hasher(|hasher| hasher.hash(password))?;
        if !self.server.store.create(user, &hash)? {
            self.log(user, "already has an account, so unable to create one.");
            return Err(Refusal::UsernameTaken.into());
        }
        self.log(user, log_line::created(self.password_for_log(password)));
        Ok(())
    }

    /// Only a few hashes run at once. This waits for a free hasher, in order of arrival, and runs `work` with it.
    fn run_hasher<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Hasher) -> T + Send,
    ) -> Result<T, Disconnect> {
        // The wait is long when a whole class logs in, so keep the heartbeat going.
        let waiter = self.server.hashers.join_queue();
        let mut hasher = loop {
            self.connection.ping_if_due()?;
            if let Some(hasher) = waiter.borrow(POLL_INTERVAL) {
                break hasher;
            }
        };
        // Leave the queue now, so that the next client can take another hasher while we use this one.
        drop(waiter);
        // Hash on a temporary thread. Hashing touches a lot of stack, and a client's thread would keep
        // that memory until it ends.
        thread::scope(|scope| {
            let started = thread::Builder::new().spawn_scoped(scope, || work(&mut hasher.item));
            let hashing = started.map_err(|_| Disconnect::Bye(bye::FULL))?;
            hashing.join().map_err(|_| Disconnect::ClientGone)
        })
    }

    // Stage 2: starting a game, or joining one.

    /// Answers requests until the player has a seat.
    fn choose_game(&mut self, login: &Login) -> Result<EventReader, Disconnect> {
        let mut reserved_name = None;
        loop {
            let request = self.next_request(Some(login))?;
            match self.handle_menu_request(request, login, &mut reserved_name) {
                Ok(Step::Done(reader)) => return Ok(reader),
                Ok(Step::Continue) => self.connection.send(&[Message::Ok])?,
                Err(RequestError::Refused(refusal)) => self.connection.refuse(refusal)?,
                Err(RequestError::Disconnected(disconnect)) => return Err(disconnect),
            }
        }
    }

    /// Acts on `START`, `SIZE` or `JOIN`.
    fn handle_menu_request(
        &self,
        request: Request,
        login: &Login,
        reserved_name: &mut Option<String>,
    ) -> Result<Step<EventReader>, RequestError> {
        match (request, &reserved_name) {
            (Request::Start(name), None) => {
                self.reserve_name(login, &name)?;
                *reserved_name = Some(name);
                Ok(Step::Continue)
            }
            (Request::Size(size), Some(name)) => {
                let size = GameSize::parse(&size)?;
                let record = self.record(&login.user)?;
                let game = self.server.new_game(name, size);
                Ok(Step::Done(login.open(game, record)?))
            }
            (Request::Join(name), None) => Ok(Step::Done(self.join_game(login, &name)?)),
            _ => Err(Refusal::OutOfOrder.into()),
        }
    }

    /// Reserves a game name, so that nobody takes it while the host is asked for the size.
    fn reserve_name(&self, login: &Login, name: &str) -> Result<(), RequestError> {
        self.log(&login.user, log_line::wants_to_start(name));
        let reserved = login.reserve(name);
        if let Err(RequestError::Refused(_)) = reserved {
            self.log(&login.user, log_line::exists(name));
        }
        reserved
    }

    /// Gives the player a seat in an open game.
    fn join_game(&self, login: &Login, name: &str) -> Result<EventReader, RequestError> {
        let user = &login.user;
        self.log(user, log_line::wants_to_join(name));
        let joined = login.join(name, self.record(user)?);
        match joined {
            Err(RequestError::Refused(Refusal::GameFull)) => {
                self.log(user, log_line::full(name, user.as_str()));
            }
            Err(RequestError::Refused(Refusal::NoGame)) => {
                let line = format!("{name} does not exist, so unable to join {name}.");
                self.log(user, line);
            }
            Err(RequestError::Refused(Refusal::GameReserved)) => {
                let line = format!("{name} is only reserved, so unable to join {name}.");
                self.log(user, line);
            }
            _ => {}
        }
        joined
    }

    // Stage 3: playing.

    /// Plays one game to its end.
    fn play(&mut self, login: &Login, reader: EventReader) -> Result<(), Disconnect> {
        let turn_loop = TurnLoop {
            server: self.server,
            connection: PlayerConnection::new(&mut self.connection, login),
            reader,
        };
        turn_loop.run()
    }

    // Used by more than one stage.

    /// Waits for the next request outside a game.
    fn next_request(&mut self, login: Option<&Login>) -> Result<Request, Disconnect> {
        let mut start = Instant::now();
        loop {
            let request = self.connection.receive(POLL_INTERVAL)?;
            if let Some(login) = login {
                login.check_active()?;
            }
            if let Some(request) = request {
                let Some(reply) = self.connection.extension.answer(&request, login.is_some())
                else {
                    return Ok(request);
                };
                self.connection.send(&reply)?;
                start = Instant::now();
            }
            if start.elapsed() > self.server.options.idle_limit {
                return Err(Disconnect::Bye(bye::IDLE));
            }
        }
    }

    /// A player's record. It is refused while results cannot be stored, as it may be out of date.
    fn record(&self, user: &Username) -> Result<Record, RequestError> {
        if self.server.results.is_failing() {
            return Err(Refusal::StoreDown.into());
        }
        Ok(self.server.store.record(user)?)
    }

    /// Logs something that a player did.
    fn log(&self, user: &Username, text: impl Into<String>) {
        self.server.log.user_action(user, text.into());
    }

    /// A password as the log may show it.
    fn password_for_log<'p>(&self, password: &'p str) -> &'p str {
        if self.server.options.redact {
            notices::MASK
        } else {
            password
        }
    }
}
