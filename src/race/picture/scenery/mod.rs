//! Paints the arenas. The classic one is the assignment's: see `paint_classic`. The other files in
//! this folder are extras. They compute their pictures from formulas, and load no image files.
//!
//! | Picture | Files |
//! |---|---|
//! | What every arena has | `space.rs`, `force_field.rs`, `markings.rs` |
//! | The asteroid | `asteroid.rs`, `craters.rs` |
//! | The glacier | `glacier.rs`, `crystals.rs`, `lakes.rs` |
//! | The station | `station.rs`, `station_parts.rs`, `station_machines.rs` |
//! | The title screen's background | `title.rs` |
//! | The arenas for displays made of characters | `flat.rs` |
//!
//! They paint with `brush.rs`, `height_map.rs` and `../maths/`. A number with no name in a formula
//! only sets how something looks. To see what it does, change it and run
//! `race frame test.png --arena glacier`.

mod asteroid;
mod brush;
mod craters;
mod crystals;
mod flat;
mod force_field;
mod glacier;
mod height_map;
mod lakes;
mod markings;
mod space;
mod station;
mod station_machines;
mod station_parts;
#[cfg(test)]
mod tests;
mod title;

use std::sync::OnceLock;

use super::framebuffer::{BLACK, Colour, Framebuffer, WHITE};
use crate::race::rules::{ARENAS, Arena, SPACE, find_arena};

const CLASSIC_WALL: Colour = [210, 105, 30];

/// Paints the assignment's arena: black space, a brown asteroid and a white start line.
/// An arena that you add is painted like this too.
fn paint_classic(picture: &mut Framebuffer, arena: &Arena) {
    picture.fill(SPACE, BLACK);
    for &wall in arena.walls {
        picture.fill(wall, CLASSIC_WALL);
    }
    picture.fill(arena.start_line, WHITE);
}

/// An arena with no ships. Each arena is painted only once, and later calls get a copy.
pub fn paint(arena: &Arena) -> Framebuffer {
    static PICTURES: [OnceLock<Framebuffer>; ARENAS.len()] = [const { OnceLock::new() }; _];
    match find_arena(arena.name) {
        Some(index) => PICTURES[index].get_or_init(|| paint_arena(arena)).clone(),
        None => paint_arena(arena),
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
    static PICTURE: OnceLock<Framebuffer> = OnceLock::new();
    PICTURE.get_or_init(|| space::paint(&space::VIOLET)).clone()
}

/// The background of the title screen.
pub fn paint_title() -> Framebuffer {
    static PICTURE: OnceLock<Framebuffer> = OnceLock::new();
    PICTURE.get_or_init(title::paint).clone()
}

/// Paints an arena from back to front: first the track, and then the walls over it.
fn paint_arena(arena: &Arena) -> Framebuffer {
    let mut picture = paint_track(arena);
    match arena.name {
        "asteroid" => asteroid::paint(&mut picture, arena),
        "glacier" => glacier::paint(&mut picture, arena),
        "station" => station::paint(&mut picture, arena),
        _ => paint_classic(&mut picture, arena),
    }
    picture
}

/// Everything but the walls: stars, a nebula, the arrows, the start line and the force field.
fn paint_track(arena: &Arena) -> Framebuffer {
    let nebula = match arena.name {
        "glacier" => &space::TEAL,
        "station" => &space::CRIMSON,
        _ => &space::VIOLET,
    };
    let mut picture = space::paint_behind_track(nebula);
    markings::paint_arrows(&mut picture, arena);
    markings::paint_start_line(&mut picture, arena);
    force_field::paint(&mut picture);
    picture
}
