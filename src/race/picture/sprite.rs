//! A sprite: an image that may be partly transparent, and its place in the framebuffer.

use std::sync::Arc;

use image::RgbaImage;

use super::framebuffer::{Colour, Framebuffer};
use super::ships::ShipImages;
use crate::race::rules::{Heading, Point, Rect};

/// What a sprite shows. A display made of characters treats each kind in its own way.
#[derive(Clone, Copy, PartialEq)]
pub enum SpriteKind {
    /// A ship in a race.
    Ship { heading: Heading, colour: Colour },
    /// Something bright that is large enough to show with characters, such as a flame.
    Effect,
    /// Something bright but thin, such as a firework. In blocks, it would look like a ship.
    Sparks,
    /// Text of this colour that is large enough to draw with block characters.
    LargeText(Colour),
    /// Something too fine for characters, such as small text.
    Detail,
}

/// An image at a position.
#[derive(Clone)]
pub struct Sprite {
    /// Shared, so that making a sprite copies no pixels.
    pub image: Arc<RgbaImage>,
    /// The pixels that the image covers. Some may be outside the framebuffer.
    pub rect: Rect,
    pub kind: SpriteKind,
}

impl Sprite {
    /// A sprite whose middle is at `centre`.
    pub fn new(image: Arc<RgbaImage>, centre: Point, kind: SpriteKind) -> Sprite {
        let (width, height) = (image.width() as i32, image.height() as i32);
        let rect = Rect::new(centre.x - width / 2, centre.y - height / 2, width, height);
        Sprite { image, rect, kind }
    }

    /// A ship on a heading.
    pub fn ship(images: &ShipImages, centre: Point, heading: Heading) -> Sprite {
        let colour = images.colour;
        let image = Arc::clone(images.image(heading));
        Sprite::new(image, centre, SpriteKind::Ship { heading, colour })
    }

    /// The pixel in the middle.
    pub fn centre(&self) -> Point {
        self.rect.centre()
    }

    /// Whether another sprite shares this one's image and place. To be fast, it compares no pixels.
    pub fn is_same_as(&self, other: &Sprite) -> bool {
        self.rect == other.rect && Arc::ptr_eq(&self.image, &other.image)
    }

    /// The image's pixels that cover row `y` of `part`, which must be inside the sprite's `rect`.
    /// Each pixel has four bytes: red, green, blue and opacity.
    pub fn row(&self, part: Rect, y: i32) -> &[[u8; 4]] {
        let (pixels, _) = self.image.as_raw().as_chunks::<4>();
        let start = (y - self.rect.top) * self.rect.width() + part.left - self.rect.left;
        &pixels[start as usize..][..part.width() as usize]
    }

    /// Paints the part of the sprite that is inside `clip`.
    pub fn paint(&self, framebuffer: &mut Framebuffer, clip: Rect) {
        let Some(part) = self.rect.intersection(clip) else {
            return;
        };
        for y in part.top..part.bottom {
            let screen_row = framebuffer.row_mut(part, y);
            let image_row = self.row(part, y);
            for x in 0..image_row.len() {
                blend(&mut screen_row[x], image_row[x]);
            }
        }
    }
}

/// Alpha blending: paints a pixel that may be partly transparent. An opacity of 0 keeps the old
/// colour, 255 replaces it, and 128 gives about half of each.
fn blend(pixel: &mut Colour, [red, green, blue, opacity]: [u8; 4]) {
    if opacity == 0 {
        return;
    }
    let (over, under) = (opacity as u16, 255 - opacity as u16);
    pixel[0] = ((red as u16 * over + pixel[0] as u16 * under) / 255) as u8;
    pixel[1] = ((green as u16 * over + pixel[1] as u16 * under) / 255) as u8;
    pixel[2] = ((blue as u16 * over + pixel[2] as u16 * under) / 255) as u8;
}
