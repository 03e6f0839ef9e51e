//! Fits four colours into one character cell, which has only an ink and a paper.

use super::grid::{Cell, difference};
use crate::race::picture::Colour;

/// By the quarters that are inked: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
const BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];

/// The block that best shows four quarters. It keeps the two most unlike colours unmixed, since
/// averaging would smear every edge.
pub fn fit(quarters: [Colour; 4]) -> Cell {
    let pairs =
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| (quarters[a], quarters[b]));
    let (a, b) = pairs
        .into_iter()
        .max_by_key(|&(a, b)| difference(a, b))
        .unwrap_or_default();
    // The darker is the paper, which is also what shows in the gaps that some fonts leave.
    let [paper, ink] = if difference(a, [0; 3]) < difference(b, [0; 3]) {
        [a, b]
    } else {
        [b, a]
    };
    let inked = (0..4).filter(|&q| difference(quarters[q], ink) < difference(quarters[q], paper));
    let glyph = BLOCKS[inked.map(|quarter| 1 << quarter).sum::<usize>()];
    Cell { glyph, ink, paper }
}
