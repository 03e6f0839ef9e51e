//! Noise: numbers that look random but are the same on every run, since they come from a hash.
//!
//! A random value for each pixel looks like sand. Clouds and rock need values that change smoothly.
//! Perlin noise gives each corner of a grid a random slope, and blends the slopes in between. Fractal
//! noise adds several layers (octaves) of that, each one half as large and half as strong:
//!
//! ```text
//! size 80, strength 1      hills
//! size 40, strength 1/2    bumps on the hills
//! size 20, strength 1/4    stones on the bumps
//! ```

use std::array;
use std::sync::LazyLock;

use super::shapes::s_curve;
use super::vector::Vector;
use crate::race::rules::{Point, Rect};

/// Perlin noise repeats after this many squares of its grid.
const GRID_SIZE: usize = 128;
/// Added to positions on the grid to make them positive, because `as` rounds towards zero.
const GRID_OFFSET: f32 = 1024.0;

/// The random slope at each corner of the grid, row by row. Looking it up is faster than hashing.
static SLOPES: LazyLock<[[Vector; GRID_SIZE]; GRID_SIZE]> = LazyLock::new(|| {
    let mut random = Random::new(0);
    let mut slope = |_| Vector::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0));
    array::from_fn(|_| array::from_fn(&mut slope))
});

/// A repeatable sequence of random numbers.
pub struct Random {
    seed: u32,
    count: i32,
}

impl Random {
    /// Starts a sequence. The same seed always gives the same numbers.
    pub fn new(seed: u32) -> Random {
        Random { seed, count: 0 }
    }

    /// The next number, from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.count += 1;
        low + (high - low) * random_at(self.count, 0, self.seed)
    }

    /// A position inside a rectangle.
    pub fn position_in(&mut self, rect: Rect) -> Vector {
        let x = self.between(rect.left as f32, rect.right as f32);
        let y = self.between(rect.top as f32, rect.bottom as f32);
        Vector::new(x, y)
    }
}

/// A number from 0 to 1 for each square of a grid.
pub fn random_at(column: i32, row: i32, seed: u32) -> f32 {
    hash(column, row, seed) as f32 / u32::MAX as f32
}

/// Smooth noise, mostly between -0.5 and 0.5, whose largest features are about `size` pixels wide.
/// More `octaves` add finer detail. Another `seed` gives another pattern.
pub fn fractal(position: Vector, size: f32, octaves: u32, seed: u32) -> f32 {
    let mut position = position * (1.0 / size);
    let mut strength = 1.0;
    let mut sum = 0.0;
    for _ in 0..octaves {
        sum += strength * perlin(position, seed as usize);
        // This doubles the position's length (1.6² + 1.2² = 2²). It also turns it, so that the
        // layers' grids do not line up.
        position = position * 1.6 + position.perpendicular() * 1.2;
        strength *= 0.5;
    }
    sum
}

/// One layer of noise, on a grid of squares of size 1.
fn perlin(position: Vector, seed: usize) -> f32 {
    let position = position + Vector::new(GRID_OFFSET, GRID_OFFSET);
    let (column, row) = (position.x as u16, position.y as u16);
    let inside = position - Vector::new(column as f32, row as f32);
    // Each seed uses a different part of the grid.
    let (column, row) = (column as usize + 13 * seed, row as usize + 29 * seed);
    let slopes = &*SLOPES;
    let corner = |right: usize, down: usize| {
        let slope = slopes[(row + down) % GRID_SIZE][(column + right) % GRID_SIZE];
        slope.dot(inside - Vector::new(right as f32, down as f32))
    };
    let across = s_curve(inside.x);
    let down = s_curve(inside.y);
    let top = corner(0, 0) * (1.0 - across) + corner(1, 0) * across;
    let bottom = corner(0, 1) * (1.0 - across) + corner(1, 1) * across;
    top * (1.0 - down) + bottom * down
}

/// Scrambles three numbers into one. Multiplying by a large odd number spreads each bit upwards,
/// and shifting spreads it downwards.
fn hash(column: i32, row: i32, seed: u32) -> u32 {
    let mut bits = (column as u32).wrapping_mul(0x9E37_79B1)
        ^ (row as u32).wrapping_mul(0x6C8E_9CF5)
        ^ seed.wrapping_mul(0xB529_7A4D);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x85EB_CA6B);
    (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35)
}

/// The cell of a Voronoi diagram that contains some position. Random points are spread over the
/// plane, and each point's cell is the area nearest to it. The cells look like broken glass.
pub struct VoronoiCell {
    /// A number from 0 to 1 that is the same everywhere in the cell.
    pub value: f32,
    /// Roughly how many pixels the position is from the cell's edge.
    pub edge_distance: f32,
}

/// Finds the cell at a position. Each grid square of `size` pixels holds one of the random points,
/// so we search only the nine squares around the position.
pub fn voronoi(position: Vector, size: f32, seed: u32) -> VoronoiCell {
    let position = position * (1.0 / size);
    let mut value = 0.0;
    let mut nearest = f32::MAX;
    let mut second_nearest = f32::MAX;
    let Point { x, y } = position.pixel();
    for square in Rect::new(x - 1, y - 1, 3, 3).points() {
        let [across, down, cell_value, _] = hash(square.x, square.y, seed).to_be_bytes();
        let corner = Vector::new(square.x as f32, square.y as f32);
        let point = corner + Vector::new(across as f32, down as f32) * (1.0 / 255.0);
        let distance = (point - position).length();
        if distance < nearest {
            second_nearest = nearest;
            nearest = distance;
            value = cell_value as f32 / 255.0;
        } else if distance < second_nearest {
            second_nearest = distance;
        }
    }
    let edge_distance = (second_nearest - nearest) * size / 2.0;
    VoronoiCell {
        value,
        edge_distance,
    }
}
