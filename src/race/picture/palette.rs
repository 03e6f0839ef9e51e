//! Picks a few colours to stand for a picture's many, as sixel and GIF both need.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::framebuffer::Colour;

/// Both formats allow 256, and a GIF spends one on transparency.
const MAX_COLOURS: usize = 255;

/// The chosen colours, and which one stands for each of the picture's.
pub struct Palette {
    pub colours: Vec<Colour>,
    indexes: HashMap<Colour, usize>,
}

impl Palette {
    /// Chooses the commonest colours first, so that flat areas keep theirs exactly. A rarer one shares
    /// a chosen colour that is within `tolerance` in every channel.
    pub fn choose(pixels: &[Colour], tolerance: u8) -> Palette {
        let mut counts = HashMap::<Colour, usize>::new();
        for run in pixels.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));

        let (mut colours, mut indexes) = (Vec::<Colour>::new(), HashMap::new());
        for (colour, _) in counts {
            let gap = |other: &Colour| {
                colour[0]
                    .abs_diff(other[0])
                    .max(colour[1].abs_diff(other[1]))
                    .max(colour[2].abs_diff(other[2]))
            };
            let index = match colours.iter().map(gap).zip(0..).min() {
                Some((gap, nearest)) if gap <= tolerance || colours.len() == MAX_COLOURS => nearest,
                _ => {
                    colours.push(colour);
                    colours.len() - 1
                }
            };
            indexes.insert(colour, index);
        }
        Palette { colours, indexes }
    }

    /// The place in `colours` of the one that stands for a colour of the picture.
    pub fn index_of(&self, colour: Colour) -> usize {
        self.indexes[&colour]
    }
}
