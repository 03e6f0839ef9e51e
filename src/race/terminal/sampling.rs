//! Picks one colour or character to stand for a rectangle of pixels.
//!
//! A plain average would mix a small ship with the black around it. So a ship's pixels are averaged
//! on their own, its white nose stays white, and the background is taken from a single pixel.

use crate::race::picture::{Colour, DrawnShip, Scene, WHITE};
use crate::race::rules::{Point, Rect};

/// How much of a rectangle a ship must cover to be shown there.
const MIN_SHIP_PERCENT: i32 = 35;
/// The same for its white nose.
const MIN_NOSE_PERCENT: i32 = 25;
/// A rectangle can be much larger than the whole nose, so this many white pixels are also enough.
const MIN_NOSE_PIXELS: i32 = 16;
/// A colour counts as white if every channel is above this.
const WHITE_THRESHOLD: u8 = 200;
/// In ASCII, a colour counts as empty space if every channel is below this.
const DARK_THRESHOLD: u8 = 64;

/// The colour of the ship in a rectangle, or `None` if too little of it is ship.
pub fn ship_colour(scene: &Scene, pixels: Rect, ships: &[DrawnShip]) -> Option<Colour> {
    if !ships.iter().any(|ship| ship.rect.overlaps(pixels)) {
        return None;
    }
    let mut ship_pixels = 0;
    let mut white_pixels = 0;
    let mut totals = [0; 3];
    for y in pixels.top..pixels.bottom {
        let row = scene.framebuffer.row(pixels, y);
        let background_row = scene.background.row(pixels, y);
        // Most rows have no ship in them, and comparing whole rows is fast.
        if row == background_row {
            continue;
        }
        for (pixel, background) in row.iter().zip(background_row) {
            if pixel == background {
                continue;
            }
            let [red, green, blue] = *pixel;
            ship_pixels += 1;
            if red.min(green).min(blue) > WHITE_THRESHOLD {
                white_pixels += 1;
            }
            totals[0] += i32::from(red);
            totals[1] += i32::from(green);
            totals[2] += i32::from(blue);
        }
    }
    let area = pixels.width() * pixels.height();
    if white_pixels * 100 >= area * MIN_NOSE_PERCENT || white_pixels >= MIN_NOSE_PIXELS {
        Some(WHITE)
    } else if ship_pixels * 100 >= area * MIN_SHIP_PERCENT {
        Some(totals.map(|total| (total / ship_pixels) as u8))
    } else {
        None
    }
}

/// The background colour for `part` of a `cell`. Both are given in pixels.
///
/// Except at the start line, all parts of a cell get the same colour. That leaves the cell's second
/// colour free for a ship, and avoids gaps in fonts whose blocks do not quite fill a cell.
pub fn background_colour(scene: &Scene, part: Rect, cell: Rect) -> Colour {
    let Point { x, y } = middle_of(cell);
    if is_on_edge(scene, cell) {
        return scene.background[Point::new(scene.focus.left, scene.focus.top)];
    }
    let middle_row = Rect::new(part.left, y, part.width(), 1);
    if scene
        .start_line
        .is_some_and(|line| line.overlaps(middle_row))
    {
        return WHITE;
    }
    // Use the middle pixel only if a neighbour matches it. Otherwise one star could fill a whole cell.
    let [left, middle, right] = [x - 1, x, x + 1].map(|x| scene.background[Point::new(x, y)]);
    if middle == left || middle == right {
        middle
    } else {
        left
    }
}

/// The ASCII character for a cell: `@` for a nose, the player's number for a ship, `#` for the force
/// field, `|` for the start line and `:` for a wall.
pub fn ascii_character(scene: &Scene, cell: Rect, ships: &[DrawnShip]) -> char {
    match ship_colour(scene, cell, ships) {
        Some(WHITE) => return '@',
        Some(_) => return nearest_ship_digit(ships, middle_of(cell)),
        None => {}
    }
    if is_on_edge(scene, cell) {
        return '#';
    }
    let colour = background_colour(scene, cell, cell);
    if colour == WHITE {
        '|'
    } else if colour.iter().all(|&channel| channel < DARK_THRESHOLD) {
        ' '
    } else {
        ':'
    }
}

/// `1` or `2`, for the ship that is nearest to a pixel.
fn nearest_ship_digit(ships: &[DrawnShip], pixel: Point) -> char {
    let distance = |ship: &DrawnShip| ship.centre.distance_squared(pixel);
    match ships {
        [first, second] if distance(second) < distance(first) => '2',
        _ => '1',
    }
}

/// Whether a cell is on the picture's edge. Those cells show the force field, which is thinner than a cell.
fn is_on_edge(scene: &Scene, cell: Rect) -> bool {
    !scene.focus.grown(-1).contains(cell)
}

/// The pixel in the middle of a rectangle.
fn middle_of(pixels: Rect) -> Point {
    Point::new(
        (pixels.left + pixels.right) / 2,
        (pixels.top + pixels.bottom) / 2,
    )
}
