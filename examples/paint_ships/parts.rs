//! A part of a ship is a shape and a paint. This file finds the colour that a part gives to a point.
//!
//! A point is `(x, y)` in pixels, where `x` is measured from the ship's centre line. Shapes describe
//! the right half of the ship, and are mirrored to make the left half. The light is not mirrored: it
//! comes from the left, so a wing that slopes down is bright on the left and dark on the right.

/// Red, green and blue, each from 0 to 255.
pub type Colour = [f64; 3];
type Point = (f64, f64);

/// How wide a `Shape::Line` is, in pixels.
const LINE_WIDTH: f64 = 1.1;
/// How much darker the back of a facet or tube is than its front.
const FADE: f64 = 0.2;

/// One row of a ship's table.
pub struct Part(pub Shape, pub Paint);

/// Where a part is.
pub enum Shape {
    /// Its corners, in order. A horizontal line must not cross it more than once.
    Polygon(&'static [Point]),
    /// Its centre, then half its width and half its height.
    Ellipse(Point, f64, f64),
    /// A thin line through these points.
    Line(&'static [Point]),
}

/// How a part is coloured.
pub enum Paint {
    /// One colour, whatever the light.
    Plain(Colour),
    /// A flat panel, and how steeply it slopes down from the centre line.
    Facet(Colour, f64),
    /// A shiny cylinder that lies along the ship.
    Tube(Colour),
    /// A blend from one colour on the left to another on the right.
    Blend(Colour, Colour),
    /// A dome of dark glass with a reflection.
    Glass(Colour),
    /// A light that fades towards the edge of the shape.
    Glow(Colour),
    /// Changes the brightness of what is below: -1 is black, 0 is no change and 1 is white.
    Shade(f64),
}

/// A position inside a shape. Both numbers go from -1 to 1.
struct RelativePosition {
    /// From the shape's left edge to its right edge, in this row.
    across: f64,
    /// From the shape's top to its bottom.
    down: f64,
}

impl Part {
    /// The colour of a point after this part is painted over the colour `below`.
    pub fn paint(&self, below: Colour, x: f64, y: f64) -> Colour {
        let Part(shape, paint) = self;
        let Some(RelativePosition { across, down }) = shape.relative_position(x, y) else {
            return below;
        };
        let fade = -FADE * down / 2.0;
        match *paint {
            Paint::Plain(colour) => colour,
            Paint::Facet(colour, slope) => brighten(colour, fade - slope * x.signum()),
            Paint::Tube(colour) => {
                let highlight = 0.5 * bell_curve(across + 0.4, 0.25);
                let shadow = 0.35 * (across + 0.25).powi(2);
                brighten(colour, fade + highlight - shadow)
            }
            Paint::Blend(left, right) => mix(left, right, (across + 1.0) / 2.0),
            Paint::Glass(colour) => {
                let reflection = bell_curve(across + 0.4, 0.28) * bell_curve(down + 0.25, 0.45);
                let glass = brighten(colour, -0.5 - 0.3 * down - 0.15 * across);
                mix(glass, brighten(colour, 0.65), reflection)
            }
            Paint::Glow(colour) => {
                let strength = (1.0 - across * across) * (1.0 - down * down);
                mix(below, colour, strength)
            }
            Paint::Shade(amount) => brighten(below, amount),
        }
    }
}

impl Shape {
    /// Where a point is inside this shape or its mirror image, or `None` if it is outside both.
    fn relative_position(&self, x: f64, y: f64) -> Option<RelativePosition> {
        // In this row, the shape reaches from `inner` to `outer` pixels right of the centre line.
        let (inner, outer, down) = match *self {
            Shape::Polygon(corners) => {
                let (inner, outer) = min_and_max(crossings(corners, y));
                let (top, bottom) = min_and_max(corners.iter().map(|corner| corner.1).collect());
                (inner, outer, position_between(y, top, bottom))
            }
            Shape::Ellipse((centre_x, centre_y), half_width, half_height) => {
                let down = (y - centre_y) / half_height;
                let reach = half_width * (1.0 - down * down).max(0.0).sqrt();
                (centre_x - reach, centre_x + reach, down)
            }
            Shape::Line(points) => {
                let is_near = |ends: &[Point]| {
                    distance_to_segment((x.abs(), y), ends[0], ends[1]) < LINE_WIDTH / 2.0
                };
                if points.windows(2).any(is_near) {
                    return Some(RelativePosition {
                        across: 0.0,
                        down: 0.0,
                    });
                }
                return None;
            }
        };
        if x.abs() <= inner || x.abs() >= outer {
            return None;
        }
        // A shape that touches the centre line joins its mirror image, and they are lit as one.
        let across = if inner <= 0.0 {
            x / outer
        } else {
            position_between(x.abs(), inner, outer) * x.signum()
        };
        Some(RelativePosition { across, down })
    }
}

/// The x coordinates at which a polygon's sides cross the row `y`.
fn crossings(corners: &[Point], y: f64) -> Vec<f64> {
    let mut found = Vec::new();
    for (index, &(x1, y1)) in corners.iter().enumerate() {
        let (x2, y2) = corners[(index + 1) % corners.len()];
        if (y1 <= y) != (y2 <= y) {
            found.push(x1 + (x2 - x1) * (y - y1) / (y2 - y1));
        }
    }
    found
}

/// The smallest and the largest of some numbers, or two zeros if there are none.
fn min_and_max(numbers: Vec<f64>) -> (f64, f64) {
    let smallest = numbers.iter().copied().reduce(f64::min);
    let largest = numbers.iter().copied().reduce(f64::max);
    (smallest.unwrap_or(0.0), largest.unwrap_or(0.0))
}

/// Gives -1 if `value` is at `start`, and 1 if it is at `end`.
fn position_between(value: f64, start: f64, end: f64) -> f64 {
    2.0 * (value - start) / (end - start) - 1.0
}

/// The distance from a point to the nearest point of a line segment.
fn distance_to_segment(point: Point, start: Point, end: Point) -> f64 {
    let (x, y) = (point.0 - start.0, point.1 - start.1);
    let (dx, dy) = (end.0 - start.0, end.1 - start.1);
    // The dot product says how far along the segment the nearest point is, from 0 to 1.
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

/// Gives 1 at distance 0, and falls smoothly to almost 0 at twice the width.
fn bell_curve(distance: f64, width: f64) -> f64 {
    (-(distance / width).powi(2)).exp()
}

/// Moves a colour towards white, or towards black if `amount` is negative.
fn brighten(colour: Colour, amount: f64) -> Colour {
    let target = if amount > 0.0 { 255.0 } else { 0.0 };
    mix(colour, [target; 3], amount.abs().min(1.0))
}

/// Linear interpolation: `from` when `amount` is 0, and `to` when it is 1.
fn mix(from: Colour, to: Colour, amount: f64) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * amount)
}
