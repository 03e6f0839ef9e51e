//! The first stage of a session: logging in, or creating an account.

use std::thread;

use super::link::End;
use super::session::{GLANCE, Session, Setback};
use crate::hangman::networked::accounts::Hasher;
use crate::hangman::networked::messages::log as line;
use crate::hangman::networked::notices::{self, bye};
use crate::hangman::networked::player::{Record, Username};
use crate::hangman::networked::protocol::{Message, Request};
use crate::hangman::networked::refusal::Refusal;

const MAX_WRONG_PASSWORDS: usize = 10;

/// What the client has said so far.
#[derive(Default)]
struct Attempt {
    user: Option<Username>,
    password: Option<String>,
    wrong_passwords: usize,
}

impl Session<'_> {
    /// Answers requests until the client has proved who it is.
    pub fn log_in(&mut self) -> Result<(Username, Record), End> {
        let mut attempt = Attempt::default();
        loop {
            let request = self.next_request(None)?;
            match self.login_step(request, &mut attempt) {
                Ok(Some(player)) => return Ok(player),
                Ok(None) => self.link.send(&[Message::Ok])?,
                Err(Setback::Refused(why)) => self.link.refuse(why)?,
                Err(Setback::Ended(end)) => return Err(end),
            }
        }
    }

    /// Acts on one request, and returns the player if it logged them in.
    fn login_step(
        &mut self,
        request: Request,
        attempt: &mut Attempt,
    ) -> Result<Option<(Username, Record)>, Setback> {
        let user = match (request, attempt.user.clone(), attempt.password.take()) {
            (Request::User(name), _, _) => {
                attempt.user = Username::new(&name);
                attempt.user.as_ref().ok_or(Refusal::BadUsername)?;
                return Ok(None);
            }
            (Request::Pass(password), Some(user), _) => {
                self.check_password(&user, password, attempt)?;
                user
            }
            (Request::Create, Some(user), Some(password)) => {
                self.create_account(&user, &password)?;
                user
            }
            _ => return Err(Refusal::OutOfOrder.into()),
        };
        // A loss from a game that they dropped out of may still be on its way to the store.
        self.server.ledger.wait_for(self.server.ledger.latest());
        let record = self.record(&user)?;
        self.server.log.user(&user, line::LOGGED_IN);
        self.server.log.user(&user, line::record(record));
        Ok(Some((user, record)))
    }

    /// Checks a password. If there is no such account, keeps it in case the player wants one.
    fn check_password(
        &mut self,
        user: &Username,
        password: String,
        attempt: &mut Attempt,
    ) -> Result<(), Setback> {
        self.server
            .log
            .user(user, line::trying(self.for_log(&password)));
        let Some(hash) = self.server.store.password_hash(user)? else {
            self.server.log.user(user, line::NO_ACCOUNT);
            attempt.password = Some(password);
            return Err(Refusal::NoAccount.into());
        };
        if self.with_hasher(|hasher| hasher.verify(&password, &hash))? {
            return Ok(());
        }
        self.server.log.user(user, line::WRONG_PASSWORD);
        attempt.wrong_passwords += 1;
        if attempt.wrong_passwords == MAX_WRONG_PASSWORDS {
            return Err(End::Bye(bye::WRONG_PASSWORDS).into());
        }
        Err(Refusal::WrongPassword.into())
    }

    /// Creates an account, unless another client was quicker.
    fn create_account(&mut self, user: &Username, password: &str) -> Result<(), Setback> {
        let hash = self.with_hasher(|hasher| hasher.hash(password))?;
        if !self.server.store.create(user, &hash)? {
            self.server
                .log
                .user(user, "already has an account, so unable to create one.");
            return Err(Refusal::UsernameTaken.into());
        }
        self.server
            .log
            .user(user, line::created(self.for_log(password)));
        Ok(())
    }

    /// Queues for a hasher, with a heartbeat: when a whole class logs in, that takes a while.
    fn with_hasher<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Hasher) -> T + Send,
    ) -> Result<T, End> {
        loop {
            self.link.ping_if_due()?;
            if let Some(mut hasher) = self.server.hashers.borrow(GLANCE) {
                // On a passing thread, or each client's own would keep the stack that a hash needs.
                return thread::scope(|scope| {
                    let hashing = thread::Builder::new().spawn_scoped(scope, || work(&mut hasher));
                    hashing
                        .or(Err(End::Bye(bye::FULL)))?
                        .join()
                        .or(Err(End::Gone))
                });
            }
        }
    }

    /// A password as the log may show it.
    fn for_log<'p>(&self, password: &'p str) -> &'p str {
        if self.server.options.redact {
            notices::MASK
        } else {
            password
        }
    }
}
