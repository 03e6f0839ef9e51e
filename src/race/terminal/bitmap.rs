//! Copies rectangles of pixels out of the framebuffer, at full size or scaled down.
//!
//! To scale down, we use area averaging. Each new pixel covers some old pixels, wholly or partly,
//! and gets their average colour, weighted by how much of each it covers. So thin lines and small
//! letters keep an even thickness. For example, to make two pixels from three:
//!
//! ```text
//! old    |   a   |   b   |   c   |
//! new    |     p     |     q     |       p = 2/3 a + 1/3 b,   q = 1/3 b + 2/3 c
//! ```
//!
//! Code that runs for every pixel uses `while` loops, slices and `as`, here and in the other files
//! that draw. Plain `cargo run` does not optimise, so each step of an iterator and each `min` or
//! `from` is a real function call there. Those calls would take three quarters of the time.

use crate::race::picture::{BLACK, Colour, Framebuffer};
use crate::race::rules::{Point, Rect};

/// Weights are fixed-point numbers, and this one means 1.
const FULL_WEIGHT: i32 = 256;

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
        let pixels = [BLACK].repeat((rect.width() * rect.height()) as usize);
        Bitmap { rect, pixels }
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

    /// The pixels of row `y` that are between a rectangle's left and right sides.
    pub fn row(&self, rect: Rect, y: i32) -> &[Colour] {
        let start = self.index_of(Point::new(rect.left, y));
        &self.pixels[start..start + rect.width() as usize]
    }

    /// The smallest rectangle around the pixels that differ from another bitmap's, if any do.
    /// Only the part where the two overlap is compared.
    pub fn difference(&self, other: &Bitmap) -> Option<Rect> {
        let shared = self.rect.intersection(other.rect)?;
        let mut found: Option<Rect> = None;
        for y in shared.top..shared.bottom {
            let ours = self.row(shared, y).as_flattened();
            let theirs = other.row(shared, y).as_flattened();
            // Comparing whole rows is much faster than comparing their pixels one by one.
            if ours == theirs {
                continue;
            }
            let (mut first, mut last) = (0, ours.len() - 1);
            while ours[first] == theirs[first] {
                first += 1;
            }
            while ours[last] == theirs[last] {
                last -= 1;
            }
            let (first, last) = (first as i32 / 3, last as i32 / 3);
            let in_row = Rect::new(shared.left + first, y, last - first + 1, 1);
            found = Some(found.map_or(in_row, |rect| rect.union(in_row)));
        }
        found
    }

    /// The index in `pixels` of a point of the larger picture.
    pub fn index_of(&self, point: Point) -> usize {
        ((point.y - self.rect.top) * self.rect.width() + point.x - self.rect.left) as usize
    }
}

/// The old columns that one new column covers. Rows use the same type.
struct Span {
    start: i32,
    /// How much each old column counts, from `start` on. They add up to `FULL_WEIGHT`.
    weights: Vec<u16>,
}

/// Scales a part of the framebuffer down to a smaller picture.
pub struct Scaler {
    /// The part of the framebuffer.
    source: Rect,
    /// The picture that it becomes. Its top left corner is (0, 0).
    pub target: Rect,
    /// A span for each column and each row of the target, so that scaling needs no slow divisions.
    columns: Vec<Span>,
    rows: Vec<Span>,
}

impl Scaler {
    /// A scaler that makes `source` fit in a width and height. It keeps the shape, and never enlarges.
    pub fn fitting(source: Rect, max_width: i32, max_height: i32) -> Scaler {
        let width_at_max_height = max_height * source.width() / source.height();
        let width_that_fits = max_width.min(width_at_max_height);
        let width = source.width().min(width_that_fits).max(1);
        let height = (width * source.height() / source.width()).max(1);
        Scaler {
            source,
            target: Rect::new(0, 0, width, height),
            columns: spans(source.left, source.width(), width),
            rows: spans(source.top, source.height(), height),
        }
    }

    /// A scaled copy of one rectangle of the framebuffer. If that is outside `source`, all of
    /// `source` is copied.
    pub fn copy(&self, framebuffer: &Framebuffer, wanted: Rect) -> Bitmap {
        let wanted = wanted.intersection(self.source).unwrap_or(self.source);
        self.render(framebuffer, self.to_target(wanted))
    }

