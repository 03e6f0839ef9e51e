//! Colour quantisation: choosing a few colours to replace a picture's many. Sixel and GIF need this.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::framebuffer::Colour;

/// Both formats allow 256 colours, and a GIF uses one of them for transparency.
const MAX_COLOURS: usize = 255;

/// The chosen colours.
pub struct Palette {
    pub colours: Vec<Colour>,
    /// For each colour in the picture, the index of the chosen colour that replaces it.
    indexes: HashMap<Colour, usize>,
}

impl Palette {
    /// Chooses the most common colours first, so that large flat areas keep their exact colour.
    /// A rarer colour is replaced by a chosen one that is within `tolerance` in every channel.
    pub fn choose(pixels: &[Colour], tolerance: u8) -> Palette {
        let mut palette = Palette {
            colours: Vec::new(),
            indexes: HashMap::new(),
        };
        for colour in most_common_first(pixels) {
            let is_full = palette.colours.len() == MAX_COLOURS;
            let index = match palette.nearest(colour) {
                Some(index)
                    if is_full
                        || largest_difference(colour, palette.colours[index]) <= tolerance =>
                {
                    index
                }
                _ => {
                    palette.colours.push(colour);
                    palette.colours.len() - 1
                }
            };
            palette.indexes.insert(colour, index);
        }
        palette
    }

    /// The index in `colours` of the replacement for one of the picture's colours.
    pub fn index_of(&self, colour: Colour) -> usize {
        self.indexes[&colour]
    }

    /// The index of the chosen colour that is most like `colour`, if any have been chosen.
    fn nearest(&self, colour: Colour) -> Option<usize> {
        (0..self.colours.len()).min_by_key(|&index| largest_difference(colour, self.colours[index]))
    }
}

/// Each different colour in a picture, starting with the most common.
fn most_common_first(pixels: &[Colour]) -> Vec<Colour> {
    let mut counts = HashMap::<Colour, usize>::new();
    // Counting a whole run of equal pixels at once saves most of the look-ups.
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
    counts.into_iter().map(|(colour, _)| colour).collect()
}

/// The largest difference between two colours in any one channel.
#[inline]
fn largest_difference(a: Colour, b: Colour) -> u8 {
    let red = a[0].abs_diff(b[0]);
    let green = a[1].abs_diff(b[1]);
    let blue = a[2].abs_diff(b[2]);
    red.max(green).max(blue)
}
