//! A ship's sixteen images. Three ships are built into the program.

use std::sync::Arc;

use image::RgbaImage;

use super::framebuffer::Colour;
use super::sprite_maker::is_opaque;
use crate::race::rules::{CollisionMask, Heading, SPRITE_SIZE};

pub const SHIP_NAMES: [&str; 3] = ["dart", "comet", "wasp"];
/// By seat, the ships of players who have not chosen one, as indexes into `SHIP_NAMES`.
pub const DEFAULT_SHIPS: [usize; 2] = [0, 1];

pub const SIDE: u32 = SPRITE_SIZE as u32;

/// Includes the sixteen files of a folder of `res/ships/` in the program, when it is compiled.
macro_rules! files {
    ($ship:literal) => {
        files!($ship: "00" "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12" "13" "14" "15")
    };
    ($ship:literal: $($number:literal)*) => {
        [$(include_bytes!(concat!("../../../res/ships/", $ship, "/", $number, ".png"))),*]
    };
}
const FILES: [[&[u8]; Heading::COUNT]; 3] = [files!("dart"), files!("comet"), files!("wasp")];

/// The index in `SHIP_NAMES` of the ship with this name.
pub fn find_ship(name: &str) -> Option<usize> {
    SHIP_NAMES.iter().position(|&known| known == name)
}

/// If both players chose the same ship, gives player 2 the next one, so that they look different.
pub fn make_distinct([first, second]: [usize; 2]) -> [usize; 2] {
    if first == second {
        [first, (first + 1) % SHIP_NAMES.len()]
    } else {
        [first, second]
    }
}

/// The ships that players can choose from, and which ones they have chosen.
#[derive(Clone)]
pub struct ShipSelection {
    pub available: Vec<ShipImages>,
    /// By seat, an index into `available`.
    pub chosen: [usize; 2],
}

impl ShipSelection {
    /// A copy of each seat's ship.
    pub fn chosen_images(&self) -> [ShipImages; 2] {
        self.chosen.map(|index| self.available[index].clone())
    }

    /// By seat, the names of the chosen ships.
    pub fn names(&self) -> [&str; 2] {
        self.chosen.map(|index| self.available[index].name.as_str())
    }
}

/// A ship, ready to draw on any heading.
#[derive(Clone)]
pub struct ShipImages {
    pub name: String,
    /// Its index in `SHIP_NAMES`, or `None` for a user's ship.
    pub built_in_index: Option<usize>,
    /// Its average colour, made bright enough for text.
    pub colour: Colour,
    /// By heading.
    pub images: Vec<Arc<RgbaImage>>,
}

impl ShipImages {
    /// A built-in ship, by its index in `SHIP_NAMES`.
    pub fn built_in(index: usize) -> ShipImages {
        ShipImages {
            built_in_index: Some(index),
            ..ShipImages::new(SHIP_NAMES[index], FILES[index].map(decode_built_in).into())
        }
    }

    /// The image for a heading. Nothing is rotated while the game runs.
    pub fn image(&self, heading: Heading) -> &Arc<RgbaImage> {
        &self.images[heading.index()]
    }

    /// The ship's shape, for collisions.
    pub fn collision_mask(&self) -> CollisionMask {
        CollisionMask::new(|image, at| {
            is_opaque(self.images[image].get_pixel(at.x as u32, at.y as u32))
        })
    }

    /// Makes a ship from its name and its sixteen images.
    pub fn new(name: &str, images: Vec<RgbaImage>) -> ShipImages {
        ShipImages {
            name: name.to_string(),
            built_in_index: None,
            colour: bright_average_colour(&images[0]),
            images: images.into_iter().map(Arc::new).collect(),
        }
    }
}

/// Decodes one of the files that are included in the program.
pub fn decode_built_in(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png)
        .expect("our own images are valid")
        .into_rgba8()
}

/// The average colour of the opaque pixels, scaled so that its brightest channel is 255.
fn bright_average_colour(image: &RgbaImage) -> Colour {
    let mut totals = [0_u64; 3];
    for pixel in image.pixels().filter(|pixel| is_opaque(pixel)) {
        // A strong colour counts for more, so that a white nose and grey engines do not make it pale.
        let [red, green, blue, _] = pixel.0.map(u64::from);
        let weight = 1 + (red.max(green).max(blue) - red.min(green).min(blue)).pow(2);
        for channel in 0..3 {
            // Adding 1 gives a black ship white text, which can be read.
            totals[channel] += (u64::from(pixel[channel]) + 1) * weight;
        }
    }
    let brightest = totals.into_iter().fold(1, u64::max);
    totals.map(|total| (total * 255 / brightest) as u8)
}
