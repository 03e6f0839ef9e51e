//! A ship's opaque pixels, one bit each, so that two ships collide only where they really touch.

use super::geometry::{Heading, Point};
use super::ship::Ship;

/// The width and height of a ship's image.
pub const SPRITE_SIZE: i32 = 50;

/// For each heading, a row of bits for each row of pixels.
#[derive(Clone)]
pub struct Hull([[u64; SPRITE_SIZE as usize]; Heading::COUNT]);

impl Hull {
    /// Asks which pixels of each image are opaque.
    pub fn new(is_opaque: impl Fn(usize, Point) -> bool) -> Hull {
        let row = |image, y: usize| {
            (0..SPRITE_SIZE)
                .filter(|&x| is_opaque(image, Point::new(x, y as i32)))
                .map(|x| 1 << x)
                .sum()
        };
        Hull(std::array::from_fn(|image| {
            std::array::from_fn(|y| row(image, y))
        }))
    }
}

/// Whether two ships have an opaque pixel in the same place.
pub fn touch(hulls: [&Hull; 2], ships: [&Ship; 2]) -> bool {
    let [a, b] = ships.map(Ship::centre);
    let (across, down) = (b.x - a.x, b.y - a.y);
    if across.abs() >= SPRITE_SIZE || down.abs() >= SPRITE_SIZE {
        return false;
    }
    let [upper, lower] = if down >= 0 { [0, 1] } else { [1, 0] };
    let rows = |seat: usize| &hulls[seat].0[ships[seat].heading.index()];
    let shift = ships[lower].centre().x - ships[upper].centre().x;
    let mut level = rows(upper)[down.unsigned_abs() as usize..]
        .iter()
        .zip(rows(lower));
    level.any(|(upper, lower)| {
        let moved = if shift >= 0 {
            lower << shift
        } else {
            lower >> -shift
        };
        upper & moved != 0
    })
}
