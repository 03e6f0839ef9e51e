//! Paints the arenas. The scenery uses flat colours, which stay sharp in a terminal's large cells.
//! It is dark wherever ships can fly, so that they are easy to see.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::framebuffer::{BLACK, Colour, Framebuffer, WHITE};
use crate::race::rules::{Arena, Point, Rect, SPACE};

const FORCE_FIELD: Colour = [70, 70, 135];
const ASTEROID: Colour = [210, 105, 30];
/// The width in pixels of the bright edge of a wall.
const WALL_BORDER: i32 = 12;

/// An arena with no ships. The classic one has exactly the assignment's shapes and colours.
pub fn paint(arena: &Arena) -> Framebuffer {
    let mut picture = Framebuffer::new(FORCE_FIELD);
    picture.fill(SPACE, BLACK);
    match arena.name {
        "glacier" => paint_glacier(&mut picture, arena),
        "station" => paint_station(&mut picture, arena),
        "asteroid" => paint_asteroid(&mut picture, arena),
        _ => paint_walls(&mut picture, arena, 0, ASTEROID),
    }
    picture.fill(arena.start_line, WHITE);
    picture
}

/// A round rock among stars.
fn paint_asteroid(picture: &mut Framebuffer, arena: &Arena) {
    paint_stars(picture);
    for pixel in arena.walls[0].points() {
        if arena.is_wall(pixel) {
            picture[pixel] = ASTEROID;
        }
    }
}

/// Ice with frozen lakes, under a dim moon.
fn paint_glacier(picture: &mut Framebuffer, arena: &Arena) {
    paint_stars(picture);
    paint_disc(picture, Point::new(720, 165), 50, [38, 38, 38]);
    paint_disc(picture, Point::new(742, 155), 42, BLACK);
    paint_walls(picture, arena, 0, [215, 255, 255]);
    paint_walls(picture, arena, WALL_BORDER, [135, 175, 215]);
    for (x, y, radius) in [
        (215, 275, 36),
        (300, 425, 44),
        (520, 420, 30),
        (632, 278, 32),
        (615, 425, 42),
    ] {
        paint_disc(picture, Point::new(x, y), radius, [95, 135, 175]);
    }
}

/// A space station with solar panels and warning stripes, over a dark planet.
fn paint_station(picture: &mut Framebuffer, arena: &Arena) {
    paint_stars(picture);
    paint_disc(picture, Point::new(640, 245), 125, [28, 28, 48]);
    paint_walls(picture, arena, 0, [215, 175, 0]);
    paint_walls(picture, arena, WALL_BORDER, [108, 108, 108]);
    for panel in Rect::new(0, 0, 4, 2).points() {
        picture.fill(
            Rect::new(266 + panel.x * 85, 280 + panel.y * 103, 62, 78),
            [0, 95, 175],
        );
    }
}

/// Paints every wall, except for a border of `inset` pixels inside its edge.
fn paint_walls(picture: &mut Framebuffer, arena: &Arena, inset: i32, colour: Colour) {
    for wall in arena.walls {
        picture.fill(wall.grown(-inset), colour);
    }
}

/// Paints stars at random places. The seed is fixed, so they are the same every time.
fn paint_stars(picture: &mut Framebuffer) {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..250 {
        let x = random.random_range(SPACE.left..SPACE.right);
        let y = random.random_range(SPACE.top..SPACE.bottom);
        picture[Point::new(x, y)] = [random.random_range(90..220); 3];
    }
}

/// Paints a filled circle.
fn paint_disc(picture: &mut Framebuffer, centre: Point, radius: i32, colour: Colour) {
    let square = Rect::new(centre.x, centre.y, 1, 1).grown(radius);
    for point in square.points() {
        if point.distance_squared(centre) <= radius.pow(2) {
            picture[point] = colour;
        }
    }
}
