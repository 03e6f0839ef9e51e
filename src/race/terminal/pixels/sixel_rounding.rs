//! Rounds colours for sixel, by one fixed rule.
//!
//! A sixel picture is sent in many parts, each with its own palette. If each part chose its own best
//! colours, a smooth background would get different ones in each, and we would see the parts' edges.
//! With a fixed rule, a colour looks the same in every part.
//!
//! Sixel gives red, green and blue as percentages. The eye notices small steps most in dark areas, so
//! the brightest of the three channels decides how much all of them are rounded:
//!
//! ```text
//! brightest channel    step    example
//! up to 20%            1%       7.1   2.4  14.9   becomes    7   2  15
//! up to 40%            2%      21.2   6.7  35.3   becomes   22   6  36
//! ...
//! up to 100%           5%      82.4  41.2  11.8   becomes   80  40  10
//! ```

use crate::race::picture::Colour;

/// The largest step, in percent.
const MAX_STEP: usize = 5;
/// A rounded channel is from 0 to 20 steps, so it has this many levels.
const LEVELS: usize = 100 / MAX_STEP + 1;
/// `NEAREST_LEVEL[step - 1][value]` is the number of steps that is nearest to a channel's value.
/// Looking it up is faster than dividing.
static NEAREST_LEVEL: [[u8; 256]; MAX_STEP] = nearest_levels();

/// Red, green and blue, from 0 to 100.
pub type Percentages = [u8; 3];

/// A colour after rounding, as one number below `COUNT`. In base `LEVELS`, its four digits are the
/// step minus 1, and how many steps the red, the green and the blue have.
#[derive(Clone, Copy)]
pub struct RoundedColour(pub usize);

impl RoundedColour {
    /// How many rounded colours there are.
    pub const COUNT: usize = MAX_STEP * LEVELS.pow(3);

    /// Rounds a colour. This runs for every pixel, so it calls nothing: see `terminal/bitmap.rs`.
    #[inline]
    pub fn new([red, green, blue]: Colour) -> RoundedColour {
        let mut brightest = red;
        if green > brightest {
            brightest = green;
        }
        if blue > brightest {
            brightest = blue;
        }
        let row = brightest as usize * MAX_STEP / 256;
        let nearest = &NEAREST_LEVEL[row];
        let mut digits = row * LEVELS + nearest[red as usize] as usize;
        digits = digits * LEVELS + nearest[green as usize] as usize;
        RoundedColour(digits * LEVELS + nearest[blue as usize] as usize)
    }

    /// The step, in percent.
    pub fn step(self) -> u8 {
        (self.0 / (LEVELS * LEVELS * LEVELS) + 1) as u8
    }

    /// The colour as sixel wants it.
    pub fn percentages(self) -> Percentages {
        let step = self.step();
        let channel = |place: usize| (self.0 / place % LEVELS) as u8 * step;
        [channel(LEVELS * LEVELS), channel(LEVELS), channel(1)]
    }
}

/// Fills in `NEAREST_LEVEL` while the program is compiled. A `const fn` cannot use `for`.
const fn nearest_levels() -> [[u8; 256]; MAX_STEP] {
    let mut table = [[0; 256]; MAX_STEP];
    let mut step = 1;
    while step <= MAX_STEP {
        let mut value = 0;
        while value < 256 {
            // Adding half of the divisor rounds to the nearest whole number.
            let divisor = 255 * step;
            table[step - 1][value] = ((value * 100 + divisor / 2) / divisor) as u8;
            value += 1;
        }
        step += 1;
    }
    table
}
