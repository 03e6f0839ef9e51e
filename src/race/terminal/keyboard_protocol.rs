//! The kitty keyboard protocol, in which a terminal says when each key goes down and comes up.
//! Its specification is at <https://sw.kovidgoyal.net/kitty/keyboard-protocol/>.
//!
//! Every key then arrives as an escape sequence. Only the first number must be there:
//!
//! ```text
//! ESC [ key : shifted key : key on a US keyboard ; modifiers : motion ; text u
//!
//! ESC[119;;119u      w goes down, and types "w"
//! ESC[119;1:3u       w comes up
//! ESC[99;5u          Ctrl-C
//! ESC[1;1:3A         Up comes up. An arrow ends with the same letter as in a plain terminal
//! ```

use std::ops::RangeInclusive;

use super::keys::{KeyCode, KeyEvent, Modifier, Motion};
use crate::race::rules::Press;

/// Pushes all five of the protocol's flags on the terminal's stack of keyboard modes, and asks to
/// be told when the window loses focus. Other terminals ignore the flags. The alternate screen has
/// a stack of its own, so both this and `LEAVE` must be sent while that screen is showing.
pub const ENTER: &str = "\x1b[>31u\x1b[?1004h";
/// Undoes `ENTER`.
pub const LEAVE: &str = "\x1b[?1004l\x1b[<u";
/// Stops the reports, but leaves our entry on the stack for `LEAVE` to remove.
pub const STOP_REPORTS: &str = "\x1b[=0u\x1b[?1004l";
/// Asks which flags are on. Only a terminal that has the protocol answers, with `ESC [ ? flags u`.
pub const QUESTION: &str = "\x1b[?u";
/// What the terminal sends after `ESC [` when its window loses focus.
pub const FOCUS_LOST: &str = "O";

/// The two flags that held keys need: report releases (2), and do so for letters too (8).
const RELEASE_FLAGS: u32 = 2 | 8;
const CTRL_BIT: u32 = 0b100;
/// Alt, Super, Hyper and Meta. We ignore the bits for Shift, Caps Lock and Num Lock.
const OTHER_MODIFIER_BITS: u32 = 0b11_1010;

/// The protocol gives these numbers, from Unicode's private area, to keys that have no character.
const FUNCTION_KEYS: RangeInclusive<u32> = 57344..=63743;
/// The keys of the number pad, from 0 to Enter, and what each one types.
const KEYPAD_KEYS: RangeInclusive<u32> = 57399..=57414;
const KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+\r";
/// Unicode's Latin letters, with all their accents, end here.
const LAST_LATIN_LETTER: u32 = 0x2af;

/// If this is the answer to `QUESTION`, returns whether the terminal now reports releases.
pub fn parse_answer(answer: &str) -> Option<bool> {
    let flags: u32 = answer.strip_prefix('?')?.strip_suffix('u')?.parse().ok()?;
    Some(flags & RELEASE_FLAGS == RELEASE_FLAGS)
}

/// Reads a sequence without its `ESC [`, if it is a key. This reads a plain terminal's arrows too.
pub fn parse_key(sequence: &str) -> Option<KeyEvent> {
    let (numbers, last_letter) = sequence.split_at_checked(sequence.len().checked_sub(1)?)?;
    let mut fields = numbers.split(';');
    let keys = fields.next().unwrap_or_default();
    let modifiers_and_motion = fields.next().unwrap_or_default();
    let text = fields.next().unwrap_or_default();

    let code = match last_letter {
        "A" => KeyCode::Arrow(Press::Faster),
        "B" => KeyCode::Arrow(Press::Slower),
        "C" => KeyCode::Arrow(Press::Right),
        "D" => KeyCode::Arrow(Press::Left),
        "u" => key_code(number(keys, 0)?),
        _ => return None,
    };
    // A Russian or Greek keyboard also has the US letters printed on it, so its key at the place
    // of W may count as W. On a French keyboard that key says Z, and must not.
    let mut latin_code = None;
    if number(keys, 0).is_some_and(|key| key > LAST_LATIN_LETTER) {
        latin_code = number(keys, 2).map(key_code);
    }
    let motion = match number(modifiers_and_motion, 1) {
        Some(2) => Motion::Repeat,
        Some(3) => Motion::Up,
        _ => Motion::Down,
    };
    let code_points = text.split(':').filter_map(|digits| digits.parse().ok());
    Some(KeyEvent {
        code,
        latin_code,
        motion,
        modifier: modifier(number(modifiers_and_motion, 0).unwrap_or(1)),
        text: code_points.filter_map(char::from_u32).collect(),
        is_plain: false,
    })
}

/// One of the numbers that colons separate. For example, `1094::119` has 119 at index 2.
fn number(field: &str, index: usize) -> Option<u32> {
    field.split(':').nth(index)?.parse().ok()
}

/// The key that has this number.
fn key_code(number: u32) -> KeyCode {
    match number {
        // The arrows of the number pad.
        57417 => KeyCode::Arrow(Press::Left),
        57418 => KeyCode::Arrow(Press::Right),
        57419 => KeyCode::Arrow(Press::Faster),
        57420 => KeyCode::Arrow(Press::Slower),
        _ if KEYPAD_KEYS.contains(&number) => {
            let index = (number - KEYPAD_KEYS.start()) as usize;
            KeyCode::of(char::from(KEYPAD_CHARACTERS[index]))
        }
        _ if FUNCTION_KEYS.contains(&number) => KeyCode::Other,
        _ => char::from_u32(number).map_or(KeyCode::Other, KeyCode::of),
    }
}

/// Reads the modifiers, which are sent as one more than the sum of their bits.
fn modifier(number: u32) -> Option<Modifier> {
    let bits = number.saturating_sub(1);
    if bits & CTRL_BIT != 0 {
        Some(Modifier::Ctrl)
    } else if bits & OTHER_MODIFIER_BITS != 0 {
        Some(Modifier::Other)
    } else {
        None
    }
}
