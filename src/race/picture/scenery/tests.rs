//! Tests that the scenery tells a player the truth: where the walls are, and which way to fly.

use super::markings::{Arrow, arrows, start_band};
use super::*;
use crate::race::picture::maths::vector::Vector;
use crate::race::rules::{CLASSIC, Point, Rect};

/// How many pixels a painted edge may be from the real one.
const TOLERANCE: i32 = 3;
/// No channel of the nebula is brighter than this.
const DARK: u8 = 100;

/// Every arena but the classic one.
fn painted_arenas() -> impl Iterator<Item = &'static Arena> {
    ARENAS.iter().filter(|arena| arena.name != "classic")
}

/// The brightest of a colour's three channels.
fn brightness([red, green, blue]: Colour) -> u8 {
    red.max(green).max(blue)
}

/// The pixels within `radius` of a pixel.
fn disc(centre: Point, radius: i32) -> impl Iterator<Item = Point> {
    let square = Rect::new(centre.x, centre.y, 1, 1).grown(radius);
    square
        .points()
        .filter(move |pixel| pixel.distance_squared(centre) <= radius * radius)
}

#[test]
fn the_classic_arena_is_exactly_the_assignments_inside_the_force_field() {
    let arena = &ARENAS[CLASSIC];
    for picture in [paint(arena), paint_flat(arena)] {
        for pixel in SPACE.points() {
            let expected = match (pixel.x, pixel.y) {
                (425, 500..) => [255, 255, 255],
                (150..700, 200..500) => [210, 105, 30],
                _ => [0, 0, 0],
            };
            assert_eq!(picture[pixel], expected, "at {pixel:?}");
        }
        assert_eq!(picture[Point::new(425, 600)], WHITE);
    }
}

#[test]
fn walls_are_painted_within_three_pixels_of_where_ships_hit_them() {
    for arena in painted_arenas() {
        let picture = paint(arena);
        let without_walls = paint_track(arena);
        for pixel in Framebuffer::ALL.points() {
            let looks_solid = picture[pixel] != without_walls[pixel];
            if looks_solid != arena.is_wall(pixel) {
                let is_near_edge =
                    disc(pixel, TOLERANCE).any(|near| arena.is_wall(near) == looks_solid);
                assert!(is_near_edge, "{} at {pixel:?}", arena.name);
            }
        }
    }
}

#[test]
fn lanes_are_dark_apart_from_stars_arrows_and_the_start_line() {
    for arena in painted_arenas() {
        let picture = paint_track(arena);
        let mut markings = vec![start_band(arena).grown(8)];
        markings.extend(
            arrows(arena)
                .iter()
                .map(|arrow| arrow.centre.bounding_square(24.0)),
        );
        let bright: Vec<Point> = (SPACE.grown(-16).points())
            .filter(|&pixel| brightness(picture[pixel]) > DARK)
            .filter(|&pixel| !markings.iter().any(|marking| marking.contains_point(pixel)))
            .collect();
        assert!(bright.len() < 1000, "{}: {}", arena.name, bright.len());
        for pixel in bright {
            let is_star = disc(pixel, 4).any(|near| brightness(picture[near]) <= DARK);
            assert!(is_star, "{} at {pixel:?}", arena.name);
        }
    }
}

#[test]
fn the_background_is_dark_where_text_is_drawn() {
    for arena in &ARENAS {
        let picture = paint(arena);
        for area in [Rect::new(0, 0, 850, 90), Rect::new(0, 605, 850, 45)] {
            for pixel in area.points() {
                assert!(
                    brightness(picture[pixel]) <= DARK,
                    "{} at {pixel:?}",
                    arena.name
                );
            }
        }
    }
}

#[test]
fn arrows_point_along_the_route() {
    for arena in painted_arenas() {
        let route = arena.route();
        let mut picture = Framebuffer::new(BLACK);
        markings::paint_arrows(&mut picture, arena);
        assert!(arrows(arena).len() >= 6, "{}", arena.name);
        for Arrow { centre, .. } in arrows(arena) {
            let nearest = (0..route.len())
                .min_by_key(|&index| route[index].distance_squared(centre.pixel()))
                .unwrap();
            let next = route[(nearest + 1) % route.len()];
            let forwards =
                (Vector::from_pixel(next) - Vector::from_pixel(route[nearest])).normalised();
            // How far forwards the paint reaches, on a line that is `side` pixels beside the route.
            let reach = |side: f32| {
                (-25..25).rfind(|&step| {
                    let position =
                        centre + forwards * step as f32 + forwards.perpendicular() * side;
                    brightness(picture[position.pixel()]) > 40
                })
            };
            // The tip of a chevron is ahead of both of its ends.
            for side in [-9.0, 9.0] {
                assert!(
                    reach(0.0).unwrap() > reach(side).unwrap() + 4,
                    "{}",
                    arena.name
                );
            }
        }
    }
}

#[test]
fn flat_arenas_have_black_lanes_and_bright_walls_in_xterms_colours() {
    const XTERM_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    for arena in painted_arenas() {
        let picture = paint_flat(arena);
        for pixel in Framebuffer::ALL.points() {
            let colour = picture[pixel];
            assert!(
                colour.iter().all(|level| XTERM_LEVELS.contains(level)),
                "{colour:?}"
            );
            if arena.start_line.contains_point(pixel) {
                assert_eq!(colour, WHITE);
            } else if SPACE.contains_point(pixel) {
                assert_eq!(
                    colour != BLACK,
                    arena.is_wall(pixel),
                    "{} at {pixel:?}",
                    arena.name
                );
            } else {
                assert_eq!(colour, [0, 135, 175]);
            }
        }
    }
}

#[test]
#[ignore = "paints every arena twice; run with `cargo test -- --ignored`"]
fn painting_again_gives_the_same_picture() {
    for arena in &ARENAS {
        assert!(paint(arena) == paint_arena(arena), "{}", arena.name);
    }
    assert!(paint_title() == title::paint());
    assert!(paint_space() == space::paint(&space::VIOLET));
}
