//! Picks one colour or character to stand for the sprites in a rectangle of pixels.
//!
//! A plain average would mix a small ship with the space around it. So each layer of the picture is
//! looked at alone: first the ships, and then the effects. `backdrop.rs` has the background.

use crate::race::picture::{Colour, Scene, Sprite, SpriteKind, WHITE};
use crate::race::rules::{Point, Rect};

/// How much of a rectangle a ship must cover to be shown there.
const MIN_SHIP_PERCENT: i32 = 33;
/// The same for its white nose, and for an effect.
const MIN_NOSE_PERCENT: i32 = 25;
const MIN_EFFECT_PERCENT: i32 = 25;
const MIN_SPARK_PERCENT: i32 = 3;
/// Letters need more, or they would grow into each other.
const MIN_LETTER_PERCENT: i32 = 52;
/// A rectangle can be much larger than the whole nose, so this many white pixels are also enough.
const MIN_NOSE_PIXELS: i32 = 16;
/// A sprite's pixel counts if it is at least this opaque.
const MIN_OPACITY: u8 = 100;
/// A colour counts as white if every channel is above this.
const WHITE_THRESHOLD: u8 = 200;

/// A colour counts as empty space if every channel is below this.
const DARK_THRESHOLD: u8 = 64;

/// What one sprite has in a rectangle.
#[derive(Default)]
struct Coverage {
    pixels: i32,
    white_pixels: i32,
    /// How many of the pixels are not dark, and the sum of their colours.
    bright_pixels: i32,
    totals: [i32; 3],
}

impl Coverage {
    /// The average colour of the pixels that are not dark. There must be at least one.
    fn average(&self) -> Colour {
        self.totals.map(|total| (total / self.bright_pixels) as u8)
    }
}

/// Counts a sprite's pixels in a rectangle.
fn coverage(sprite: &Sprite, pixels: Rect) -> Coverage {
    let mut coverage = Coverage::default();
    let Some(part) = sprite.rect.intersection(pixels) else {
        return coverage;
    };
    for y in part.top..part.bottom {
        for &[red, green, blue, opacity] in sprite.row(part, y) {
            if opacity < MIN_OPACITY {
                continue;
            }
            coverage.pixels += 1;
            if red.min(green).min(blue) > WHITE_THRESHOLD {
                coverage.white_pixels += 1;
            }
            if red.max(green).max(blue) >= DARK_THRESHOLD {
                coverage.bright_pixels += 1;
                coverage.totals[0] += i32::from(red);
                coverage.totals[1] += i32::from(green);
                coverage.totals[2] += i32::from(blue);
            }
        }
    }
    coverage
}

/// The colour of the ship in a rectangle, or `None` if too little of it is ship.
pub fn ship_colour(scene: &Scene, pixels: Rect) -> Option<Colour> {
    let area = pixels.width() * pixels.height();
    for sprite in &scene.sprites {
        let SpriteKind::Ship { colour, .. } = sprite.kind else {
            continue;
        };
        let coverage = coverage(sprite, pixels);
        let white = coverage.white_pixels;
        if white * 100 >= area * MIN_NOSE_PERCENT || white >= MIN_NOSE_PIXELS {
            return Some(WHITE);
        } else if coverage.pixels * 100 >= area * MIN_SHIP_PERCENT {
            return Some(colour);
        }
    }
    None
}

/// The colour of the top effect or large letter in a rectangle, or `None` if none covers enough of it.
pub fn effect_colour(scene: &Scene, pixels: Rect) -> Option<Colour> {
    let area = pixels.width() * pixels.height();
    for sprite in scene.sprites.iter().rev() {
        if !matches!(sprite.kind, SpriteKind::Effect | SpriteKind::LargeText(_)) {
            continue;
        }
        let coverage = coverage(sprite, pixels);
        let percent = coverage.bright_pixels * 100 / area;
        match sprite.kind {
            SpriteKind::LargeText(colour) if percent >= MIN_LETTER_PERCENT => return Some(colour),
            SpriteKind::Effect if percent >= MIN_EFFECT_PERCENT => return Some(coverage.average()),
            _ => {}
        }
    }
    None
}

/// The ASCII character for the sprites in a cell: `@` for a nose, the player's number for a ship, and
/// `*` for an effect.
pub fn ascii_character(scene: &Scene, cell: Rect) -> Option<char> {
    match ship_colour(scene, cell) {
        Some(WHITE) => Some('@'),
        Some(_) => Some(nearest_ship_digit(scene, cell.centre())),
        None => effect_colour(scene, cell)
            .map(|_| '*')
            .or(spark(scene, cell).map(|_| '.')),
    }
}

/// The character and the colour for any sparks in a cell.
pub fn spark(scene: &Scene, cell: Rect) -> Option<(char, Colour)> {
    for sprite in &scene.sprites {
        if sprite.kind != SpriteKind::Sparks {
            continue;
        }
        let coverage = coverage(sprite, cell);
        let percent = coverage.bright_pixels * 100 / (cell.width() * cell.height());
        if percent >= MIN_EFFECT_PERCENT / 2 {
            return Some(('*', coverage.average()));
        } else if percent >= MIN_SPARK_PERCENT {
            return Some(('·', coverage.average()));
        }
    }
    None
}

/// `1` or `2`, for the ship that is nearest to a pixel.
fn nearest_ship_digit(scene: &Scene, pixel: Point) -> char {
    let mut distances = Vec::new();
    for sprite in &scene.sprites {
        if let SpriteKind::Ship { .. } = sprite.kind {
            distances.push(sprite.centre().distance_squared(pixel));
        }
    }
    match distances[..] {
        [first, second] if second < first => '2',
        _ => '1',
    }
}
