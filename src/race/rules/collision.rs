//! Pixel-perfect collisions between two ships.
//!
//! A ship fills only part of its square image, so two squares can overlap while the ships do not.
//! We keep a bit mask of each image, with a 1 for each opaque pixel. To compare two rows of pixels,
//! shift one by the distance between the ships, and combine them with `&`:
//!
//! ```text
//! a row of one ship                0 0 0 0 1 1 1 0
//! a row of the other, shifted      0 0 1 1 1 0 0 0
//! both (&)                         0 0 0 0 1 0 0 0     not zero, so they collide
//! ```

use super::geometry::{Heading, Point};
use super::ship::Ship;

/// The width and height of a ship's image.
pub const SPRITE_SIZE: i32 = 50;

/// One number for each row of an image. Bit `x` is set if the pixel in column `x` is opaque.
type Rows = [u64; SPRITE_SIZE as usize];

/// A ship's shape on each heading.
#[derive(Clone)]
pub struct CollisionMask([Rows; Heading::COUNT]);

impl CollisionMask {
    /// Builds a mask by calling `is_opaque` with each image's index and each pixel.
    pub fn new(is_opaque: impl Fn(usize, Point) -> bool) -> CollisionMask {
        let mut images = [[0; SPRITE_SIZE as usize]; Heading::COUNT];
        for (image, rows) in images.iter_mut().enumerate() {
            for y in 0..SPRITE_SIZE {
                for x in 0..SPRITE_SIZE {
                    if is_opaque(image, Point::new(x, y)) {
                        rows[y as usize] |= 1 << x;
                    }
                }
            }
        }
        CollisionMask(images)
    }
}

/// Whether two ships have an opaque pixel in the same place.
pub fn ships_collide(masks: &[CollisionMask; 2], ships: &[Ship; 2]) -> bool {
    // Where the second ship is, measured from the first.
    let (first, second) = (ships[0].centre(), ships[1].centre());
    let (across, down) = (second.x - first.x, second.y - first.y);
    if across.abs() >= SPRITE_SIZE || down.abs() >= SPRITE_SIZE {
        return false;
    }
    let first_rows = &masks[0].0[ships[0].heading.index()];
    let second_rows = &masks[1].0[ships[1].heading.index()];
    // Only these rows of the first image are level with a row of the second.
    for y in down.max(0)..SPRITE_SIZE.min(SPRITE_SIZE + down) {
        let second_row = second_rows[(y - down) as usize];
        let shifted = if across >= 0 {
            second_row << across
        } else {
            second_row >> -across
        };
        if first_rows[y as usize] & shifted != 0 {
            return true;
        }
    }
    false
}
