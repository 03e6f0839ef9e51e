//! Window sizes, displays, a slow terminal, and restoring the terminal when the game ends.

use std::io::Read;
use std::process::Command;

use crate::RACE;
use crate::support::process::{Output, eventually, send_signal};
use crate::support::terminal::DEFINE_MODE;
use crate::window::{CTRL_C, CTRL_Z, Window};

/// A shell command that waits until the terminal is back in its old mode.
const WHEN_RESTORED: &str = r#"until [ "$(mode)" = "$old" ]; do sleep 0.02; done; echo restored"#;

/// Checks that the old mode, the normal screen and the cursor are all back.
#[track_caller]
fn assert_restored(window: &mut Window) {
    window.shows("restored");
    assert!(
        !window.emulator.screen().alternate_screen() && !window.emulator.screen().hide_cursor()
    );
}

#[test]
fn the_terminal_is_restored_after_quitting_ctrl_c_sigterm_and_kill_9() {
    for (keys, signal) in [("q", ""), (CTRL_C, ""), ("", "TERM"), ("", "KILL")] {
        let game = r#"sh -c 'echo "pid $$."; exec "$0" local --mute' "$0""#;
        let mut window = Window::script(
            RACE,
            &format!("{DEFINE_MODE}; old=$(mode); {game}; {WHEN_RESTORED}"),
        );
        window.terminal.screen.expect("pid ");
        let pid = window.terminal.screen.expect(".");
        window.shows("Get ready").press(keys);
        assert!(
            window.emulator.screen().alternate_screen() && window.emulator.screen().hide_cursor()
        );
        if !signal.is_empty() {
            send_signal(signal, pid);
        }
        assert_restored(&mut window);
    }
}

#[test]
fn the_comparison_of_modes_ignores_only_the_flag_that_macos_sets() {
    let mode = |flags: &str| {
        let script = format!("stty() {{ echo lflags: {flags}; }}; {DEFINE_MODE}; mode");
        Command::new("sh")
            .args(["-c", &script])
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(mode("icanon pendin"), mode("icanon -pendin"));
    assert_ne!(mode("icanon pendin"), mode("-icanon pendin"));
}

#[test]
fn ctrl_z_restores_the_terminal_and_fg_resumes_the_game() {
    let script = format!(
        "set -m; {DEFINE_MODE}; old=$(mode); \"$0\" local --mute; {WHEN_RESTORED}; read _; fg; echo \"exit $?.\""
    );
    let mut window = Window::script(RACE, &script);
    window.shows("P1 DART").press(CTRL_Z);
    assert_restored(&mut window);
    window
        .press("\n")
        .shows("P1 DART")
        .press("q")
        .shows("exit 0.");
}

#[test]
fn a_resize_is_followed_and_a_small_window_gets_a_message() {
    let mut window = Window::run(RACE, "local --mute --autopilot both");
    window.shows("Get ready").terminal.resize(40, 10);
    window.shows("Window too small.").terminal.resize(200, 56);
    window.wait_until(|text| !text.contains("too small") && text.contains("Q quit"));
    let screen = window.emulator.screen().contents();
    let column = |row: &str| Some(row.split_once("P2 COMET")?.0.chars().count());
    assert!(screen.lines().find_map(column).unwrap() > 150);
}

#[test]
fn a_resize_that_is_undone_at_once_still_redraws_the_screen() {
    let mut window = Window::run(RACE, "spin");
    window.shows("Q quit").shows("rpm NNE");
    window.emulator.process(b"\x1b[2J");
    // Just after it starts, the game may miss a resize. So keep trying.
    eventually("it redraws", || {
        window.terminal.resize(40, 10);
        window.terminal.resize(80, 24);
        window.emulator.process(&window.terminal.screen.more());
        window.emulator.screen().contents().contains("Q quit")
    });
}

#[test]
fn the_display_suits_the_terminal_unless_one_is_chosen() {
    for (settings, flag, colour) in [
        ("COLORTERM=truecolor", "", Some("48;2;210;105;30m")),
        ("TMUX= XTERM_VERSION=379", "", Some("48;2;210;105;30m")),
        ("TMUX= WT_SESSION=1", "", Some("48;2;210;105;30m")),
        ("TMUX=1 XTERM_VERSION=379", "", Some("48;5;166m")),
        ("TMUX=", "", Some("48;5;166m")),
        ("NO_COLOR=1", "--display cells", Some("48;5;166m")),
        ("", "--display ascii", None),
        ("NO_COLOR=1", "", None),
        ("LC_ALL=C", "", None),
    ] {
        let mut window =
            Window::script(RACE, &format!("{settings} exec \"$0\" local --mute {flag}"));
        // Outside tmux the game asks about features. Answer "none", or quitting would wait.
        window.shows("Q quit").press("\x1b[?62cq");
        let sent = window.terminal.screen.whole();
        match colour {
            Some(colour) => assert!(sent.contains(colour) && sent.contains(['▌', '▐'])),
            None => assert!(sent.is_ascii() && !sent.contains("[48;") && sent.contains("::::")),
        }
    }
}

#[test]
#[ignore = "waits for five seconds of a race"]
fn a_terminal_that_takes_no_output_does_not_slow_the_race() {
    // Nothing reads this terminal, and the first frame is too large for the system's buffer.
    let (mut terminal, other_end) = pty_process::blocking::open().unwrap();
    terminal.resize(pty_process::Size::new(500, 1000)).unwrap();
    let command =
        pty_process::blocking::Command::new(RACE).args(["local", "--mute", "--display=ascii"]);
    let mut blocked_game = command.env("TERM", "xterm").spawn(other_end).unwrap();
    terminal.read_exact(&mut [0]).unwrap();

    // Use a second game as a clock. When it has raced for two seconds, ours must be past "GO!".
    Window::run(RACE, "local --mute")
        .wait_for_start()
        .wait_until(|text| !text.contains("GO!") && text.contains("Time 2."));
    let mut screen = Output::collect(terminal);
    // We get the first frame, perhaps one that was waiting, and then a new one. The rest were dropped.
    let sent = [(); 3].map(|()| screen.expect("\x1b[?2026l"));
    blocked_game.kill().unwrap();
    blocked_game.wait().unwrap();
    assert!(sent[0].contains("Get ready"));
    let mut emulator = vt100::Parser::new(500.try_into().unwrap(), 1000.try_into().unwrap(), 0);
    emulator.process(sent.concat().as_bytes());
    let shown = emulator.screen().contents();
    assert!(!shown.contains("Get ready") && !shown.contains("GO!") && shown.contains("0:0"));
}
