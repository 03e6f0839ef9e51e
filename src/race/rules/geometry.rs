//! Points, rectangles and the sixteen headings. As on a screen, `y` grows downwards.

/// The length of a heading's direction, and the number of steps in a pixel of a ship's position.
pub const UNIT: i32 = 1024;

/// `UNIT` times the sine of each multiple of 22.5 degrees.
const SINES: [i32; 16] = [
    0, 392, 724, 946, 1024, 946, 724, 392, 0, -392, -724, -946, -1024, -946, -724, -392,
];
const NAMES: [&str; 16] = [
    "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW",
    "NNW",
];

/// A place or a direction.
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

    /// The square of the distance to another point, which compares as the distance does.
    pub fn distance_squared(self, other: Point) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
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

    /// The rectangle with a margin on every side; a negative one shrinks it.
    pub fn grown(self, margin: i32) -> Rect {
        Rect::new(
            self.left - margin,
            self.top - margin,
            self.width() + 2 * margin,
            self.height() + 2 * margin,
        )
    }

    /// The point in the rectangle, or on its edge, that is nearest to another.
    pub fn nearest(self, to: Point) -> Point {
        Point::new(
            to.x.clamp(self.left, self.right),
            to.y.clamp(self.top, self.bottom),
        )
    }

    /// Whether another rectangle lies wholly inside this one.
    pub fn contains(self, other: Rect) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// Whether two rectangles share a pixel.
    pub fn overlaps(self, other: Rect) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The pixels that two rectangles share, if there are any.
    pub fn shared_with(self, other: Rect) -> Option<Rect> {
        self.overlaps(other).then(|| Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        })
    }

    /// The smallest rectangle that holds both of two.
    pub fn joined_with(self, other: Rect) -> Rect {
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading(usize);

impl Heading {
    pub const COUNT: usize = 16;
    pub const NORTH: Heading = Heading(0);
    pub const EAST: Heading = Heading(4);

    /// The heading after some steps of 22.5 degrees clockwise; negative steps turn the other way.
    pub fn turned(self, steps: i64) -> Heading {
        Heading((self.0 as i64 + steps).rem_euclid(Heading::COUNT as i64) as usize)
    }

    /// Which of a ship's images shows this heading.
    pub fn index(self) -> usize {
        self.0
    }

    /// A step of length `UNIT` this way.
    pub fn direction(self) -> Point {
        Point::new(SINES[self.0], -SINES[self.turned(4).0])
    }

    /// The point of the compass.
    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }
}
