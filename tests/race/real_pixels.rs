//! Choosing a display from a terminal's answers, and leaving nothing behind.

use crate::RACE;
use crate::window::Window;

const LAST_QUESTION: &str = "\x1b[c";
const SIXEL: &str = "\x1b[6;16;8t\x1b[?62;4c";
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;16;8t\x1b[?62c";
/// The asteroid's colour.
const CELLS: &str = "48;5;166m";
const SIXEL_IMAGE: &str = "\x1bP0;1q";
const KITTY_IMAGE: &str = "\x1b_Ga=T";

/// Runs `race`, and then shows the next line that the shell reads.
fn start(settings: &str, args: &str) -> Window {
    Window::questioned(
        RACE,
        &format!(
            "unset COLORTERM; {settings} \"$0\" {args}; echo over; read -r line; echo \"[$line]\""
        ),
    )
}

/// Quits, and returns all that was sent. Nothing may be left over for the shell.
fn quit(mut window: Window) -> String {
    window.press("q").terminal.on("over", "\n");
    let sent = window.terminal.screen.whole();
    assert!(sent.ends_with("[]\r\n"), "{sent:?}");
    sent
}

#[test]
fn the_best_display_is_detected_and_its_images_are_removed_on_exit() {
    for (answers, image, removal) in [
        (SIXEL, SIXEL_IMAGE, "\x1b[2J"),
        (KITTY, KITTY_IMAGE, "\x1b_Ga=d,d=A"),
        ("\x1b[?62c", CELLS, "\x1b[2J"),
    ] {
        // Typed ahead, so that they are in time however busy the machine is.
        let mut window = start("stty -echo -icanon; echo ready; read -r _;", "local --mute");
        window.terminal.on("ready", &format!("\n{answers}"));
        window.terminal.screen.expect(image);
        let sent = quit(window);
        assert!(sent.rfind(removal) > sent.rfind(image));
    }
}

#[test]
fn a_late_answer_gets_cells_and_is_no_key_press() {
    let mut window = start("", "local --mute");
    window
        .shows("Get ready")
        .press("\x1b_Gi=31;EINVAL:q\x1b\\")
        .press(SIXEL)
        .press("m")
        .shows("M mute");
    assert!(!quit(window).contains(SIXEL_IMAGE));
}

#[test]
fn an_answer_that_comes_after_quitting_does_not_reach_the_shell() {
    let mut window = start("", "spin");
    window.shows("Q quit").press("q");
    // Another game's start is the clock: by then ours has seen the key.
    Window::run(RACE, "spin").shows("NNE");
    window.press(KITTY).terminal.on("over", "\n");
    assert!(window.terminal.screen.whole().ends_with("[]\r\n"));
}

#[test]
fn a_terminal_that_never_answers_gets_cells() {
    let mut window = start("", "local --mute");
    window.terminal.screen.expect(LAST_QUESTION);
    window.terminal.screen.expect(CELLS);
}

#[test]
fn a_chosen_display_that_the_terminal_lacks_is_explained_afterwards() {
    let mut window = start(
        "stty -echo -icanon; echo ready; read -r _;",
        "spin --display kitty",
    );
    window.terminal.on("ready", &format!("\n{SIXEL}"));
    window.terminal.screen.expect(KITTY_IMAGE);
    assert!(quit(window).contains("does not offer that display"));
}

#[test]
fn nothing_is_asked_behind_tmux_or_when_there_is_no_need() {
    for (settings, args) in [
        ("TMUX=1", "spin"),
        ("TERM=screen-256color", "spin"),
        ("NO_COLOR=1", "spin"),
        ("", "spin --display cells"),
    ] {
        let mut window = start(settings, args);
        window.shows("Q quit");
        let sent = quit(window);
        assert!(!sent.contains(LAST_QUESTION) && !sent.contains("\x1b_G"));
    }
}

#[test]
fn a_chosen_display_asks_again_after_a_resize_and_sends_the_picture_afresh() {
    let mut window = start("", "local --mute --display sixel");
    window.terminal.on(LAST_QUESTION, SIXEL);
    window.terminal.screen.expect("\"1;1;520;");
    window.terminal.resize(120, 40);
    window
        .terminal
        .on(LAST_QUESTION, "\x1b[6;20;12t\x1b[?62;4c");
    window.terminal.screen.expect("\"1;1;852;");
    quit(window);
}
