//! Tests keys, from the bytes that real terminals send to what the game gets. Time is simulated.

use std::time::{Duration, Instant};

use crate::race::rules::Press::{Faster, Left, Right, Slower};
use crate::race::terminal::KeySet::{First, Second};
use crate::race::terminal::decoder::{ESCAPE_TIMEOUT, Input, InputDecoder};
use crate::race::terminal::keyboard::Keyboard;
use crate::race::terminal::{Key, TICK};

/// A decoder and a keyboard, with a clock of their own.
pub struct TestKeyboard {
    decoder: InputDecoder,
    pub keyboard: Keyboard,
    now: Instant,
}

impl TestKeyboard {
    /// The keyboard of a terminal that reports no releases.
    pub fn plain() -> TestKeyboard {
        TestKeyboard {
            decoder: InputDecoder::default(),
            keyboard: Keyboard::default(),
            now: Instant::now(),
        }
    }

    /// The keyboard of a terminal that has the keyboard protocol.
    pub fn kitty() -> TestKeyboard {
        let mut test = TestKeyboard::plain();
        test.keyboard.reports_releases = true;
        test
    }

    /// Sends some text all at once, and returns the keys of the next tick.
    pub fn send(&mut self, text: &str) -> Vec<Key> {
        self.receive(text.as_bytes());
        self.keyboard.tick(self.now)
    }

    /// Sends bytes `gap_ms` milliseconds apart, and returns the keys of the next tick.
    pub fn send_slowly(&mut self, text: &str, gap_ms: u64) -> Vec<Key> {
        for byte in text.bytes() {
            self.now += Duration::from_millis(gap_ms);
            self.receive(&[byte]);
        }
        self.keyboard.tick(self.now)
    }

    /// Lets some ticks pass, and returns their keys.
    fn wait(&mut self, ticks: u32) -> Vec<Key> {
        let mut keys = Vec::new();
        for _ in 0..ticks {
            self.now += TICK;
            if let Some(Input::Key(escape)) = self.decoder.lone_escape(self.now, ESCAPE_TIMEOUT) {
                self.keyboard.receive(escape, self.now);
            }
            keys.extend(self.keyboard.tick(self.now));
        }
        keys
    }

    /// Decodes bytes, and gives their keys to the keyboard.
    fn receive(&mut self, bytes: &[u8]) {
        for input in self.decoder.feed(bytes, self.now) {
            if let Input::Key(event) = input {
                self.keyboard.receive(event, self.now);
            }
        }
    }
}

#[test]
fn keys_are_read_in_every_form_that_terminals_send() {
    let all_four = |set| [Faster, Slower, Left, Right].map(|press| Key::Steer(set, press));
    let mut plain = TestKeyboard::plain();
    assert_eq!(plain.send("wSaD"), all_four(First));
    assert_eq!(
        plain.send_slowly("\x1b[A\x1bOB\x1b[1;5D\x1b[C", 500),
        all_four(Second)
    );
    // Other keys are ignored, and an unfinished sequence does not hide Q or Ctrl-C.
    assert_eq!(
        plain.send("\x1b[15~\x1bOQé\x1bq\x1b[\x03"),
        [Key::Quit, Key::Interrupt]
    );

    // These have Caps Lock, Num Lock, both, and Shift. The last arrow is on the number pad.
    let mut kitty = TestKeyboard::kitty();
    let letters = "\x1b[119;65;87u\x1b[115;129u\x1b[97;193u\x1b[100:68;2;68u";
    assert_eq!(kitty.send(letters), all_four(First));
    assert_eq!(
        kitty.send("\x1b[A\x1b[1;129B\x1b[1;65:1D\x1b[57418u"),
        all_four(Second)
    );
    // Ctrl-C, Ctrl-Z with both locks, and Ctrl-C on a Russian keyboard. Ctrl-Q does nothing.
    assert_eq!(
        kitty.send("\x1b[99;5u\x1b[122;197u\x1b[1089::99;5u\x1b[113;5u"),
        [Key::Interrupt, Key::Suspend, Key::Interrupt]
    );
    // A command acts once, however long its key is held.
    assert_eq!(
        kitty.send("\x1b[109u\x1b[109;1:2u\x1b[109;1:3u"),
        [Key::Mute]
    );
    assert_eq!(
        kitty.send("\x1b[u\x1b[99999999999u\x1b[55296;0:9;55296u\x1b[57441;2u"),
        []
    );
}

#[test]
fn in_a_plain_terminal_every_tap_counts_and_a_held_turn_key_is_slowed() {
    let mut plain = TestKeyboard::plain();
    assert_eq!(plain.send_slowly("aaaa", 80), [Key::Steer(First, Left); 4]);
    // A pause before quick taps looks like a keyboard's first delay.
    plain.wait(20);
    assert_eq!(plain.send_slowly("aaaa", 80).len(), 4);
    plain.wait(20);
    assert_eq!(plain.send("aaaa").len(), 4);

    for (key, expected) in [("d", 8), ("w", 30)] {
        plain.send(key);
        plain.wait(30);
        assert_eq!(plain.send_slowly(&key.repeat(30), 33).len(), expected);
    }
}

