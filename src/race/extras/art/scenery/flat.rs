//! The arenas in flat colours, for terminals that show only one colour in each cell. The extra
//! arenas use colours from xterm's palette of 256, so that such a terminal shows them exactly.

use crate::race::picture::{BLACK, Colour, Framebuffer, WHITE};
use crate::race::rules::{Arena, Point, Rect, SPACE};

pub const CLASSIC_FORCE_FIELD: Colour = [70, 70, 135];
const FORCE_FIELD: Colour = [0, 135, 175];
const ROCK: Colour = [215, 135, 0];
const CRATER: Colour = [175, 95, 0];
const SNOW: Colour = [215, 255, 255];
const ICE: Colour = [135, 175, 215];
const LAKE: Colour = [95, 135, 175];
const HAZARD: Colour = [215, 175, 0];
const HULL: Colour = [135, 135, 135];
const SOLAR_PANEL: Colour = [0, 95, 175];
/// The width in pixels of the bright edge of a wall.
const WALL_BORDER: i32 = 12;

/// Paints the force field, black lanes, the walls and the start line.
pub fn paint_arena(
    picture: &mut Framebuffer,
    arena: &Arena,
    paint_walls: fn(&mut Framebuffer, &Arena),
) {
    picture.fill(Framebuffer::ALL, FORCE_FIELD);
    picture.fill(SPACE, BLACK);
    paint_walls(picture, arena);
    picture.fill(arena.start_line, WHITE);
}

/// A round rock with three craters.
pub fn paint_asteroid(picture: &mut Framebuffer, arena: &Arena) {
    for pixel in arena.walls[0].points() {
        if arena.is_wall(pixel) {
            picture[pixel] = ROCK;
        }
    }
    fill_circle(picture, Point::new(300, 365), 46, CRATER);
    fill_circle(picture, Point::new(410, 305), 26, CRATER);
    fill_circle(picture, Point::new(545, 345), 38, CRATER);
}

/// Ice with frozen lakes.
pub fn paint_glacier(picture: &mut Framebuffer, arena: &Arena) {
    fill_walls(picture, arena, 0, SNOW);
    fill_walls(picture, arena, WALL_BORDER, ICE);
    fill_circle(picture, Point::new(215, 275), 36, LAKE);
    fill_circle(picture, Point::new(300, 425), 44, LAKE);
    fill_circle(picture, Point::new(520, 420), 30, LAKE);
    fill_circle(picture, Point::new(632, 278), 32, LAKE);
    fill_circle(picture, Point::new(615, 425), 42, LAKE);
}

/// A space station with solar panels and a yellow edge.
pub fn paint_station(picture: &mut Framebuffer, arena: &Arena) {
    fill_walls(picture, arena, 0, HAZARD);
    fill_walls(picture, arena, WALL_BORDER, HULL);
    for top in [280, 383] {
        for left in [266, 351, 436, 521] {
            picture.fill(Rect::new(left, top, 62, 78), SOLAR_PANEL);
        }
    }
}

/// Fills every wall, except for a border of `inset` pixels inside its edge.
fn fill_walls(picture: &mut Framebuffer, arena: &Arena, inset: i32, colour: Colour) {
    for wall in arena.walls {
        picture.fill(wall.grown(-inset), colour);
    }
}

/// Paints a filled circle.
fn fill_circle(picture: &mut Framebuffer, centre: Point, radius: i32, colour: Colour) {
    let square = Rect::new(centre.x, centre.y, 1, 1).grown(radius);
    for point in square.points() {
        if point.distance_squared(centre) <= radius.pow(2) {
            picture[point] = colour;
        }
    }
}
