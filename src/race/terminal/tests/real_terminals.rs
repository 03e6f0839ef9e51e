//! Tests the choice of display and cell size, by replaying the answers of well-known terminals.

use std::time::{Duration, Instant};

use crate::race::terminal::decoder::{ESCAPE_TIMEOUT, Input, InputDecoder};
use crate::race::terminal::keys::KeyEvent;
use crate::race::terminal::probe::CapabilityProbe;
use crate::race::terminal::screen_info::CellSize;
use crate::race::terminal::{DisplayMode, ScreenInfo, Size};

const KITTY_OK: &str = "\x1b_Gi=31;OK\x1b\\";
const WINDOW: Size = Size::new(120, 40);
const ITERM2_NAME: &str = "\x1bP>|iTerm2 3.6.6\x1b\\";
const ITERM2_FEATURES: &str = "\x1b[?64;1;2;4;6;17;18;21;22;52c";

/// The display, and the width and height of a cell, that a terminal with these answers gets.
fn choice(size: Size, answers: &[&str]) -> (DisplayMode, i32, i32) {
    let mut probe = CapabilityProbe::new(ScreenInfo {
        display: DisplayMode::Cells,
        size,
        cell: CellSize::GUESS,
        resizes: 0,
    });
    probe.mark_sent();
    let mut cell = None;
    for input in InputDecoder::default().feed(answers.concat().as_bytes(), Instant::now()) {
        let Input::Answer(answer) = input else {
            panic!("part of an answer was read as a key: {input:?}")
        };
        assert!(!probe.is_finished());
        cell = probe.receive(&answer);
    }
    assert!(probe.is_finished());
    let cell = cell.unwrap();
    (
        probe.best_pixel_display().unwrap_or(DisplayMode::Cells),
        cell.width,
        cell.height,
    )
}

#[test]
fn kitty_gets_its_own_protocol() {
    let name = "\x1bP>|kitty(0.26.5)\x1b\\";
    let sizes = "\x1b[6;18;9t\x1b[4;720;1080t";
    let answers = [KITTY_OK, name, sizes, "\x1b[?62;c"];
    assert_eq!(choice(WINDOW, &answers), (DisplayMode::Kitty, 9, 18));
}

#[test]
fn ghostty_gets_kittys_protocol() {
    // The version of a development build ends in a hash, so it can look like the last answer.
    let name = "\x1bP>|ghostty 1.2.4-main+0a1b2c\x1b\\";
    let sizes = "\x1b[6;21;10t\x1b[4;840;1200t";
    let answers = [KITTY_OK, name, sizes, "\x1b[?62;22;52c"];
    assert_eq!(choice(WINDOW, &answers), (DisplayMode::Kitty, 10, 21));
}

#[test]
fn xterm_gets_sixel() {
    let name = "\x1bP>|XTerm(379)\x1b\\";
    let features = "\x1b[?63;1;2;4;6;9;15;16;22;28c";
    let answers = [name, "\x1b[?2;0;960;680S", features];
    assert_eq!(choice(WINDOW, &answers), (DisplayMode::Sixel, 8, 17));
}

#[test]
fn vs_code_offers_both_and_gets_sixel() {
    let name = "\x1bP>|xterm.js(6.0.0)\x1b\\";
    let sizes = "\x1b[6;17;7t\x1b[4;680;840t\x1b[?2;0;840;680S";
    let answers = [KITTY_OK, name, sizes, "\x1b[?62;4;9;22c"];
    assert_eq!(choice(WINDOW, &answers), (DisplayMode::Sixel, 7, 17));
}

#[test]
fn vs_code_with_cells_that_are_not_whole_pixels_gets_cells() {
    // A cell is 7.2 by 16.8 pixels.
    let name = "\x1bP>|xterm.js(6.0.0)\x1b\\";
    let sizes = "\x1b[6;17;7t\x1b[4;672;864t\x1b[?2;0;864;672S";
    let answers = [KITTY_OK, name, sizes, "\x1b[?62;4;9;22c"];
    assert_eq!(choice(WINDOW, &answers).0, DisplayMode::Cells);
}

#[test]
fn konsole_offers_both_and_gets_cells() {
    let name = "\x1bP>|Konsole 22.12.3\x1b\\";
    let sizes = "\x1b[6;21;10t\x1b[4;840;1200t";
    let answers = [KITTY_OK, name, sizes, "\x1b[?62;1;4c"];
    assert_eq!(choice(WINDOW, &answers).0, DisplayMode::Cells);
}

#[test]
fn wezterm_offers_both_and_gets_sixel() {
    let name = "\x1bP>|WezTerm 20240203-110809-5046fc22\x1b\\";
    let sizes = "\x1b[6;22;10t\x1b[4;880;1200t\x1b[?2;0;1200;880S";
    let answers = [KITTY_OK, name, sizes, "\x1b[?65;4;6;18;22c"];
    assert_eq!(choice(WINDOW, &answers), (DisplayMode::Sixel, 10, 22));
}

#[test]
fn iterm2_gets_kittys_protocol_and_cells_measured_in_pixels() {
    // A cell is 7 by 17 points. In the wide window, the sixel area stops at 255 columns.
    for (size, sizes) in [
        (WINDOW, "\x1b[4;712;850t\x1b[?2;0;1680;1360S"),
        (Size::new(300, 40), "\x1b[4;712;2110t\x1b[?2;0;3570;1360S"),
    ] {
        let answers = [KITTY_OK, ITERM2_NAME, sizes, ITERM2_FEATURES];
        assert_eq!(choice(size, &answers), (DisplayMode::Kitty, 14, 34));
        // Older versions do not know kitty's protocol.
        assert_eq!(choice(size, &answers[1..]), (DisplayMode::Sixel, 14, 34));
    }
}

#[test]
fn a_name_that_comes_slowly_is_no_key_but_p_after_escape_is() {
    let mut decoder = InputDecoder::default();
    let mut now = Instant::now();
    let mut inputs = Vec::new();
    for byte in ITERM2_NAME.bytes() {
        now += Duration::from_millis(1);
        inputs.extend(decoder.feed(&[byte], now));
    }
    assert_eq!(inputs, [Input::Answer(">|iTerm2 3.6.6".into())]);

    decoder.feed(b"\x1b", now);
    now += ESCAPE_TIMEOUT;
    assert!(decoder.lone_escape(now, ESCAPE_TIMEOUT).is_some());
    let keys = ['P', 'q'].map(|letter| Input::Key(KeyEvent::plain(letter)));
    assert_eq!(decoder.feed(b"Pq", now), keys);
}
