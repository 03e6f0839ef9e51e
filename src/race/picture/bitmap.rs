//! Rectangles of pixels cut from the framebuffer, at full size or shrunk.

use super::framebuffer::{Colour, Framebuffer};
use crate::race::rules::{Point, Rect};

/// Some pixels, and where they belong in a larger picture.
#[derive(Clone, PartialEq)]
pub struct Bitmap {
    pub rect: Rect,
    /// Row by row.
    pub pixels: Vec<Colour>,
}

impl Bitmap {
    /// A black rectangle.
    pub fn black(rect: Rect) -> Bitmap {
        Bitmap {
            rect,
            pixels: vec![[0; 3]; (rect.width() * rect.height()) as usize],
        }
    }

    /// Copies in whatever part of another bitmap overlaps this one.
    pub fn paste(&mut self, other: &Bitmap) {
        let Some(shared) = self.rect.shared_with(other.rect) else {
            return;
        };
        let start =
            |rect: Rect, y: i32| ((y - rect.top) * rect.width() + shared.left - rect.left) as usize;
        let width = shared.width() as usize;
        for y in shared.top..shared.bottom {
            self.pixels[start(self.rect, y)..][..width]
                .copy_from_slice(&other.pixels[start(other.rect, y)..][..width]);
        }
    }
}

/// Shows part of the framebuffer as a picture of some size, whose corner is (0, 0).
#[derive(Clone, Copy)]
pub struct Lens {
    source: Rect,
    pub picture: Rect,
}

impl Lens {
    /// Shrinks a part, if need be, to fit in a width and height.
    pub fn fitting(source: Rect, width: i32, height: i32) -> Lens {
        let width = source
            .width()
            .min(width)
            .min(height * source.width() / source.height())
            .max(1);
        let height = (width * source.height() / source.width()).max(1);
        Lens {
            source,
            picture: Rect::new(0, 0, width, height),
        }
    }

    /// The pixels of the picture that show a rectangle of the framebuffer.
    pub fn cut(&self, frame: &Framebuffer, wanted: Rect) -> Bitmap {
        let (source, picture) = (self.source, self.picture);
        let wanted = wanted.shared_with(source).unwrap_or(source);
        // Both ends round outwards, to take in each pixel that holds any of what is wanted.
        let ends = |from: i32, to: i32, small: i32, large: i32| {
            (from * small / large, (to * small + large - 1) / large)
        };
        let (left, right) = ends(
            wanted.left - source.left,
            wanted.right - source.left,
            picture.width(),
            source.width(),
        );
        let (top, bottom) = ends(
            wanted.top - source.top,
            wanted.bottom - source.top,
            picture.height(),
            source.height(),
        );
        let rect = Rect {
            left,
            top,
            right,
            bottom,
        };
        let pixels = if picture.width() == source.width() {
            (wanted.top..wanted.bottom)
                .map(|y| frame.row(wanted, y))
                .collect::<Vec<_>>()
                .concat()
        } else {
            rect.points().map(|at| self.average(frame, at)).collect()
        };
        Bitmap { rect, pixels }
    }

    /// The average of the framebuffer's pixels that fall in one of the picture's.
    fn average(&self, frame: &Framebuffer, at: Point) -> Colour {
        let (source, picture) = (self.source, self.picture);
        let x = |x: i32| source.left + (x * source.width() + picture.width() / 2) / picture.width();
        let y =
            |y: i32| source.top + (y * source.height() + picture.height() / 2) / picture.height();
        let block = Rect {
            left: x(at.x),
            top: y(at.y),
            right: x(at.x + 1),
            bottom: y(at.y + 1),
        };
        let mut sum = [0; 3];
        for pixel in (block.top..block.bottom).flat_map(|y| frame.row(block, y)) {
            sum = [0, 1, 2].map(|channel| sum[channel] + i32::from(pixel[channel]));
        }
        sum.map(|total| (total / (block.width() * block.height())) as u8)
    }
}
