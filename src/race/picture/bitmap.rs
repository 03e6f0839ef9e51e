//! Copies rectangles of pixels out of the framebuffer, at full size or scaled down.

use super::framebuffer::{BLACK, Colour, Framebuffer};
use crate::race::rules::{Point, Rect};

/// A rectangle of pixels, with its position in a larger picture.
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
            pixels: vec![BLACK; (rect.width() * rect.height()) as usize],
        }
    }

    /// Copies in the part of another bitmap that overlaps this one.
    pub fn paste(&mut self, other: &Bitmap) {
        let Some(shared) = self.rect.intersection(other.rect) else {
            return;
        };
        let width = shared.width() as usize;
        for y in shared.top..shared.bottom {
            let row_start = Point::new(shared.left, y);
            let from = other.index_of(row_start);
            let to = self.index_of(row_start);
            self.pixels[to..to + width].copy_from_slice(&other.pixels[from..from + width]);
        }
    }

    /// The index in `pixels` of a point of the larger picture.
    pub fn index_of(&self, point: Point) -> usize {
        ((point.y - self.rect.top) * self.rect.width() + point.x - self.rect.left) as usize
    }
}

/// Scales a part of the framebuffer down to a smaller picture.
#[derive(Clone, Copy)]
pub struct Scaler {
    /// The part of the framebuffer.
    source: Rect,
    /// The picture that it becomes. Its top left corner is (0, 0).
    pub target: Rect,
}

impl Scaler {
    /// A scaler that makes `source` fit in a width and height. It keeps the shape, and never enlarges.
    pub fn fitting(source: Rect, max_width: i32, max_height: i32) -> Scaler {
        let width_at_max_height = max_height * source.width() / source.height();
        let width = source
            .width()
            .min(max_width)
            .min(width_at_max_height)
            .max(1);
        let height = (width * source.height() / source.width()).max(1);
        Scaler {
            source,
            target: Rect::new(0, 0, width, height),
        }
    }

    /// A scaled copy of one rectangle of the framebuffer.
    pub fn copy(&self, framebuffer: &Framebuffer, wanted: Rect) -> Bitmap {
        let wanted = wanted.intersection(self.source).unwrap_or(self.source);
        let rect = self.to_target(wanted);
        let mut pixels = Vec::with_capacity((rect.width() * rect.height()) as usize);
        if self.target.width() == self.source.width() {
            for y in wanted.top..wanted.bottom {
                pixels.extend_from_slice(framebuffer.row(wanted, y));
            }
        } else {
            for point in rect.points() {
                pixels.push(average_colour(framebuffer, self.to_source(point)));
            }
        }
        Bitmap { rect, pixels }
    }

    /// The target's pixels that show any part of a rectangle of the framebuffer.
    fn to_target(self, rect: Rect) -> Rect {
        let Scaler { source, target } = self;
        let round_up = |number: i32, divisor: i32| (number + divisor - 1) / divisor;
        Rect {
            left: (rect.left - source.left) * target.width() / source.width(),
            top: (rect.top - source.top) * target.height() / source.height(),
            right: round_up((rect.right - source.left) * target.width(), source.width()),
            bottom: round_up(
                (rect.bottom - source.top) * target.height(),
                source.height(),
            ),
        }
    }

    /// The framebuffer's pixels that become one pixel of the target.
    fn to_source(self, point: Point) -> Rect {
        let Scaler { source, target } = self;
        // Adding half of the divisor rounds to the nearest pixel.
        let source_x =
            |x: i32| source.left + (x * source.width() + target.width() / 2) / target.width();
        let source_y =
            |y: i32| source.top + (y * source.height() + target.height() / 2) / target.height();
        Rect {
            left: source_x(point.x),
            top: source_y(point.y),
            right: source_x(point.x + 1),
            bottom: source_y(point.y + 1),
        }
    }
}

/// The average colour of a rectangle of the framebuffer.
fn average_colour(framebuffer: &Framebuffer, rect: Rect) -> Colour {
    let mut totals = [0; 3];
    for y in rect.top..rect.bottom {
        for pixel in framebuffer.row(rect, y) {
            for channel in 0..3 {
                totals[channel] += i32::from(pixel[channel]);
            }
        }
    }
    totals.map(|total| (total / (rect.width() * rect.height())) as u8)
}
