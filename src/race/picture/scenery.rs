//! Paints the arenas. Scenery is flat colour, which stays crisp in a terminal's big cells, and is
//! dark wherever ships can fly.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::framebuffer::{Colour, Framebuffer};
use crate::race::rules::{Arena, Point, Rect, SPACE, START_LINE};

const FORCE_FIELD: Colour = [70, 70, 135];
const BLACK: Colour = [0, 0, 0];
const ASTEROID: Colour = [210, 105, 30];
const WHITE: Colour = [255, 255, 255];

/// An arena with no ships. The classic one has exactly the assignment's shapes and colours.
pub fn paint(arena: &Arena) -> Framebuffer {
    let mut picture = Framebuffer::new(FORCE_FIELD);
    picture.fill(SPACE, BLACK);
    match arena.name {
        "glacier" => glacier(&mut picture, arena),
        "station" => station(&mut picture, arena),
        _ => arena
            .walls
            .iter()
            .for_each(|&wall| picture.fill(wall, ASTEROID)),
    }
    picture.fill(START_LINE, WHITE);
    picture
}

/// Ice with frozen lakes, under a dim moon.
fn glacier(picture: &mut Framebuffer, arena: &Arena) {
    stars(picture);
    disc(picture, Point::new(720, 165), 50, [38, 38, 38]);
    disc(picture, Point::new(742, 155), 42, BLACK);
    for (margin, colour) in [(0, [215, 255, 255]), (-12, [135, 175, 215])] {
        arena
            .walls
            .iter()
            .for_each(|wall| picture.fill(wall.grown(margin), colour));
    }
    for (x, y, radius) in [
        (215, 275, 36),
        (300, 425, 44),
        (520, 420, 30),
        (632, 278, 32),
        (615, 425, 42),
    ] {
        disc(picture, Point::new(x, y), radius, [95, 135, 175]);
    }
}

/// A space station with solar panels and warning stripes, over a dark planet.
fn station(picture: &mut Framebuffer, arena: &Arena) {
    stars(picture);
    disc(picture, Point::new(640, 245), 125, [28, 28, 48]);
    for (margin, colour) in [(0, [215, 175, 0]), (-12, [108, 108, 108])] {
        arena
            .walls
            .iter()
            .for_each(|wall| picture.fill(wall.grown(margin), colour));
    }
    for panel in Rect::new(0, 0, 4, 2).points() {
        picture.fill(
            Rect::new(266 + panel.x * 85, 280 + panel.y * 103, 62, 78),
            [0, 95, 175],
        );
    }
}

/// Scatters the same stars every time.
fn stars(picture: &mut Framebuffer) {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..250 {
        let x = random.random_range(SPACE.left..SPACE.right);
        let y = random.random_range(SPACE.top..SPACE.bottom);
        picture[Point::new(x, y)] = [random.random_range(90..220); 3];
    }
}

/// Paints a filled circle.
fn disc(picture: &mut Framebuffer, centre: Point, radius: i32, colour: Colour) {
    let square = Rect::new(centre.x, centre.y, 1, 1).grown(radius);
    for point in square
        .points()
        .filter(|point| point.distance_squared(centre) <= radius.pow(2))
    {
        picture[point] = colour;
    }
}
