//! Held keys and `--keys`. Most of these tests play a terminal that has the kitty keyboard protocol.

use crate::support::process::send_signal;
use crate::window::{CTRL_C, UP, Window};
use crate::{RACE, run_race};

const ENTER_PROTOCOL: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[>31u\x1b[?1004h";
const LEAVE_PROTOCOL: &str = "\x1b[?1004l\x1b[<u";
const LEAVE_SCREEN: &str = "\x1b[?1049l";
const LAST_ANSWER: &str = "\x1b[?62c";
/// Prints the next line that the shell reads, in square brackets.
const SHOW_NEXT_LINE: &str = r#"echo over; read -r line; echo "[$line]""#;

/// Runs a script, and answers the game's first questions as kitty does.
fn start_in_kitty(script: &str) -> Window {
    let mut window = Window::script_outside_tmux(RACE, script);
    window.terminal.screen.expect(ENTER_PROTOCOL);
    window
        .terminal
        .on("\x1b[?u\x1b[c", &format!("\x1b[?31u{LAST_ANSWER}"));
    window
}

/// Waits until the game stops the reports. One release is still on its way then.
fn answer_with_a_late_release(window: &mut Window) {
    let answer = format!("\x1b[99;5:3u{LAST_ANSWER}");
    window.terminal.on("\x1b[=0u\x1b[?1004l\x1b[c", &answer);
}

/// Checks that the protocol is turned off before the game's screen is left, and that the shell then
/// gets no input.
fn assert_nothing_is_left(window: &mut Window) {
    window.terminal.screen.expect(LEAVE_PROTOCOL);
    window.terminal.screen.expect(LEAVE_SCREEN);
    window.terminal.on("over", "\n");
    window.terminal.screen.expect("[]");
}

#[test]
#[ignore = "waits for two countdowns"]
fn both_players_hold_their_throttles_through_the_countdown_in_either_kind_of_terminal() {
    let mut kitty = start_in_kitty(r#"exec "$0" local --mute --display ascii --keys azerty"#);
    kitty.shows("Z/S speed").press("\x1b[122::119;;122u\x1b[A");
    kitty.wait_until(|text| text.matches("Speed 100").count() == 2);

    // Here player 1's key silences player 2's, and then falls silent by itself.
    let mut plain = Window::run(RACE, "local --mute");
    plain.shows("Get ready").press(&format!("{UP}w"));
    let screen = plain.wait_until(|text| text.contains("Speed 100"));
    assert!(screen.find("Speed 100") == screen.rfind("Speed "));
}

#[test]
#[ignore = "waits for five seconds of a race"]
fn a_held_turn_key_repeats_until_the_window_loses_focus() {
    let mut window = start_in_kitty(r#"exec "$0" local --mute --display ascii"#);
    window.wait_for_start().press("\x1b[97u").shows("Heading W");
    // Player 2's held key is the clock: if A were still held, player 1 would turn as far.
    window.press("\x1b[O\x1b[I\x1b[C");
    let first_heading = |text: String| text.split("Heading ").nth(1).unwrap()[..3].to_string();
    let second_is = |text: &str, heading| {
        text.split("Heading ")
            .nth(2)
            .is_some_and(|rest| rest.starts_with(heading))
    };
    let before = first_heading(window.wait_until(|text| second_is(text, "S")));
    let after = first_heading(window.wait_until(|text| second_is(text, "N")));
    assert_eq!(before.split(' ').next(), after.split(' ').next());
}

#[test]
fn no_release_reaches_the_shell_after_quitting_or_ctrl_c() {
    for keys in ["\x1b[113u", "\x1b[27u", "\x1b[99;5u"] {
        let mut window = start_in_kitty(&format!("\"$0\" spin --display ascii; {SHOW_NEXT_LINE}"));
        window.press(keys);
        answer_with_a_late_release(&mut window);
        assert_nothing_is_left(&mut window);
    }
}

#[test]
fn the_protocol_is_turned_off_after_kill_9() {
    let game = r#"sh -c 'echo "pid $$."; exec "$0" spin --display ascii' "$0""#;
    let mut window = Window::script_outside_tmux(RACE, &format!("{game}; read -r _"));
    window.terminal.screen.expect("pid ");
    let pid = window.terminal.screen.expect(".");
    window.terminal.screen.expect(ENTER_PROTOCOL);
    send_signal("KILL", pid);
    window.terminal.screen.expect(LEAVE_PROTOCOL);
    window.terminal.screen.expect(LEAVE_SCREEN);
}

#[test]
fn ctrl_z_turns_the_protocol_off_and_fg_turns_it_on_again() {
    let script =
        format!("set -m; \"$0\" spin --display ascii; {SHOW_NEXT_LINE}; fg; echo \"exit $?.\"");
    let mut window = start_in_kitty(&script);
    window.press("\x1b[122;5u");
    answer_with_a_late_release(&mut window);
    assert_nothing_is_left(&mut window);
    window.terminal.on(ENTER_PROTOCOL, CTRL_C);
    answer_with_a_late_release(&mut window);
    window.terminal.screen.expect("exit 0.");
}

#[test]
fn a_lone_escape_byte_is_the_escape_key() {
    Window::run(RACE, "spin")
        .shows("rpm NNE")
        .press("\x1b")
        .shows("exit 0.");
}

#[test]
fn a_key_that_is_chosen_twice_is_named() {
    let ended = run_race(".", &["local", "--keys", "wasd,ijkw"]);
    assert_eq!(ended.code, Some(2));
    assert!(ended.err.contains("'w' is there twice"), "{ended:?}");
}
