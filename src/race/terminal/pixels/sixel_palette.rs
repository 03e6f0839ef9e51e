//! Gives a sixel image its palette, which may have at most 256 colours.
//!
//! The palette lists the image's rounded colours. But each costs about 40 bytes, and a ship with its
//! flame has 500 of them, most in only one or two pixels. That is too much for every frame. So in a
//! part that is moving, a rare colour is replaced by a similar one that is already in the palette.
//! Common colours are kept, so the background around the ship does not change.

use std::cmp::Reverse;

use super::sixel_rounding::{Percentages, RoundedColour};
use crate::race::picture::Bitmap;

/// Many terminals allow no more.
const MAX_COLOURS: usize = 256;
/// A colour is rare if fewer pixels than this have it.
const RARE_BELOW: usize = 48;
/// A rare colour's replacement may differ from it by this many of its rounding steps.
const REPLACEMENT_STEPS: u8 = 2;

/// How true an image's colours must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    /// Colours are only rounded.
    Still,
    /// Rare colours are also replaced.
    Moving,
}

/// An image whose pixels are positions in a palette.
pub struct IndexedImage {
    pub width: usize,
    /// The most common colours come first, so their numbers are the shortest to write.
    pub palette: Vec<Percentages>,
    /// Row by row.
    pub pixels: Vec<u8>,
}

/// How many of an image's pixels have one colour.
struct ColourCount {
    colour: RoundedColour,
    /// The colours are numbered in the order that they are found.
    number: u16,
    pixels: usize,
}

impl IndexedImage {
    /// Chooses a bitmap's palette. Returns `None` if it would need too many colours.
    pub fn new(bitmap: &Bitmap, quality: Quality) -> Option<IndexedImage> {
        let mut palette = Channels::default();
        let (mut counts, numbers) = count_colours(bitmap);
        counts.sort_unstable_by_key(|count| (Reverse(count.pixels), count.number));
        let mut index_by_number = vec![0; counts.len()];
        for ColourCount {
            colour,
            number,
            pixels,
        } in counts
        {
            let mut replacement = None;
            if quality == Quality::Moving && pixels < RARE_BELOW {
                replacement = palette.find_similar(colour);
            }
            let index = replacement.unwrap_or(palette.len());
            if index == MAX_COLOURS {
                return None;
            } else if index == palette.len() {
                palette.push(colour.percentages());
            }
            index_by_number[usize::from(number)] = index as u8;
        }
        Some(IndexedImage {
            width: bitmap.rect.width() as usize,
            palette: palette.colours().collect(),
            pixels: numbers
                .iter()
                .map(|&number| index_by_number[usize::from(number)])
                .collect(),
        })
    }

    /// Makes any bitmap fit in one palette, however much its colours must change.
    pub fn with_fewer_colours(mut bitmap: Bitmap) -> IndexedImage {
        if let Some(image) = IndexedImage::new(&bitmap, Quality::Moving) {
            return image;
        }
        // Keep only eight reds, eight greens and four blues, each in the middle of its range.
        for [red, green, blue] in &mut bitmap.pixels {
            *red = *red / 32 * 32 + 16;
            *green = *green / 32 * 32 + 16;
            *blue = *blue / 64 * 64 + 32;
        }
        IndexedImage::new(&bitmap, Quality::Still).expect("8 * 8 * 4 colours fit in a palette")
    }
}

/// Rounds every pixel. Returns the different colours, and the number of each pixel's colour.
fn count_colours(bitmap: &Bitmap) -> (Vec<ColourCount>, Vec<u16>) {
    const NOT_SEEN: u16 = u16::MAX;
    // There are few rounded colours, so an array with a place for each can replace a hash map.
    let mut number_by_key = vec![NOT_SEEN; RoundedColour::COUNT];
    let mut counts = Vec::new();
    let mut numbers = vec![0; bitmap.pixels.len()];
    for (pixels_number, &pixel) in numbers.iter_mut().zip(&bitmap.pixels) {
        let colour = RoundedColour::new(pixel);
        let number = &mut number_by_key[colour.key()];
        if *number == NOT_SEEN {
            *number = counts.len() as u16;
            counts.push(ColourCount {
                colour,
                number: *number,
                pixels: 0,
            });
        }
        counts[usize::from(*number)].pixels += 1;
        *pixels_number = *number;
    }
    (counts, numbers)
}

/// A palette that is being filled. With one list for each channel, the compiler can use instructions
/// that compare sixteen colours at once (SIMD).
#[derive(Default)]
struct Channels {
    reds: Vec<u8>,
    greens: Vec<u8>,
    blues: Vec<u8>,
}

impl Channels {
    /// How many colours there are.
    fn len(&self) -> usize {
        self.reds.len()
    }

    /// Adds a colour.
    fn push(&mut self, [red, green, blue]: Percentages) {
        self.reds.push(red);
        self.greens.push(green);
        self.blues.push(blue);
    }

    /// Every colour, in order.
    fn colours(&self) -> impl Iterator<Item = Percentages> {
        let channels = self.reds.iter().zip(&self.greens).zip(&self.blues);
        channels.map(|((&red, &green), &blue)| [red, green, blue])
    }

    /// The index of the nearest colour, if that is near enough to replace `colour`.
    fn find_similar(&self, colour: RoundedColour) -> Option<usize> {
        let wanted = colour.percentages();
        let mut distances = [u8::MAX; MAX_COLOURS];
        for (distance, [red, green, blue]) in distances.iter_mut().zip(self.colours()) {
            *distance = red
                .abs_diff(wanted[0])
                .max(green.abs_diff(wanted[1]))
                .max(blue.abs_diff(wanted[2]));
        }
        let smallest = distances.iter().copied().fold(u8::MAX, u8::min);
        if smallest > REPLACEMENT_STEPS * colour.step {
            return None;
        }
        distances.iter().position(|&distance| distance == smallest)
    }
}