    /// The target's pixels that show any part of a rectangle of the framebuffer.
    pub fn to_target(&self, rect: Rect) -> Rect {
        let Scaler { source, target, .. } = self;
        let (width, height) = (source.width(), source.height());
        let round_up = |number: i32, divisor: i32| (number + divisor - 1) / divisor;
        Rect {
            left: (rect.left - source.left) * target.width() / width,
            top: (rect.top - source.top) * target.height() / height,
            right: round_up((rect.right - source.left) * target.width(), width),
            bottom: round_up((rect.bottom - source.top) * target.height(), height),
        }
    }

    /// Works out the pixels in one rectangle of the target.
    pub fn render(&self, framebuffer: &Framebuffer, rect: Rect) -> Bitmap {
        let columns = &self.columns[rect.left as usize..rect.right as usize];
        let (Some(first), Some(last)) = (columns.first(), columns.last()) else {
            return Bitmap::black(rect);
        };
        let needed = Rect {
            left: first.start,
            right: last.start + last.weights.len() as i32,
            ..self.source
        };
        let mut pixels = Vec::with_capacity((rect.width() * rect.height()) as usize);
        for row in &self.rows[rect.top as usize..rect.bottom as usize] {
            if self.target.width() == self.source.width() {
                pixels.extend_from_slice(framebuffer.row(needed, row.start));
            } else {
                let mixed = mix_rows(framebuffer, needed, row);
                for column in columns {
                    let offset = (column.start - needed.left) as usize;
                    pixels.push(mix_columns(&mixed, offset, &column.weights));
                }
            }
        }
        Bitmap { rect, pixels }
    }
}

/// The spans that make `new_length` pixels from the `old_length` pixels that begin at `origin`.
fn spans(origin: i32, old_length: i32, new_length: i32) -> Vec<Span> {
    let mut spans = Vec::new();
    // We measure in a unit that makes every edge a whole number. An old pixel is `new_length`
    // units long, and a new pixel is `old_length` units long.
    for new_pixel in 0..new_length {
        let left = new_pixel * old_length;
        let right = left + old_length;
        let covered = left / new_length..=(right - 1) / new_length;
        // How much of the new pixel is to the left of an old pixel. Each weight is the difference
        // between two of these, so rounding cannot change the total.
        let weight_before = |old_pixel: i32| {
            ((old_pixel * new_length).clamp(left, right) - left) * FULL_WEIGHT / old_length
        };
        let weight = |old_pixel| (weight_before(old_pixel + 1) - weight_before(old_pixel)) as u16;
        spans.push(Span {
            start: origin + covered.start(),
            weights: covered.map(weight).collect(),
        });
    }
    spans
}

/// The weighted sum of a span's rows, between a rectangle's left and right sides. Each pixel
/// has three sums: red, green and blue.
fn mix_rows(framebuffer: &Framebuffer, rect: Rect, span: &Span) -> Vec<u16> {
    let mut sums = vec![0; 3 * rect.width() as usize];
    for (y, &weight) in (span.start..).zip(&span.weights) {
        let values = framebuffer.row(rect, y).as_flattened();
        let sums = &mut sums[..values.len()];
        let mut index = 0;
        while index < values.len() {
            sums[index] += values[index] as u16 * weight;
            index += 1;
        }
    }
    sums
}

/// The weighted average of some pixels from `mix_rows`, starting with the one at `offset`.
fn mix_columns(sums: &[u16], offset: usize, weights: &[u16]) -> Colour {
    // Each value has been multiplied by two weights. Starting from half of the divisor rounds it.
    const DIVISOR: u32 = (FULL_WEIGHT * FULL_WEIGHT) as u32;
    let [mut red, mut green, mut blue] = [DIVISOR / 2; 3];
    let mut index = 0;
    while index < weights.len() {
        let (at, weight) = (3 * (offset + index), weights[index] as u32);
        red += sums[at] as u32 * weight;
        green += sums[at + 1] as u32 * weight;
        blue += sums[at + 2] as u32 * weight;
        index += 1;
    }
    [
        (red / DIVISOR) as u8,
        (green / DIVISOR) as u8,
        (blue / DIVISOR) as u8,
    ]
}
