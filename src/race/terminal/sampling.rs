//! Picks one colour or letter for many pixels. Plain averaging makes a ship a smudge, so this keeps
//! walls sharp, and keeps a ship's colour and white nose unmixed.

use crate::race::picture::{Colour, Placed, Scene};
use crate::race::rules::{Point, Rect};

const WHITE: Colour = [255; 3];
/// The percentage of an area that a ship, or its white nose, must cover to show.
const SHIP_SHOWS_AT: i32 = 35;
const NOSE_SHOWS_AT: i32 = 25;
/// In an area larger than the whole nose, this many of its pixels are enough.
const NOSE_PIXELS: i32 = 16;

/// The colour of the ship in some pixels, with no background mixed in; `None` if there is too little.
pub fn ship_colour(scene: &Scene, pixels: Rect, ships: &[Placed]) -> Option<Colour> {
    ships.iter().find(|ship| ship.rect.overlaps(pixels))?;
    let (mut covered, mut white, mut sum) = (0, 0, [0; 3]);
    for y in pixels.top..pixels.bottom {
        let (row, background) = (scene.frame.row(pixels, y), scene.background.row(pixels, y));
        if row == background {
            continue;
        }
        for (&[red, green, blue], _) in row.iter().zip(background).filter(|(a, b)| a != b) {
            covered += 1;
            white += i32::from(red.min(green).min(blue) > 200);
            sum = [
                sum[0] + i32::from(red),
                sum[1] + i32::from(green),
                sum[2] + i32::from(blue),
            ];
        }
    }
    let area = pixels.width() * pixels.height();
    if white * 100 >= area * NOSE_SHOWS_AT || white >= NOSE_PIXELS {
        return Some(WHITE);
    }
    (covered * 100 >= area * SHIP_SHOWS_AT).then(|| sum.map(|total| (total / covered) as u8))
}

/// The background of part of a cell. Walls snap to whole cells, which leaves the cell's other colour
/// for a ship, and shows no seams in fonts whose blocks do not quite fill a cell.
pub fn ground_colour(scene: &Scene, part: Rect, cell: Rect) -> Colour {
    let Point { x, y } = middle_of(cell);
    if is_outermost(scene, cell) {
        return scene.background[Point::new(scene.focus.left, scene.focus.top)];
    }
    if scene
        .line
        .is_some_and(|line| line.overlaps(Rect::new(part.left, y, part.width(), 1)))
    {
        return WHITE;
    }
    // Two of three neighbours decide, or a one-pixel star could fill a whole cell.
    let [left, middle, right] = [x - 1, x, x + 1].map(|x| scene.background[Point::new(x, y)]);
    if middle == left || middle == right {
        middle
    } else {
        left
    }
}

/// Whether a cell is on the picture's edge. The force field, thinner than a cell, is shown there.
fn is_outermost(scene: &Scene, cell: Rect) -> bool {
    !scene.focus.grown(-1).contains(cell)
}

/// The ASCII for a cell: `@` for a nose, the player's number for a ship, `:` for a wall.
pub fn letter(scene: &Scene, cell: Rect, ships: &[Placed]) -> char {
    let distance = |ship: &Placed| ship.centre.distance_squared(middle_of(cell));
    let nearest = ships
        .iter()
        .zip('1'..)
        .min_by_key(|(ship, _)| distance(ship));

    match (ship_colour(scene, cell, ships), nearest) {
        (Some(WHITE), _) => '@',
        (Some(_), Some((_, number))) => number,
        _ if is_outermost(scene, cell) => '#',
        _ => match ground_colour(scene, cell, cell) {
            WHITE => '|',
            colour if colour.iter().all(|&channel| channel < 64) => ' ',
            _ => ':',
        },
    }
}

/// The pixel in the middle of some.
fn middle_of(pixels: Rect) -> Point {
    Point::new(
        (pixels.left + pixels.right) / 2,
        (pixels.top + pixels.bottom) / 2,
    )
}
