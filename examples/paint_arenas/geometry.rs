//! The maths that the painter needs, beyond what it shares with the game.

use crate::race::extras::art::maths::vector::Vector;
use crate::race::rules::{Point, Rect};

/// A circle, measured in pixels.
#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: Vector,
    pub radius: f32,
}

impl Circle {
    /// The circle around (x, y).
    pub const fn new(x: f32, y: f32, radius: f32) -> Circle {
        Circle {
            centre: Vector::new(x, y),
            radius,
        }
    }
}

/// The brightness of a glow: 1 at its source, then falling quickly, and 0 from `reach` onwards.
pub fn falloff(distance: f32, reach: f32) -> f32 {
    let nearness = (1.0 - distance.abs() / reach).max(0.0);
    nearness * nearness * nearness
}

impl Vector {
    /// The middle of a pixel. The pixel (3, 7) reaches from (3.0, 7.0) to (4.0, 8.0).
    pub fn from_pixel(pixel: Point) -> Vector {
        Vector::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5)
    }

    /// The pixel that contains this position.
    pub fn pixel(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }

    /// A square that holds every pixel within `radius` of this position.
    pub fn bounding_square(self, radius: f32) -> Rect {
        Rect::new(self.x as i32, self.y as i32, 1, 1).grown(radius as i32 + 1)
    }

    /// The vector of length 1 in the same direction. A zero vector stays zero.
    pub fn normalised(self) -> Vector {
        self * (1.0 / self.length().max(f32::EPSILON))
    }
}