#[test]
fn several_held_keys_of_both_players_repeat_at_the_games_rate_until_released() {
    let mut kitty = TestKeyboard::kitty();
    assert_eq!(kitty.send("\x1b[119u\x1b[97u\x1b[A").len(), 3);
    // The keyboard's own repeats add nothing.
    kitty.receive("\x1b[1;1:2A".repeat(30).as_bytes());
    let keys = kitty.wait(60);
    let count = |set, press| {
        keys.iter()
            .filter(|&&key| key == Key::Repeat(set, press))
            .count()
    };
    assert_eq!(
        [
            count(First, Faster),
            count(First, Left),
            count(Second, Faster)
        ],
        [9, 7, 9]
    );
    assert_eq!(keys.len(), 25);

    // A release counts even if Ctrl has gone down since.
    kitty.send("\x1b[119;5:3u\x1b[1;1:3A");
    assert_eq!(kitty.wait(16), [Key::Repeat(First, Left); 2]);
    kitty.receive(b"\x1b[C");
    kitty.keyboard.release_all();
    assert_eq!(
        kitty.wait(60),
        [Key::Release(First, Left), Key::Steer(Second, Right)]
    );
}

#[test]
fn a_tap_acts_once_even_while_the_game_catches_up() {
    let mut kitty = TestKeyboard::kitty();
    let long_ago = kitty.now;
    kitty.wait(15);
    assert_eq!(kitty.send("\x1b[97u"), [Key::Steer(First, Left)]);
    for tick in 0..15 {
        assert_eq!(kitty.keyboard.tick(long_ago + TICK * tick), []);
    }
    assert_eq!(kitty.wait(8), []);
    assert_eq!(kitty.send("\x1b[97;1:3u"), [Key::Release(First, Left)]);
    // A pasted letter has no release, so it is not held.
    assert_eq!(kitty.send("d"), [Key::Steer(First, Right)]);
    assert_eq!(kitty.wait(60), []);
}

#[test]
fn escape_is_a_key_only_when_no_sequence_follows() {
    let mut plain = TestKeyboard::plain();
    plain.send("\x1b");
    assert_eq!(plain.wait(2), []);
    assert_eq!(plain.send("[A"), [Key::Steer(Second, Faster)]);
    plain.send("\x1b");
    assert_eq!(plain.wait(60), [Key::Escape]);
    assert_eq!(plain.send("q"), [Key::Quit]);
    // The other player's key may follow before the time-out.
    assert_eq!(plain.send_slowly("\x1bw", 20), [Key::Escape]);
    assert_eq!(plain.wait(60), [Key::Steer(First, Faster)]);
    assert_eq!(TestKeyboard::kitty().send("\x1b[27u"), [Key::Escape]);
}

#[test]
fn typed_and_pasted_text_arrives_as_characters() {
    let typed = [
        Key::Character('Q'),
        Key::Character(':'),
        Key::Character('ж'),
        Key::Backspace,
    ];
    let others = [Key::Steer(Second, Faster), Key::Interrupt, Key::Enter];
    let in_kitty = "\x1b[57441;2u\x1b[113:81;2;81u\x1b[113;2:3u\x1b[59:58;2;58u\x1b[1078::59;;1078u\
                    \x1b[127;1:2u\x1b[A\x1b[99;5u\x1b[13u";
    let in_plain = "Q:\tж\x7f\x1b[A\x03\r";
    for (mut test, bytes) in [
        (TestKeyboard::plain(), in_plain),
        (TestKeyboard::kitty(), in_plain),
        (TestKeyboard::kitty(), in_kitty),
    ] {
        // The text comes in the same tick as the Enter that starts the typing.
        assert_eq!(test.send_slowly(&format!("\r{bytes}"), 1), [Key::Enter]);
        test.keyboard.is_typing = true;
        assert_eq!(test.wait(1), [&typed[..], &others].concat());
    }
}

#[test]
fn vs_code_sends_a_repeat_as_a_press_and_it_turns_no_faster_than_kitty() {
    let turns = |repeat: &str| {
        let mut test = TestKeyboard::kitty();
        let mut keys = test.send("\x1b[97;;97u");
        for _ in 0..60 {
            keys.extend(test.wait(1));
            keys.extend(test.send(repeat));
        }
        keys
    };
    assert_eq!(turns("\x1b[97;;97u"), turns("\x1b[97;1:2;97u"));
}

#[test]
fn the_function_keys_of_the_linux_console_do_nothing() {
    let f1_to_f5 = "\x1b[[A\x1b[[B\x1b[[C\x1b[[D\x1b[[E";
    assert_eq!(
        TestKeyboard::plain().send(&format!("{f1_to_f5}m")),
        [Key::Mute]
    );
}
