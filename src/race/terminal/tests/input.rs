//! Tests the answers to our questions, with the bytes that real terminals send.

use std::time::Instant;

use super::keyboard::TestKeyboard;
use crate::race::terminal::decoder::{Input, InputDecoder};
use crate::race::terminal::probe::CapabilityProbe;
use crate::race::terminal::screen_info::CellSize;
use crate::race::terminal::{DisplayMode, Key, ScreenInfo, Size};

const KITTY_ANSWERS: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t\x1b[4;720;1080t\x1b[?62;c";

/// A probe that has sent its questions to a terminal of some size.
fn waiting_probe(size: Size) -> CapabilityProbe {
    let screen = ScreenInfo {
        display: DisplayMode::Cells,
        size,
        cell: CellSize::GUESS,
        resizes: 0,
    };
    let mut probe = CapabilityProbe::new(screen);
    probe.mark_sent();
    probe
}

#[test]
fn no_part_of_an_answer_is_a_key_however_slowly_it_comes() {
    let refusal = "\x1b_Gi=31;ENOTSUPPORTED:was, p, q, r or m\x1b\\\x1b[?2;3S\x1b[57;121R";
    assert_eq!(
        TestKeyboard::plain().send_slowly(&format!("r{KITTY_ANSWERS}m{refusal}q"), 500),
        [Key::Restart, Key::Mute, Key::Quit]
    );
    assert_eq!(
        TestKeyboard::plain().send("\x1b_q\x1b_G\x03"),
        [Key::Quit, Key::Interrupt]
    );
}

#[test]
fn the_answers_decide_the_display_and_the_size_of_a_cell() {
    for (answers, expected) in [
        (KITTY_ANSWERS.to_string(), Some((DisplayMode::Kitty, 9, 18))),
        (
            "\x1b[?2;0;960;680S\x1b[?63;1;2;4;6c".into(),
            Some((DisplayMode::Sixel, 8, 17)),
        ),
        (
            "\x1b[4;800;1200t\x1b[?62;4c".into(),
            Some((DisplayMode::Sixel, 10, 20)),
        ),
        ("\x1b[?2;3S\x1b[6;16;8t\x1b[?64;1;2;6;42c".into(), None),
        ("\x1b[6;0;0t\x1b[?62;4c".into(), None),
        ("\x1b[6;16;8t\x1b[?4;6c".into(), None),
    ] {
        let mut probe = waiting_probe(Size::new(120, 40));
        let mut cell = None;
        for input in InputDecoder::default().feed(answers.as_bytes(), Instant::now()) {
            let Input::Answer(answer) = input else {
                panic!("{input:?}")
            };
            assert!(!probe.is_finished());
            cell = probe.receive(&answer);
        }
        assert!(probe.is_finished());
        let found = probe.best_pixel_display().zip(cell);
        assert_eq!(
            found.map(|(display, cell)| (display, cell.width, cell.height)),
            expected,
            "{answers:?}"
        );
    }
}

#[test]
fn in_a_large_xterm_the_test_images_find_any_size_of_cell() {
    for side in 4..=60 {
        for (width, height) in [(side, 17), (9, side)] {
            let cell = CellSize { width, height };
            assert_eq!(measure_in_large_xterm(cell), Some(cell));
        }
    }
}

/// Answers a probe as an xterm with these cells would, and returns the size that the probe finds.
fn measure_in_large_xterm(cell: CellSize) -> Option<CellSize> {
    let mut probe = waiting_probe(Size::new(300, 300));
    probe.receive("?2;0;1000;1000S");
    probe.receive("?63;4c");
    let questions = probe.unsent_questions().unwrap().to_string();
    probe.mark_sent();
    // Each test image is a square, and its width comes just after this text.
    for image in questions.split("\"1;1;").skip(1) {
        let pixels: u32 = image.split(';').next().unwrap().parse().unwrap();
        let row = pixels.div_ceil(cell.height as u32);
        let column = 1 + pixels.div_ceil(cell.width as u32);
        probe.receive(&format!("{row};{column}R"));
    }
    let found = probe.receive("?63;4c");
    assert!(probe.is_finished());
    found
}
