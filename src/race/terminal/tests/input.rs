//! Keys and answers, from the bytes that real terminals send.

use std::time::{Duration, Instant};

use crate::race::rules::Press::{Faster, Left, Right, Slower};
use crate::race::terminal::events::Event;
use crate::race::terminal::keys::Keyboard;
use crate::race::terminal::survey::{Next, Survey};
use crate::race::terminal::{Display, Key, Size};

const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t\x1b[4;720;1080t\x1b[?62;c";

fn keys(bytes: &str, gap_in_milliseconds: u64) -> Vec<Key> {
    let key = |event| match event {
        Event::Key(key) => Some(key),
        _ => None,
    };
    events(bytes, gap_in_milliseconds)
        .into_iter()
        .filter_map(key)
        .collect()
}

fn events(bytes: &str, gap_in_milliseconds: u64) -> Vec<Event> {
    let (mut keyboard, start) = (Keyboard::default(), Instant::now());
    let at = |index| start + Duration::from_millis(gap_in_milliseconds * index);
    bytes
        .bytes()
        .zip(0..)
        .filter_map(|(byte, index)| keyboard.feed(byte, at(index)))
        .collect()
}

#[test]
fn keys_are_read_in_every_form_that_terminals_send() {
    let set = |set| [Faster, Slower, Left, Right].map(|press| Key::Steer(set, press));
    assert_eq!(keys("wSaD", 0), set(0));
    assert_eq!(keys("\x1b[A\x1bOB\x1b[1;5D\x1b\x1b[C", 500), set(1));
    assert_eq!(keys("\x1b[15~\x1bOQé\x1bq\x1b[\x03", 0), [Key::Quit; 2]);
}

#[test]
fn a_held_turn_key_is_slowed_and_quick_taps_are_not() {
    let thirty = "a".repeat(30);
    assert_eq!(keys(&thirty, 33).len(), 8);
    assert_eq!(keys(&thirty, 100).len(), 30);
    assert_eq!(keys(&thirty, 0).len(), 30);
    assert_eq!(keys(&"aw".repeat(15), 15).len(), 30);
    assert_eq!(keys(&"w".repeat(30), 33).len(), 30);
}

#[test]
fn no_part_of_an_answer_is_a_key_however_slowly_it_comes() {
    let refusal = "\x1b_Gi=31;ENOTSUPPORTED:was, p, q, r or m\x1b\\\x1b[?2;3S\x1b[57;121R";
    assert_eq!(
        keys(&format!("r{KITTY}m{refusal}q"), 500),
        [Key::Restart, Key::Mute, Key::Quit]
    );
    assert_eq!(keys("\x1b_q\x1b_G\x03", 0), [Key::Quit; 2]);
}

#[test]
fn the_answers_decide_the_display_and_the_size_of_a_cell() {
    for (answers, expected) in [
        (KITTY.to_string(), Some((Display::Kitty, 9, 18))),
        (
            "\x1b[?2;0;960;680S\x1b[?63;1;2;4;6c".into(),
            Some((Display::Sixel, 8, 17)),
        ),
        (
            "\x1b[4;800;1200t\x1b[?62;4c".into(),
            Some((Display::Sixel, 10, 20)),
        ),
        ("\x1b[?2;3S\x1b[6;16;8t\x1b[?64;1;2;6;42c".into(), None),
        ("\x1b[6;0;0t\x1b[?62;4c".into(), None),
        ("\x1b[6;16;8t\x1b[?4;6c".into(), None),
    ] {
        let (mut survey, mut last, size) = (Survey::default(), Next::Wait, Size::new(120, 40));
        for event in events(&answers, 0) {
            let Event::Answer(answer) = event else {
                panic!("{event:?}")
            };
            assert_ne!(
                std::mem::replace(&mut last, survey.hear(&answer)),
                Next::Done
            );
        }
        assert_eq!(last, Next::Done);
        let found = survey.display(size).zip(survey.cell_size(size));
        assert_eq!(
            found.map(|(display, cell)| (display, cell.width, cell.height)),
            expected,
            "{answers:?}"
        );
    }
}

#[test]
fn in_a_large_xterm_the_rulers_find_any_size_of_cell() {
    for (width, height) in (4..=60_u32).flat_map(|side| [(side, 17), (9, side)]) {
        let mut survey = Survey::default();
        survey.hear("?2;0;1000;1000S");
        let Next::Ask(questions) = survey.hear("?63;4c") else {
            panic!("no rulers")
        };
        for ruler in questions.split("\"1;1;").skip(1) {
            let length: u32 = ruler.split(';').next().unwrap().parse().unwrap();
            survey.hear(&format!(
                "{};{}R",
                length.div_ceil(height),
                1 + length.div_ceil(width)
            ));
        }
        assert_eq!(survey.hear("?63;4c"), Next::Done);
        let cell = survey.cell_size(Size::new(300, 300)).unwrap();
        assert_eq!((cell.width as u32, cell.height as u32), (width, height));
    }
}
