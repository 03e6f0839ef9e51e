//! Decides which parts of the picture to send as sixel images.
//!
//! The terminal paints an image at the cursor, and has no layers. So to move a ship, we paint again
//! the cells that have changed. We always paint every pixel of a cell, because some terminals keep
//! only the newest image in each cell.
//!
//! Another window on top of ours can erase the picture, and we are not told. Sending all of it
//! again would make the game pause, so we send one tile after another, in a cycle of three seconds.
//! This refresh also brings back the true colours of things that have stopped moving.

use std::collections::HashMap;
use std::sync::Arc;

use super::pixel_frame::PixelFrame;
use super::sixel_image;
use super::sixel_palette::{IndexedImage, Quality};
use crate::race::rules::{Rect, TICKS_PER_SECOND};
use crate::race::terminal::bitmap::Bitmap;

/// Every tile is sent again once in this many frames.
pub const REFRESH_FRAMES: usize = 3 * TICKS_PER_SECOND as usize;
/// Each image needs its own palette, which takes about as many bytes as this many pixels do.
const IMAGE_COST_IN_PIXELS: i32 = 600;

/// Sends a picture, and remembers what the refresh needs.
#[derive(Default)]
pub struct SixelEncoder {
    /// Counts the frames, and so decides which tile is refreshed.
    frame_number: usize,
    /// By index, each tile as it was when it was last refreshed, and the text that did it.
    /// Most tiles show only the background, so we seldom need to encode them again.
    refreshed: HashMap<usize, (Arc<Bitmap>, String)>,
}

impl SixelEncoder {
    /// The text that changes a terminal that shows `old` so that it shows `new`.
    pub fn encode_changes(&mut self, new: &PixelFrame, old: Option<&PixelFrame>) -> String {
        let mut text = String::new();
        let Some(old) = old else {
            self.refreshed.clear();
            for index in 0..new.tiles.len() {
                text += self.whole_tile(new, index);
            }
            return text;
        };
        self.frame_number += 1;
        let mut changed = Vec::new();
        for index in 0..new.tiles.len() {
            // The tiles' turns are spread evenly over the cycle.
            let turn = index * REFRESH_FRAMES / new.tiles.len();
            if turn == self.frame_number % REFRESH_FRAMES {
                text += self.whole_tile(new, index);
            } else if let Some(change) = new.change_in_tile(index, old) {
                add_and_merge(&mut changed, new.cell.round_out(change));
            }
        }
        for rect in changed {
            paint(new, rect, Quality::Moving, &mut text);
        }
        text
    }

    /// The text that paints one tile in its true colours.
    fn whole_tile(&mut self, picture: &PixelFrame, index: usize) -> &str {
        let tile = &picture.tiles[index];
        let last_refresh = self.refreshed.get(&index);
        if last_refresh.is_none_or(|(old, _)| old != tile) {
            let mut text = String::new();
            paint(picture, tile.rect, Quality::Still, &mut text);
            self.refreshed.insert(index, (Arc::clone(tile), text));
        }
        &self.refreshed[&index].1
    }
}

/// Adds a rectangle to a list. It is merged with others wherever one image is cheaper than two.
fn add_and_merge(rects: &mut Vec<Rect>, mut new: Rect) {
    let cost = |rect: Rect| IMAGE_COST_IN_PIXELS + rect.width() * rect.height();
    while let Some(index) = rects
        .iter()
        .position(|&other| cost(new.union(other)) <= cost(new) + cost(other))
    {
        new = new.union(rects.swap_remove(index));
    }
    rects.push(new);
}

/// Sends a rectangle of whole cells. If it has too many colours for one palette, it is sent in halves.
fn paint(picture: &PixelFrame, rect: Rect, quality: Quality, text: &mut String) {
    let bitmap = picture.copy(rect);
    let image = if let Some(image) = IndexedImage::new(&bitmap, quality) {
        image
    } else if let Some([first, second]) = halves(picture, rect) {
        paint(picture, first, quality, text);
        paint(picture, second, quality, text);
        return;
    } else {
        // One cell cannot be cut, so it must lose some colours.
        IndexedImage::with_fewer_colours(bitmap)
    };
    *text += &picture.cursor_to(rect);
    sixel_image::encode(&image, text);
}

/// Cuts a rectangle in two, between cells and across its longer side. One cell cannot be cut.
fn halves(picture: &PixelFrame, rect: Rect) -> Option<[Rect; 2]> {
    let columns = rect.width() / picture.cell.width;
    let rows = rect.height() / picture.cell.height;
    let (mut first, mut second) = (rect, rect);
    if columns > 1 && (rows == 1 || rect.width() > rect.height()) {
        first.right = rect.left + columns / 2 * picture.cell.width;
        second.left = first.right;
    } else if rows > 1 {
        first.bottom = rect.top + rows / 2 * picture.cell.height;
        second.top = first.bottom;
    } else {
        return None;
    }
    Some([first, second])
}
