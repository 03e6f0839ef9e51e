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

/// How exact an image's colours must be.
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
    /// Its position in the order that the colours were found, before they were sorted.
    id: u16,
    pixels: usize,
}

impl IndexedImage {
    /// Chooses a bitmap's palette. Returns `None` if it would need too many colours.
    pub fn new(bitmap: &Bitmap, quality: Quality) -> Option<IndexedImage> {
        let mut palette = PaletteBuilder::default();
        let (mut counts, pixel_ids) = count_colours(bitmap);
        counts.sort_unstable_by_key(|count| (Reverse(count.pixels), count.id));
        // For each colour that was found, its position in the palette.
        let mut index_by_id = vec![0; counts.len()];
        for ColourCount { colour, id, pixels } in counts {
            let may_be_replaced = quality == Quality::Moving && pixels < RARE_BELOW;
            let index = if may_be_replaced && let Some(similar) = palette.find_similar(colour) {
                similar
            } else if palette.len() < MAX_COLOURS {
                palette.push(colour.percentages());
                palette.len() - 1
            } else {
                return None;
            };
            index_by_id[usize::from(id)] = index as u8;
        }
        Some(IndexedImage {
            width: bitmap.rect.width() as usize,
            palette: palette.colours().collect(),
            pixels: pixel_ids
                .iter()
                .map(|&id| index_by_id[usize::from(id)])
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

/// Rounds every pixel. Returns the different colours, and the id of each pixel's colour.
fn count_colours(bitmap: &Bitmap) -> (Vec<ColourCount>, Vec<u16>) {
    const NOT_SEEN: u16 = u16::MAX;
    // There are few rounded colours, so an array with a place for each can replace a hash map.
    let mut id_by_key = vec![NOT_SEEN; RoundedColour::COUNT];
    let mut counts = Vec::new();
    let mut pixel_ids = vec![0; bitmap.pixels.len()];
    for (pixel_id, &pixel) in pixel_ids.iter_mut().zip(&bitmap.pixels) {
        let colour = RoundedColour::new(pixel);
        let id = &mut id_by_key[colour.key()];
        if *id == NOT_SEEN {
            *id = counts.len() as u16;
            counts.push(ColourCount {
                colour,
                id: *id,
                pixels: 0,
            });
        }
        counts[usize::from(*id)].pixels += 1;
        *pixel_id = *id;
    }
    (counts, pixel_ids)
}

/// A palette that is being filled. With one list for each channel, the compiler can use instructions
/// that compare sixteen colours at once (SIMD).
#[derive(Default)]
struct PaletteBuilder {
    reds: Vec<u8>,
    greens: Vec<u8>,
    blues: Vec<u8>,
}

impl PaletteBuilder {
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
