//! A program on a terminal, and the screen that it has drawn so far.

use std::path::Path;
use std::time::Instant;

use crate::support::process::TIMEOUT;
use crate::support::terminal::Terminal;

/// A terminal of 80 by 24 in a UTF-8 locale.
pub struct Window {
    pub terminal: Terminal,
    pub emulator: vt100::Parser,
}

impl Window {
    /// Runs a shell script in which `$0` is the program, as if inside tmux, so that it asks no questions.
    pub fn script(program: &str, script: &str) -> Window {
        Window::questioned(program, &format!("export TMUX=1; {script}"))
    }

    /// The same, but it is for the test to answer the program's questions.
    pub fn questioned(program: &str, script: &str) -> Window {
        let script = format!(
            "unset TMUX STY; export TERM=xterm LC_ALL=C.UTF-8; stty cols 80 rows 24; {script}"
        );
        let [rows, columns] = [60, 200].map(|cells: u16| cells.try_into().unwrap());
        Window {
            terminal: Terminal::start(Path::new("."), program, &script),
            emulator: vt100::Parser::new(rows, columns, 0),
        }
    }

    /// Runs a program, and then prints its exit code.
    pub fn run(program: &str, args: &str) -> Window {
        Window::script(program, &format!("\"$0\" {args}; echo \"exit $?.\""))
    }

    pub fn press(&mut self, keys: &str) -> &mut Window {
        self.terminal.press(keys);
        self
    }

    /// Waits until the screen's text, with its spaces squeezed, passes a test, and returns it.
    #[track_caller]
    pub fn until(&mut self, test: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let contents = self.emulator.screen().contents();
            let text = contents.split_whitespace().collect::<Vec<_>>().join(" ");
            if test(&text) {
                return text;
            }
            let bytes = self.terminal.screen.more();
            assert!(
                !bytes.is_empty() && start.elapsed() < TIMEOUT,
                "never came:\n{contents}"
            );
            self.emulator.process(&bytes);
        }
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Window {
        self.until(|text| text.contains(wanted));
        self
    }

    /// Waits for the countdown to be seen and to end.
    #[track_caller]
    pub fn go(&mut self) -> &mut Window {
        self.shows("Get ready")
            .until(|text| !text.contains("Get ready") && !text.contains("Time 0.0"));
        self
    }
}
