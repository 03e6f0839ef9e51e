//! Positions and directions with fractions. The rules must use integers, but the picture never
//! affects them, so it can use floating-point numbers.

use std::ops::{Add, Mul, Sub};

use crate::race::rules::Rect;

/// A position or a direction, in pixels. As on a screen, `y` grows downwards.
#[derive(Clone, Copy)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
}

impl Vector {
    pub const ZERO: Vector = Vector::new(0.0, 0.0);

    /// Makes a vector.
    pub const fn new(x: f32, y: f32) -> Vector {
        Vector { x, y }
    }

    /// The middle of a rectangle.
    pub fn centre_of(rect: Rect) -> Vector {
        Vector::new(
            (rect.left + rect.right) as f32,
            (rect.top + rect.bottom) as f32,
        ) * 0.5
    }

    /// The vector of length 1 that is `angle` radians clockwise from pointing right.
    pub fn from_angle(angle: f32) -> Vector {
        Vector::new(angle.cos(), angle.sin())
    }

    /// The dot product. If `other` has length 1, this is how far `self` goes in that direction.
    pub fn dot(self, other: Vector) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The length.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The vector turned clockwise by a right angle.
    pub fn perpendicular(self) -> Vector {
        Vector::new(-self.y, self.x)
    }
}

impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        Vector::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Vector;

    fn sub(self, other: Vector) -> Vector {
        Vector::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vector {
    type Output = Vector;

    fn mul(self, factor: f32) -> Vector {
        Vector::new(self.x * factor, self.y * factor)
    }
}
