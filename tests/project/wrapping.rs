//! On a terminal, every program's help and errors fit in 80 columns. In a pipe they are not wrapped.

use std::process::Command;

use crate::DEMO;
use crate::support::process::Process;
use crate::support::terminal::Terminal;

/// Checks that a terminal shows the same words as a pipe, in 80 columns. Returns the piped text.
fn assert_wraps(program: &str, args: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let terminal = Terminal::start(folder.path(), program, &format!("exec \"$0\" {args}"));
    let shown = terminal.screen.whole();
    assert!(
        shown.lines().all(|row| row.chars().count() <= 80),
        "{shown}"
    );

    let mut command = Command::new(program);
    let ended = Process::start(command.args(args.split(' ')).current_dir(&folder)).finish();
    let piped = ended.out + &ended.err;
    assert!(
        shown.split_whitespace().eq(piped.split_whitespace()),
        "{shown}"
    );
    piped
}

#[test]
fn every_help_text_fits() {
    for (program, games) in [
        (DEMO, &[""][..]),
        (env!("CARGO_BIN_EXE_hangman"), &[""]),
        (env!("CARGO_BIN_EXE_race"), &[""]),
        (env!("CARGO_BIN_EXE_stag"), &["", "mark "]),
        (env!("CARGO_BIN_EXE_client"), &["", "stag ", "race "]),
        (env!("CARGO_BIN_EXE_server"), &["", "stag ", "race "]),
    ] {
        for game in games {
            assert!(assert_wraps(program, &format!("{game}--help")).contains("Usage"));
        }
    }
}

#[test]
fn a_long_error_is_wrapped_only_on_a_terminal() {
    let args = "--words a/folder/that/is/not/there/words.txt";
    let piped = assert_wraps(env!("CARGO_BIN_EXE_hangman"), args);
    assert!(piped.len() > 81 && piped.lines().count() == 1, "{piped}");
}
