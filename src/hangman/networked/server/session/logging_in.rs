//! The first stage of a session: logging in, creating an account, or coming back with a token.

use super::{RequestError, Session};
use crate::common::text::visible;
use crate::hangman::networked::accounts::{Hasher, StoredHash};
use crate::hangman::networked::config::MASK;
use crate::hangman::networked::messages::log as log_line;
use crate::hangman::networked::player::{GameId, Username};
use crate::hangman::networked::protocol::{Message, Request, Token};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::networked::server::connection::{Disconnect, POLL_INTERVAL, bye};
use crate::hangman::networked::server::lobby::Login;
use crate::hangman::networked::server::shared_game::Cursor;

const MAX_WRONG_PASSWORDS: usize = 10;

/// A player who is logged in, and their place in a game if they have one.
type LoggedIn<'a> = (Login<'a>, Option<Cursor>);

/// What a client has sent so far to log in.
#[derive(Default)]
pub struct LoginAttempt {
    user: Option<Username>,
    /// A password that was sent for an unknown user. It is kept for the next request only, which
    /// may ask to create that account.
    password: Option<String>,
    wrong_passwords: usize,
}

impl<'a> Session<'a> {
    /// Acts on `USER`, `PASS`, `CREATE` or `RETURN`.
    pub fn handle_login_request(
        &mut self,
        request: Request,
        attempt: &mut LoginAttempt,
    ) -> Result<Option<LoggedIn<'a>>, RequestError> {
        let kept_password = attempt.password.take();
        if let Request::User(name) = request {
            attempt.user = Username::new(&name);
            if attempt.user.is_none() {
                return Err(Refusal::BadUsername.into());
            }
            self.connection.add(Message::Ok);
            return Ok(None);
        }
        let user = attempt.user.clone().ok_or(Refusal::OutOfOrder)?;
        match (request, kept_password) {
            (Request::Pass(password), _) => self.check_password(&user, password, attempt)?,
            (Request::Create, Some(password)) => self.create_account(&user, &password)?,
            (Request::Return(token), _) => return Ok(Some(self.come_back(user, token)?)),
            _ => return Err(Refusal::OutOfOrder.into()),
        }
        // The player may have lost a game a moment ago. Store that before we read the record.
        self.server.store.flush();
        let record = self.record(&user)?;
        self.log(&user, log_line::LOGGED_IN);
        self.log(&user, log_line::record(record));

        let (login, seat) = Login::with_password(&self.server.lobby, user);
        // With no seat, the player starts at the menu. If they come back with this token, they
        // must not be taken to an earlier game.
        let mut finished_game = GameId::default();
        if seat.is_none()
            && let Some(game) = login.lock()?.game_of(&login.user)
        {
            finished_game = game.info.id;
        }
        let secret = login.secret;
        self.connection.add_notice(Message::Token(Token {
            secret,
            finished_game,
        }));
        self.connection.add(match seat {
            Some(_) => Message::Resumed(record),
            None => Message::Welcome(record),
        });
        Ok(Some((login, seat)))
    }

    /// Checks a password against the account's hash.
    fn check_password(
        &mut self,
        user: &Username,
        password: String,
        attempt: &mut LoginAttempt,
    ) -> Result<(), RequestError> {
        self.log(user, log_line::trying(self.password_for_log(&password)));
        let Some(text) = self.server.store.password_hash(user)? else {
            self.log(user, log_line::NO_ACCOUNT);
            attempt.password = Some(password);
            return Err(Refusal::NoAccount.into());
        };
        let Some(hash) = StoredHash::parse(&text) else {
            self.server.log.warn(format!(
                "The stored password of '{}' is not an Argon2id hash.\n\
                 To set a new one, run `server accounts password NAME` with that name.",
                visible(user.as_str())
            ));
            return Err(Disconnect::Bye(bye::DAMAGED_PASSWORD).into());
        };
        if self.with_hasher(|hasher| hasher.verify(&password, &hash))? {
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
        let hash = self.with_hasher(|hasher| hasher.hash(password))?;
        if !self.server.store.create(user, &hash)? {
            self.log(user, "already has an account, so unable to create one.");
            return Err(Refusal::UsernameTaken.into());
        }
        self.log(user, log_line::created(self.password_for_log(password)));
        Ok(())
    }

    /// Waits for a free hasher, and runs `work` with it. The wait is long when a whole class logs
    /// in, so this keeps the heartbeat going.
    fn with_hasher<T: Send>(
        &mut self,
        work: impl Fn(&mut Hasher) -> T + Sync,
    ) -> Result<T, Disconnect> {
        loop {
            self.connection.ping_if_due()?;
            if let Some(result) = self.server.hashers.with_free_hasher(POLL_INTERVAL, &work) {
                return Ok(result);
            }
        }
    }

    /// Takes back a client that lost its connection, and tells it where its player is. The token
    /// stands in for the password, so this works even while the store is down.
    fn come_back(&mut self, user: Username, token: Token) -> Result<LoggedIn<'a>, Disconnect> {
        let login = Login::with_token(&self.server.lobby, user, token)?;
        let (reply, cursor) = match login.lock()?.game_of(&login.user) {
            Some(game) if game.info.id != token.finished_game => match game.resume(&login.user) {
                Some(seat) => (Message::BackInSeat, Some(seat)),
                None => (Message::Missed, game.watch(&login.user)),
            },
            _ => (Message::Menu, None),
        };
        self.connection.add(reply);
        Ok((login, cursor))
    }

    /// A password as the log may show it.
    fn password_for_log<'p>(&self, password: &'p str) -> &'p str {
        if self.server.options.redact {
            MASK
        } else {
            password
        }
    }
}
