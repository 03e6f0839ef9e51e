//! Sixel, an old format for sending an image to a terminal as text.
//!
//! The terminal paints the image at the cursor, and then forgets it. So to move a ship, we paint
//! again the cells where it was and the cells where it is now.
//!
//! An image is sent in bands of six rows, and each band is sent one colour at a time. One character
//! (a "sixel") says which of the six pixels in a column have that colour. The top pixel counts 1,
//! the next 2, then 4 and so on, and the total is added to the code of `?`.
//!
//! ```text
//! #0;2;100;0;0     colour 0 is 100% red, 0% green and 0% blue
//! #0               paint with colour 0
//! B                one column with its top two pixels set ('?' + 1 + 2)
//! !20~             20 columns with all six pixels set ('?' + 63)
//! $                go back to the start of this band, for another colour
//! -                go on to the next band
//! ```

use std::fmt::Write;

use super::PixelFrame;
use crate::race::picture::{Bitmap, Colour, Palette};
use crate::race::rules::Rect;

/// How much a colour may change, in each channel, to make the palette smaller. Each colour costs about
/// 30 bytes, and a ship's soft edges have 150 colours. This tolerance leaves about a third of them.
pub const TOLERANCE: u8 = 8;
/// Starts an image. The `1` keeps unpainted pixels unchanged, so the last band can be incomplete.
const BEGIN: &str = "\x1bP0;1q";
const END: &str = "\x1b\\";
const BAND_ROWS: usize = 6;

/// The text that changes a terminal that shows `old` so that it shows `new`.
pub fn encode_changes(new: &PixelFrame, old: Option<&PixelFrame>) -> String {
    let changed = match old {
        Some(old) if new.has_same_background(old) => changed_rects(new, old),
        _ => vec![new.background.rect],
    };
    let mut text = String::new();
    for rect in changed {
        for part in parts_outside(rect, new.text_area) {
            let mut bitmap = Bitmap::black(part);
            bitmap.paste(&new.background);
            for ship in &new.ships {
                bitmap.paste(ship);
            }
            text += &new.cursor_to(part);
            encode_image(&bitmap, &mut text);
        }
    }
    text
}

/// The old and new rectangles of each ship that has changed.
fn changed_rects(new: &PixelFrame, old: &PixelFrame) -> Vec<Rect> {
    let mut rects = Vec::new();
    for (old_ship, new_ship) in old.ships.iter().zip(&new.ships) {
        if old_ship == new_ship {
            continue;
        }
        // An image can start only at the corner of a cell.
        let old_rect = new.cell.round_out(old_ship.rect);
        let new_rect = new.cell.round_out(new_ship.rect);
        if old_rect.overlaps(new_rect) {
            rects.push(old_rect.union(new_rect));
        } else {
            rects.extend([old_rect, new_rect]);
        }
    }
    rects
}

/// An image that has a size but paints nothing.
pub fn invisible(width: i32, height: i32) -> String {
    format!("{BEGIN}\"1;1;{width};{height}{END}")
}

/// The parts of a rectangle that are above, below, left of and right of the text.
fn parts_outside(rect: Rect, text_area: Option<Rect>) -> Vec<Rect> {
    let Some(text_area) = text_area.and_then(|text_area| text_area.intersection(rect)) else {
        return vec![rect];
    };
    let mut parts = vec![
        Rect {
            bottom: text_area.top,
            ..rect
        },
        Rect {
            top: text_area.bottom,
            ..rect
        },
        Rect {
            left: rect.left,
            right: text_area.left,
            ..text_area
        },
        Rect {
            left: text_area.right,
            right: rect.right,
            ..text_area
        },
    ];
    parts.retain(|part| part.width() > 0 && part.height() > 0);
    parts
}

/// Writes an image: its size, its palette, and then each band.
fn encode_image(bitmap: &Bitmap, text: &mut String) {
    let width = bitmap.rect.width() as usize;
    let palette = Palette::choose(&bitmap.pixels, TOLERANCE);
    let _ = write!(text, "{BEGIN}\"1;1;{width};{}", bitmap.rect.height());
    for (index, colour) in palette.colours.iter().enumerate() {
        // Sixel wants percentages. Adding 127 rounds to the nearest one.
        let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{index};2;{red};{green};{blue}");
    }
    // One layer for each colour, used again for every band.
    let mut layers = vec![Vec::new(); palette.colours.len()];
    for band in bitmap.pixels.chunks(BAND_ROWS * width) {
        split_into_layers(band, width, &palette, &mut layers);
        for (index, layer) in layers.iter_mut().enumerate() {
            if !layer.is_empty() {
                let _ = write!(text, "#{index}");
                encode_layer(layer, text);
                text.push('$');
                layer.clear();
            }
        }
        // After the band's last colour, replace `$` with `-`.
        text.pop();
        text.push('-');
    }
    // The last band needs no `-`.
    text.pop();
    *text += END;
}

/// Sorts a band's pixels by colour. Afterwards, bit `row` of `layers[colour][x]` is set if that pixel
/// has that colour. A layer ends at the last column that has its colour.
fn split_into_layers(band: &[Colour], width: usize, palette: &Palette, layers: &mut [Vec<u8>]) {
    for (row, pixels) in band.chunks(width).enumerate() {
        let mut start = 0;
        for run in pixels.chunk_by(|a, b| a == b) {
            let layer = &mut layers[palette.index_of(run[0])];
            let end = start + run.len();
            if layer.len() < end {
                layer.resize(end, 0);
            }
            for column in &mut layer[start..end] {
                *column |= 1 << row;
            }
            start = end;
        }
    }
}

/// Writes one colour of a band. A repeated character is written as `!` and a count (run-length encoding).
fn encode_layer(columns: &[u8], text: &mut String) {
    for run in columns.chunk_by(|a, b| a == b) {
        let character = char::from(b'?' + run[0]);
        if run.len() > 3 {
            let _ = write!(text, "!{}{character}", run.len());
        } else {
            text.extend(std::iter::repeat_n(character, run.len()));
        }
    }
}
