//! Gives a sixel image its palette, which may have at most 256 colours.
//!
//! The palette lists the image's rounded colours. But each costs about 40 bytes, and a ship with its
//! flame has 500 of them, most in only one or two pixels. That is too much for every frame. So in a
//! part that is moving, a rare colour is replaced by a similar one that is already in the palette.
//! Common colours are kept, so the background around the ship does not change.

use std::cmp::Reverse;

use super::sixel_rounding::{Percentages, RoundedColour};
use crate::race::terminal::bitmap::Bitmap;

/// Many terminals allow no more.
const MAX_COLOURS: usize = 256;
/// A colour is rare if fewer pixels than this have it.
const RARE_BELOW: u32 = 48;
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
    pixels: u32,
}

impl IndexedImage {
    /// Chooses a bitmap's palette. Returns `None` if it would need too many colours.
    pub fn new(bitmap: &Bitmap, quality: Quality) -> Option<IndexedImage> {
        let (mut counts, pixel_ids) = count_colours(bitmap);
        if quality == Quality::Still && counts.len() > MAX_COLOURS {
            return None;
        }
        counts.sort_by_key(|count| Reverse(count.pixels));
        let mut palette = Vec::new();
        // For each colour that was found, its position in the palette.
        let index_by_id = &mut vec![0; counts.len() + 1][..];
        for ColourCount { colour, id, pixels } in counts {
            let may_be_replaced = quality == Quality::Moving && pixels < RARE_BELOW;
            let index = if may_be_replaced && let Some(similar) = find_similar(&palette, colour) {
                similar
            } else if palette.len() < MAX_COLOURS {
                palette.push(colour.percentages());
                palette.len() - 1
            } else {
                return None;
            };
            index_by_id[id as usize] = index as u8;
        }
        let mut pixels = vec![0; pixel_ids.len()];
        let (ids, indexes) = (&pixel_ids[..], &mut pixels[..]);
        let mut pixel = 0;
        while pixel < ids.len() {
            indexes[pixel] = index_by_id[ids[pixel] as usize];
            pixel += 1;
        }
        Some(IndexedImage {
            width: bitmap.rect.width() as usize,
            palette,
            pixels,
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
    // There are few rounded colours, so an array with a place for each can replace a hash map.
    // Ids start at 1, and 0 means a colour that has not been found yet.
    let id_by_colour = &mut vec![0; RoundedColour::COUNT][..];
    let pixels_by_id = &mut vec![0; 1 + bitmap.pixels.len().min(RoundedColour::COUNT)][..];
    let mut colours = Vec::new();
    let mut pixel_ids = vec![0; bitmap.pixels.len()];
    let (pixels, ids) = (&bitmap.pixels[..], &mut pixel_ids[..]);
    let mut index = 0;
    while index < pixels.len() {
        let colour = RoundedColour::new(pixels[index]);
        if id_by_colour[colour.0] == 0 {
            colours.push(colour);
            id_by_colour[colour.0] = colours.len() as u16;
        }
        ids[index] = id_by_colour[colour.0];
        pixels_by_id[ids[index] as usize] += 1;
        index += 1;
    }
    let mut counts = Vec::with_capacity(colours.len());
    for colour in colours {
        let id = id_by_colour[colour.0];
        let pixels = pixels_by_id[id as usize];
        counts.push(ColourCount { colour, id, pixels });
    }
    (counts, pixel_ids)
}

/// The position of the palette's nearest colour, if that is near enough to replace `colour`.
/// The distance between two colours is the largest difference in one channel.
fn find_similar(palette: &[Percentages], colour: RoundedColour) -> Option<usize> {
    let [red, green, blue] = colour.percentages();
    let mut limit = i16::from(REPLACEMENT_STEPS * colour.step());
    let mut nearest = None;
    let mut index = 0;
    while index < palette.len() {
        let other = &palette[index];
        let reds = other[0] as i16 - red as i16;
        let greens = other[1] as i16 - green as i16;
        if -limit <= reds && reds <= limit && -limit <= greens && greens <= limit {
            let blues = other[2] as i16 - blue as i16;
            let distance = reds.abs().max(greens.abs()).max(blues.abs());
            if distance <= limit {
                nearest = Some(index);
                // From now on, only a nearer colour will do.
                limit = distance - 1;
            }
        }
        index += 1;
    }
    nearest
}
