//! Points, rectangles and the sixteen headings. As on a screen, `y` grows downwards.
//!
//! A slow ship moves less than one pixel in a tick, so its position needs fractions. But `f64::sin`
//! may round differently on two machines, and then their races would differ. So we use fixed-point
//! numbers: an integer that counts 1024ths (`UNIT`), with the sines in a table.
//!
//! ```text
//! the position x = 335 pixels     is stored as  335 * 1024 = 343040
//! sin(22.5 degrees) = 0.383       is stored as  392
//! one pixel north-north-east      adds 392 to x, which gives 343432
//! the pixel to draw at            is 343432 / 1024 = 335, and the fraction is kept for later
//! ```

/// The fixed-point number that means 1.
pub const UNIT: i32 = 1024;

/// `UNIT` times the sine of each multiple of 22.5 degrees.
const SINES: [i32; 16] = [
    0, 392, 724, 946, 1024, 946, 724, 392, 0, -392, -724, -946, -1024, -946, -724, -392,
];
const NAMES: [&str; 16] = [
    "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW",
    "NNW",
];

/// A position or a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// Makes a point.
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    /// The square of the distance to another point. Comparing squares avoids a square root.
    pub fn distance_squared(self, other: Point) -> i32 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        across * across + down * down
    }
}

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// Makes a rectangle from the same four numbers as Java's `fillRect`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect {
            left: x,
            top: y,
            right: x + width,
            bottom: y + height,
        }
    }

    /// The width in pixels.
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// The height in pixels.
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The pixel in the middle.
    pub fn centre(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    /// The rectangle with a margin added on every side. A negative margin shrinks it.
    pub fn grown(self, margin: i32) -> Rect {
        Rect {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// The point inside the rectangle, or on its edge, that is nearest to `to`.
    pub fn nearest_point(self, to: Point) -> Point {
        Point::new(
            to.x.clamp(self.left, self.right),
            to.y.clamp(self.top, self.bottom),
        )
    }

    /// Whether a pixel is inside the rectangle.
    pub fn contains_point(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// Whether two rectangles share a pixel.
    pub fn overlaps(self, other: Rect) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The pixels that two rectangles share, if there are any.
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        if !self.overlaps(other) {
            return None;
        }
        Some(Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        })
    }

    /// The smallest rectangle that contains both rectangles.
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Every pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Point::new(x, y)))
    }
}

/// One of sixteen directions, counted clockwise from straight up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heading(usize);

impl Heading {
    pub const COUNT: usize = 16;
    pub const NORTH: Heading = Heading(0);
    pub const EAST: Heading = Heading(4);

    /// The heading after turning clockwise by `steps` of 22.5 degrees. Negative steps turn left.
    pub fn turned(self, steps: i64) -> Heading {
        Heading((self.0 as i64 + steps).rem_euclid(Heading::COUNT as i64) as usize)
    }

    /// Which of a ship's images shows this heading.
    pub fn index(self) -> usize {
        self.0
    }

    /// A vector of length `UNIT` that points this way.
    pub fn direction(self) -> Point {
        let sine = SINES[self.0];
        // The cosine of an angle is the sine of that angle plus 90 degrees, which is four steps.
        let cosine = SINES[(self.0 + 4) % Heading::COUNT];
        Point::new(sine, -cosine)
    }

    /// The compass direction, such as "NNE".
    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }
}
