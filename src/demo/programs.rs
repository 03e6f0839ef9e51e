//! The other programs, as `demo` starts them. `cargo run` builds only `demo`, so it starts another
//! copy of itself and tells that which program to be.

use std::env;
use std::ffi::OsString;
use std::io;
use std::process::{Command, ExitCode};

use crate::hangman::{networked, offline};
use crate::{race, stag};

const VARIABLE: &str = "CLASSROOM_GAMES_PROGRAM";

/// A program, by the words that would start it.
#[derive(Clone, Copy)]
pub struct Program {
    name: &'static str,
    pub main: fn(&[OsString]) -> ExitCode,
}

pub const DEMO: Program = Program {
    name: "demo",
    main: super::run,
};
pub const HANGMAN_CLIENT: Program = Program {
    name: "client",
    main: networked::run_client,
};
pub const OFFLINE_HANGMAN: Program = Program {
    name: "hangman",
    main: offline::run,
};
pub const STAG_CLIENT: Program = Program {
    name: "client stag",
    main: stag::run_client,
};
pub const STAG_TOOLS: Program = Program {
    name: "stag",
    main: stag::run,
};
pub const RACE: Program = Program {
    name: "race",
    main: race::run,
};
pub const RACE_CLIENT: Program = Program {
    name: "client race",
    main: race::run_client,
};

/// The program that this process was started to be, unless that is `demo` itself.
pub fn played_by_this_process() -> Option<Program> {
    let name = env::var(VARIABLE).ok()?;
    let others = [
        HANGMAN_CLIENT,
        OFFLINE_HANGMAN,
        STAG_CLIENT,
        STAG_TOOLS,
        RACE,
        RACE_CLIENT,
    ];
    others.into_iter().find(|program| program.name == name)
}

impl Program {
    /// The command that starts it as a new process.
    pub fn command(self, args: &[&str]) -> io::Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.env(VARIABLE, self.name).args(args);
        Ok(command)
    }

    /// What a user would type to start it, the way that they started `demo`.
    pub fn typed(self, args: &[&str]) -> String {
        let mut words: Vec<_> = self.name.split(' ').chain(args.iter().copied()).collect();
        if env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")) {
            words.insert(1, "--");
            words.insert(0, "cargo run --bin");
        }
        words.join(" ")
    }
}
