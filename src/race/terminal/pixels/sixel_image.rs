//! Sixel, an old format for sending an image to a terminal as text.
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
//! !20?             skip 20 columns
//! $                go back to the start of this band, for another colour
//! -                go on to the next band
//! ```
//!
//! Two tricks make the text a fifth shorter. If a colour begins to the right of where another ends,
//! it follows that one with no `$`. And to make a run longer, a colour may also paint pixels that a
//! later colour will cover (the painter's algorithm). So the first colour needs only one run.

use super::sixel_palette::IndexedImage;

/// Starts an image. The `1` keeps unpainted pixels unchanged, so the last band can be incomplete.
const BEGIN: &str = "\x1bP0;1q";
const END: &str = "\x1b\\";
const BAND_ROWS: usize = 6;
/// Most colours are in only a few columns of a band.
const USUAL_LAYER_LENGTH: usize = 7;

/// The pixels of one colour in one column of a band.
#[derive(Clone, Copy)]
struct Sixel {
    x: usize,
    /// Bit 0 is the top row.
    bits: u8,
}

/// A colour that has not been written yet in this band.
struct WaitingColour {
    first_x: usize,
    /// Its position in the palette.
    index: usize,
}

/// An image that has a size but paints nothing.
pub fn invisible(width: i32, height: i32) -> String {
    format!("{BEGIN}\"1;1;{width};{height}{END}")
}

/// Writes an image: its size, its palette, and then each band.
pub fn encode(image: &IndexedImage, text: &mut String) {
    let height = image.pixels.len() / image.width;
    *text += &format!("{BEGIN}\"1;1;{};{height}", image.width);
    for (index, colour) in image.palette.iter().enumerate() {
        text.push('#');
        push_number(index, text);
        *text += ";2";
        for &percent in colour {
            text.push(';');
            push_number(percent.into(), text);
        }
    }
    // One layer for each colour, used again for every band.
    let new_layer = |_| Vec::with_capacity(USUAL_LAYER_LENGTH);
    let mut layers: Vec<_> = image.palette.iter().map(new_layer).collect();
    for band in image.pixels.chunks(BAND_ROWS * image.width) {
        split_into_layers(band, image.width, &mut layers);
        encode_band(&layers, image.width, band.len() / image.width, text);
        layers.iter_mut().for_each(Vec::clear);
        text.push('-');
    }
    // The last band needs no `-`.
    text.pop();
    *text += END;
}

/// Sorts a band's pixels by colour. Afterwards, each colour's layer has its sixels from left to right.
fn split_into_layers(band: &[u8], width: usize, layers: &mut [Vec<Sixel>]) {
    // For each colour, its bits in the column that we are looking at.
    let mut bits_by_colour = [0; 256];
    for x in 0..width {
        let (mut pixel, mut bit) = (x, 1);
        while pixel < band.len() {
            bits_by_colour[band[pixel] as usize] |= bit;
            (pixel, bit) = (pixel + width, bit << 1);
        }
        // Go down the column again, and move each colour's bits to its layer.
        pixel = x;
        while pixel < band.len() {
            let colour = band[pixel] as usize;
            let bits = bits_by_colour[colour];
            if bits != 0 {
                layers[colour].push(Sixel { x, bits });
                bits_by_colour[colour] = 0;
            }
            pixel += width;
        }
    }
}

/// Writes a band in several passes from left to right. Each pass takes all the colours that it can.
fn encode_band(layers: &[Vec<Sixel>], width: usize, rows: usize, text: &mut String) {
    // For each column, the bits of the pixels that do not have their final colour yet.
    let mut unfinished = vec![(1 << rows) - 1; width];
    let mut waiting = Vec::with_capacity(layers.len());
    for (index, layer) in layers.iter().enumerate() {
        if let Some(&Sixel { x: first_x, .. }) = layer.first() {
            waiting.push(WaitingColour { first_x, index });
        }
    }
    waiting.sort_by_key(|colour| colour.first_x);
    while !waiting.is_empty() {
        let mut x = 0;
        let mut next = 0;
        while next < waiting.len() {
            let index = waiting.remove(next).index;
            text.push('#');
            push_number(index, text);
            x = encode_layer(&layers[index], x, &mut unfinished, text);
            // Go on to the first colour that begins at `x` or later.
            while next < waiting.len() && waiting[next].first_x < x {
                next += 1;
            }
        }
        text.push('$');
    }
    // The last pass needs no `$`.
    text.pop();
}

/// Writes one colour of a band, starting from column `x`. Returns the column after its last sixel.
fn encode_layer(layer: &[Sixel], mut x: usize, unfinished: &mut [u8], text: &mut String) -> usize {
    let mut next = 0;
    while next < layer.len() {
        // The run paints `bits` in each column from `start` up to `end`. It takes in more sixels
        // for as long as that would paint over no finished pixel.
        let start = layer[next].x;
        let (mut end, mut bits, mut allowed) = (start, 0, u8::MAX);
        while next < layer.len() {
            let sixel = layer[next];
            let wanted = bits | sixel.bits;
            let mut column = end;
            while column <= sixel.x && wanted & !allowed == 0 {
                allowed &= unfinished[column];
                column += 1;
            }
            if wanted & !allowed != 0 {
                break;
            }
            unfinished[sixel.x] &= !sixel.bits;
            (end, bits) = (column, wanted);
            next += 1;
        }
        push_run(0, start - x, text);
        push_run(bits, end - start, text);
        x = end;
    }
    x
}

/// Writes a sixel `count` times. A long run is written as `!`, the count and the sixel (run-length encoding).
fn push_run(bits: u8, mut count: usize, text: &mut String) {
    if count > 3 {
        text.push('!');
        push_number(count, text);
        count = 1;
    }
    while count > 0 {
        text.push((b'?' + bits) as char);
        count -= 1;
    }
}

/// Writes a number in decimal. A frame has thousands of small numbers, and `write!` is slower.
fn push_number(number: usize, text: &mut String) {
    if number >= 10 {
        push_number(number / 10, text);
    }
    text.push((b'0' + (number % 10) as u8) as char);
}
