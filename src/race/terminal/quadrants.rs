//! Shows four colours in one character cell, which has only a foreground and a background colour.

use super::grid::{Cell, colour_distance};
use crate::race::picture::{BLACK, Colour};

/// The block characters. To find an index, add up the quarters that have the foreground colour:
/// 1 for top left, 2 for top right, 4 for bottom left and 8 for bottom right.
const BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];

/// The cell that looks most like four quarters. It uses the two most different colours as they are,
/// because mixing colours would blur every edge.
pub fn best_cell(quarters: [Colour; 4]) -> Cell {
    let [mut background, mut foreground] = most_different_pair(quarters);
    // Some fonts leave gaps around blocks, where the background shows. A dark one is less visible.
    if colour_distance(background, BLACK) >= colour_distance(foreground, BLACK) {
        std::mem::swap(&mut background, &mut foreground);
    }
    let mut block = 0;
    for (index, &colour) in quarters.iter().enumerate() {
        if colour_distance(colour, foreground) < colour_distance(colour, background) {
            block += 1 << index;
        }
    }
    Cell::new(BLOCKS[block], foreground, background)
}

/// The two colours that are furthest apart.
fn most_different_pair(colours: [Colour; 4]) -> [Colour; 2] {
    let mut pair = [colours[0], colours[1]];
    let mut largest = 0;
    for first in 0..4 {
        for second in first + 1..4 {
            let distance = colour_distance(colours[first], colours[second]);
            if distance >= largest {
                largest = distance;
                pair = [colours[first], colours[second]];
            }
        }
    }
    pair
}
