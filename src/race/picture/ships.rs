//! A ship's sixteen images. Three ships are built into the program, and users can load their own.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use image::{ImageFormat, ImageReader, RgbaImage, imageops};

use super::framebuffer::Colour;
use super::large_image;
use super::sprite_files::{self, SpriteFormat};
use super::sprite_maker::{self, is_opaque};
use crate::race::rules::{CollisionMask, Heading, SPRITE_SIZE};

pub const SHIP_NAMES: [&str; 3] = ["dart", "comet", "wasp"];
/// By seat, the ships of players who have not chosen one, as indexes into `SHIP_NAMES`.
pub const DEFAULT_SHIPS: [usize; 2] = [0, 1];

const SIDE: u32 = SPRITE_SIZE as u32;
/// A sprite sheet is one tall image that holds all sixteen, one below another.
const SHEET_HEIGHT: u32 = SIDE * Heading::COUNT as u32;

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
const ORIGINAL_FILES: [&[u8]; 3] = [
    include_bytes!("../../../res/ships/dart/original.png"),
    include_bytes!("../../../res/ships/comet/original.png"),
    include_bytes!("../../../res/ships/wasp/original.png"),
];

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
}

/// A ship, ready to draw on any heading.
#[derive(Clone)]
pub struct ShipImages {
    pub name: String,
    /// Its index in `SHIP_NAMES`, or `None` for a user's ship.
    built_in_index: Option<usize>,
    /// Its average colour, made bright enough for text.
    pub colour: Colour,
    /// By heading.
    images: Vec<Arc<RgbaImage>>,
}

impl ShipImages {
    /// A built-in ship, by its index in `SHIP_NAMES`.
    pub fn built_in(index: usize) -> ShipImages {
        ShipImages {
            built_in_index: Some(index),
            ..ShipImages::new(SHIP_NAMES[index], FILES[index].map(decode_built_in).into())
        }
    }

    /// Reads `00.png` to `15.png`, or the same in JPEG, from a folder.
    pub fn load(folder: &Path) -> Result<ShipImages, String> {
        let mut images = Vec::new();
        for number in 0..Heading::COUNT {
            let paths =
                [SpriteFormat::Png, SpriteFormat::Jpeg].map(|format| format.path(folder, number));
            let Some(path) = paths.iter().find(|path| path.exists()) else {
                return Err(format!(
                    "there is no {}. A ship is one of {}, or a folder made by `race sprites`.",
                    paths[0].display(),
                    SHIP_NAMES.join(", ")
                ));
            };
            images.push(sprite_files::read_sprite(path)?);
        }
        Ok(ShipImages::new("custom", images))
    }

    /// The sixteen images as one PNG file.
    pub fn to_sprite_sheet(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        for image in &self.images {
            pixels.extend_from_slice(image.as_raw());
        }
        let sheet = RgbaImage::from_raw(SIDE, SHEET_HEIGHT, pixels).expect("the sizes are fixed");
        sprite_files::encode(sheet, SpriteFormat::Png)
    }

    /// The reverse of `to_sprite_sheet`. Returns `None` if this is not a PNG of the right size.
    pub fn from_sprite_sheet(png: &[u8]) -> Option<ShipImages> {
        let reader = || ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
        // Check the size first, so that a huge image is never decoded.
        if reader().into_dimensions().ok()? != (SIDE, SHEET_HEIGHT) {
            return None;
        }
        let sheet = reader().decode().ok()?.into_rgba8();
        let mut images = Vec::new();
        for top in (0..SHEET_HEIGHT).step_by(SIDE as usize) {
            images.push(imageops::crop_imm(&sheet, 0, top, SIDE, SIDE).to_image());
        }
        Some(ShipImages::new("custom", images))
    }

    /// The image for a heading. Nothing is rotated while the game runs.
    pub fn image(&self, heading: Heading) -> &Arc<RgbaImage> {
        &self.images[heading.index()]
    }

    /// The image for a heading, enlarged to `side` by `side` pixels.
    pub fn large_image(&self, heading: Heading, side: u32) -> RgbaImage {
        let Some(index) = self.built_in_index else {
            // We have only the sprites of a user's ship, and they are already turned.
            return large_image::draw(self.image(heading), f64::from(SIDE), 0.0, side);
        };
        let original = original(index);
        let source_side = f64::from(SIDE) * sprite_maker::scale_of(original);
        let degrees = sprite_maker::degrees_of(heading.index());
        large_image::draw(original, source_side, degrees, side)
    }

    /// The ship's shape, for collisions.
    pub fn collision_mask(&self) -> CollisionMask {
        CollisionMask::new(|image, at| {
            is_opaque(self.images[image].get_pixel(at.x as u32, at.y as u32))
        })
    }

    /// Makes a ship from its name and its sixteen images.
    fn new(name: &str, images: Vec<RgbaImage>) -> ShipImages {
        ShipImages {
            name: name.to_string(),
            built_in_index: None,
            colour: bright_average_colour(&images[0]),
            images: images.into_iter().map(Arc::new).collect(),
        }
    }
}

/// Decodes one of the files that are included in the program.
fn decode_built_in(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png)
        .expect("our own images are valid")
        .into_rgba8()
}

/// The picture that a built-in ship's sprites were made from. It is decoded when it is first needed.
fn original(index: usize) -> &'static RgbaImage {
    static ORIGINALS: [OnceLock<RgbaImage>; 3] = [const { OnceLock::new() }; 3];
    ORIGINALS[index]
        .get_or_init(|| sprite_maker::crop_to_ship(&decode_built_in(ORIGINAL_FILES[index])))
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
