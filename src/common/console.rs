//! The screen and the keyboard. Use these in place of `println!`, for two reasons: they escape control
//! characters, and they stop the program quietly if the output is closed, where `println!` panics.

use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};

use super::stop::Stop;
use super::terminal_mode::TerminalMode;
use super::text::{visible, wrap_message};

/// The longest line that a user can type or pipe in.
pub const MAX_ANSWER_BYTES: usize = 64 * 1024;

/// What a user presses to end the input, which leaves a text game.
pub const END_OF_INPUT_KEY: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

const SPECIAL_KEY_WARNING: &str = "That line was not used, because it has an arrow key or another special \
    key in it. Type it again, and correct mistakes with Backspace.";

/// How much a program may add to an assignment's bare text.
#[derive(Clone, Copy)]
pub struct Style {
    /// Hide a password while it is typed.
    hide_passwords: bool,
    /// Add comforts, such as hints, pictures and wrapped lines.
    pub comforts: bool,
    pub colour: bool,
}

impl Style {
    /// Allows comforts only on a terminal, and only if `plain` is not set.
    pub fn detect(plain: bool) -> Style {
        let keyboard = !plain && io::stdin().is_terminal();
        let comforts = keyboard && io::stdout().is_terminal();
        Style {
            hide_passwords: keyboard,
            comforts,
            colour: comforts && !is_no_color_set(),
        }
    }

    /// The rows for one of our own messages. If this style allows comforts, long lines are broken
    /// between words.
    pub fn wrapped(self, text: &str) -> Vec<String> {
        rows(text, self.comforts)
    }

    /// Prints the rows that `wrapped` gives.
    pub fn print_wrapped(self, text: &str) -> Result<(), Stop> {
        print_lines(self.wrapped(text))
    }

    /// Hides typing until the result is dropped, if this style hides passwords.
    pub fn hide_typing(self) -> Option<TerminalMode> {
        if !self.hide_passwords {
            return None;
        }
        // Echo only the Enter key. Turn Ctrl-Z off, as it would leave the shell without an echo.
        let hidden = TerminalMode::set("-echo echonl susp undef", "");
        if hidden.is_none() {
            warn("`stty` does not work here, so the password will show as you type it.");
        }
        hidden
    }
}

/// Whether the user has turned colour off, with the environment variable `NO_COLOR`.
pub fn is_no_color_set() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Prints one line.
pub fn print_line(line: impl AsRef<str>) -> Result<(), Stop> {
    print_lines([line])
}

/// Prints several lines in one write, so that another thread's output cannot come between them.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Stop> {
    let mut text = String::new();
    for line in lines {
        text += &visible(line.as_ref());
        text += "\n";
    }
    print(&text)
}

/// Prints text with no newline after it, such as a question.
pub fn print_prompt(text: &str) -> Result<(), Stop> {
    print(&visible(text))
}

/// Prints a warning or an error of one or more lines on standard error. On a terminal, long lines
/// are broken between words.
pub fn warn(text: impl AsRef<str>) {
    for row in rows(text.as_ref(), io::stderr().is_terminal()) {
        let line = format!("{row}\n");
        if cfg!(test) {
            // `cargo test` can hide what `eprint!` prints, but not a direct write.
            eprint!("{line}");
        } else {
            // If standard error is closed, there is nowhere to report that.
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }
}

/// The rows to print for a text of one or more lines, with its control characters escaped.
fn rows(text: &str, should_wrap: bool) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.split('\n') {
        // Escaping makes a line longer, so it must come first.
        let line = visible(line);
        if should_wrap {
            rows.extend(wrap_message(&line));
        } else {
            rows.push(line.into_owned());
        }
    }
    rows
}

/// Asks a question until a readable line comes back.
pub fn ask(question: &str) -> Result<String, Stop> {
    loop {
        print_prompt(question)?;
        let typed = read_line();
        end_question(&typed)?;
        match typed {
            Typed::Line(answer) => return Ok(answer),
            Typed::Unreadable(why) => warn(why),
            Typed::End => return Err(Stop::Quietly),
        }
    }
}

/// What came from the keyboard.
pub enum Typed {
    /// A line, without its ending.
    Line(String),
    /// A line that was thrown away, and why.
    Unreadable(&'static str),
    /// The end of the input.
    End,
}

/// Waits for one line of standard input.
pub fn read_line() -> Typed {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let limit = MAX_ANSWER_BYTES + "\r\n".len();
    let mut limited_input = (&mut input).take(limit as u64);
    if let Ok(0) | Err(_) = limited_input.read_until(b'\n', &mut bytes) {
        return Typed::End;
    }
    // Throw away the rest of a line that is too long, or it would become the next answer.
    let is_cut_short = bytes.len() == limit && !bytes.ends_with(b"\n");
    if is_cut_short && input.skip_until(b'\n').is_err() {
        return Typed::End;
    }
    while let Some(b'\r' | b'\n') = bytes.last() {
        bytes.pop();
    }
    if bytes.len() > MAX_ANSWER_BYTES {
        return Typed::Unreadable("That line is longer than the limit of 64 KiB.");
    }
    match String::from_utf8(bytes) {
        Ok(line) if has_special_key(&line) && input.is_terminal() => {
            Typed::Unreadable(SPECIAL_KEY_WARNING)
        }
        Ok(line) => Typed::Line(line),
        Err(_) => Typed::Unreadable("That line is not UTF-8 text."),
    }
}

/// Whether a line from a terminal holds a key that is not text.
///
/// A terminal does not move the cursor for the Left key. It puts an *escape sequence* in the line:
/// the control character Escape, then `[D`. Keys such as Ctrl-A put in one control character. So we
/// look for any control character except Tab. This also finds a sequence that Backspace has partly
/// erased, because its Escape is erased last.
fn has_special_key(line: &str) -> bool {
    line.contains(|c: char| c.is_control() && c != '\t')
}

/// Ends a question's line, unless a terminal already did by echoing the Enter key.
pub fn end_question(typed: &Typed) -> Result<(), Stop> {
    let echoed = io::stdin().is_terminal() && io::stdout().is_terminal();
    if echoed && !matches!(typed, Typed::End) {
        return Ok(());
    }
    print("\n")
}

/// Writes to standard output at once. It escapes nothing, so the caller must.
pub fn print(text: &str) -> Result<(), Stop> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Stop::Quietly),
        Err(error) => Err(Stop::Failed(format!("cannot write the output: {error}"))),
    }
}
