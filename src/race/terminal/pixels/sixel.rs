//! Sixel: an image is painted at the cursor and then forgotten. So moving a ship means painting over
//! where it was and where it is, in whole cells.

use std::fmt::Write;

use super::Picture;
use crate::race::picture::{Bitmap, Palette};
use crate::race::rules::Rect;

/// Each colour costs some 30 bytes, and a ship's soft edges have 150. This leaves about a third.
pub const TOLERANCE: u8 = 8;
/// The `1` leaves unpainted pixels as they are, so an image need not be a whole number of bands.
const BEGIN: &str = "\x1bP0;1q";
const END: &str = "\x1b\\";
const BAND: usize = 6;

/// What to send to a terminal that shows `old`, so that it shows `new`.
pub fn patch(new: &Picture, old: Option<&Picture>) -> String {
    let mut changed = Vec::new();
    match old.filter(|old| new.continues(old)) {
        None => changed.push(new.backdrop.rect),
        Some(old) => {
            for (was, is) in old
                .ships
                .iter()
                .zip(&new.ships)
                .filter(|(was, is)| was != is)
            {
                let [was, is] = [was, is].map(|ship| new.cell.widen(ship.rect));
                if was.overlaps(is) {
                    changed.push(was.joined_with(is));
                } else {
                    changed.extend([was, is]);
                }
            }
        }
    }
    let mut text = String::new();
    for rect in changed.into_iter().flat_map(|rect| around(rect, new.hole)) {
        let mut bitmap = Bitmap::black(rect);
        bitmap.paste(&new.backdrop);
        new.ships.iter().for_each(|ship| bitmap.paste(ship));
        text += &new.cursor_to(rect);
        encode(&bitmap, &mut text);
    }
    text
}

/// An image of some size that paints nothing.
pub fn invisible(width: i32, height: i32) -> String {
    format!("{BEGIN}\"1;1;{width};{height}{END}")
}

/// The parts of a rectangle above, below, left and right of a hole.
fn around(rect: Rect, hole: Option<Rect>) -> Vec<Rect> {
    let Some(hole) = hole.and_then(|hole| hole.shared_with(rect)) else {
        return vec![rect];
    };
    let mut parts = vec![
        Rect {
            bottom: hole.top,
            ..rect
        },
        Rect {
            top: hole.bottom,
            ..rect
        },
        Rect {
            left: rect.left,
            right: hole.left,
            ..hole
        },
        Rect {
            left: hole.right,
            right: rect.right,
            ..hole
        },
    ];
    parts.retain(|part| part.width() > 0 && part.height() > 0);
    parts
}

/// Writes an image: its size, its colours in percentages, and then each band of six rows.
fn encode(bitmap: &Bitmap, text: &mut String) {
    let (width, palette) = (
        bitmap.rect.width() as usize,
        Palette::choose(&bitmap.pixels, TOLERANCE),
    );
    let _ = write!(text, "{BEGIN}\"1;1;{width};{}", bitmap.rect.height());
    for (index, colour) in palette.colours.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        let _ = write!(text, "#{index};2;{red};{green};{blue}");
    }
    // By colour, a bit for each of the six pixels in each column, as far as the last that has any.
    let mut layers = vec![Vec::new(); palette.colours.len()];
    for band in bitmap.pixels.chunks(BAND * width) {
        for (bit, row) in band.chunks(width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let (layer, end) = (&mut layers[palette.index_of(run[0])], x + run.len());
                layer.resize(end.max(layer.len()), 0);
                layer[x..end]
                    .iter_mut()
                    .for_each(|column| *column |= 1 << bit);
                x = end;
            }
        }
        // `$` goes back to the start of this band, and `-` on to the next.
        for (index, layer) in layers
            .iter_mut()
            .enumerate()
            .filter(|(_, layer)| !layer.is_empty())
        {
            let _ = write!(text, "#{index}");
            encode_layer(layer, text);
            text.push('$');
            layer.clear();
        }
        text.pop();
        text.push('-');
    }
    text.pop();
    *text += END;
}

/// Writes columns as characters from `?`, with `!` and a count before one that repeats.
fn encode_layer(columns: &[u8], text: &mut String) {
    for run in columns.chunk_by(|a, b| a == b) {
        let character = char::from(b'?' + run[0]);
        if run.len() > 3 {
            let _ = write!(text, "!{}{character}", run.len());
        } else {
            text.extend(run.iter().map(|_| character));
        }
    }
}
