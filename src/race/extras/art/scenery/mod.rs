//! The backgrounds. They are PNG files in `res/backgrounds`, which `examples/paint_arenas` paints.

mod flat;
#[cfg(test)]
mod tests;

use crate::race::picture::{Framebuffer, Scene, paint_classic};
use crate::race::rules::{Arena, SPACE};

const ASTEROID: &[u8] = include_bytes!("../../../../../res/backgrounds/asteroid.png");
const GLACIER: &[u8] = include_bytes!("../../../../../res/backgrounds/glacier.png");
const STATION: &[u8] = include_bytes!("../../../../../res/backgrounds/station.png");
const FORCE_FIELD: &[u8] = include_bytes!("../../../../../res/backgrounds/force-field.png");
const STARS: &[u8] = include_bytes!("../../../../../res/backgrounds/space.png");
const TITLE: &[u8] = include_bytes!("../../../../../res/backgrounds/title.png");

/// How many pixels of the force field are in an arena's `focus`.
const FOCUS_MARGIN: i32 = 10;

/// An arena, ready for its ships.
pub fn scene(arena: &Arena) -> Scene {
    Scene {
        flat_background: paint_flat(arena),
        start_line: Some(arena.start_line),
        ..Scene::new(paint(arena), SPACE.grown(FOCUS_MARGIN))
    }
}

/// An arena with no ships.
pub fn paint(arena: &Arena) -> Framebuffer {
    match arena.name {
        "asteroid" => Framebuffer::from_png(ASTEROID),
        "glacier" => Framebuffer::from_png(GLACIER),
        "station" => Framebuffer::from_png(STATION),
        _ => {
            let mut picture = Framebuffer::from_png(FORCE_FIELD);
            paint_classic(&mut picture, arena);
            picture
        }
    }
}

/// An arena in flat colours, which stay sharp in a terminal's large cells.
pub fn paint_flat(arena: &Arena) -> Framebuffer {
    let mut picture = Framebuffer::new(flat::CLASSIC_FORCE_FIELD);
    match arena.name {
        "asteroid" => flat::paint_arena(&mut picture, arena, flat::paint_asteroid),
        "glacier" => flat::paint_arena(&mut picture, arena, flat::paint_glacier),
        "station" => flat::paint_arena(&mut picture, arena, flat::paint_station),
        _ => paint_classic(&mut picture, arena),
    }
    picture
}

/// Only stars and a nebula.
pub fn paint_space() -> Framebuffer {
    Framebuffer::from_png(STARS)
}

/// The background of the title screen.
pub fn paint_title() -> Framebuffer {
    Framebuffer::from_png(TITLE)
}
