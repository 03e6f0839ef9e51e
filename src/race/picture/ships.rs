//! A ship's sixteen images: one of the three that are compiled in, or a folder of a user's own.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader, RgbaImage, imageops};

use super::framebuffer::Colour;
use super::sprite_maker::{self, is_opaque};
use crate::race::rules::{Heading, Hull, SPRITE_SIZE};

pub const SHIP_NAMES: [&str; 3] = ["dart", "comet", "wasp"];

const SIDE: u32 = SPRITE_SIZE as u32;
const SHEET_HEIGHT: u32 = SIDE * Heading::COUNT as u32;

/// The sixteen files of a folder in `res/ships/`.
macro_rules! files {
    ($ship:literal) => {
        files!($ship: "00" "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12" "13" "14" "15")
    };
    ($ship:literal: $($number:literal)*) => {
        [$(include_bytes!(concat!("../../../res/ships/", $ship, "/", $number, ".png"))),*]
    };
}
const FILES: [[&[u8]; Heading::COUNT]; 3] = [files!("dart"), files!("comet"), files!("wasp")];

/// The place in `SHIP_NAMES` of the one with a name.
pub fn find_ship(name: &str) -> Option<usize> {
    SHIP_NAMES.iter().position(|&known| known == name)
}

/// Gives the second seat another ship if both chose the same, so that the players can tell them apart.
pub fn distinct([first, second]: [usize; 2]) -> [usize; 2] {
    [
        first,
        if first == second {
            (first + 1) % SHIP_NAMES.len()
        } else {
            second
        },
    ]
}

/// A ship, ready to draw on any heading.
#[derive(Clone)]
pub struct ShipImages {
    pub name: String,
    /// Its overall colour, made bright enough for text.
    pub colour: Colour,
    images: Vec<RgbaImage>,
}

impl ShipImages {
    /// One of our own ships, by its place in `SHIP_NAMES`.
    pub fn built_in(index: usize) -> ShipImages {
        let decode = |bytes| {
            image::load_from_memory(bytes)
                .expect("our own images are valid")
                .into_rgba8()
        };
        ShipImages::new(SHIP_NAMES[index], FILES[index].map(decode).into())
    }

    /// Reads `00.png` to `15.png`, or the same in JPEG, from a folder.
    pub fn load(folder: &Path) -> Result<ShipImages, String> {
        let mut images = Vec::new();
        for number in 0..Heading::COUNT {
            let paths = ["png", "jpg"].map(|ending| folder.join(format!("{number:02}.{ending}")));
            let Some(path) = paths.iter().find(|path| path.exists()) else {
                return Err(format!(
                    "there is no {}. A ship is one of {}, or a folder made by `race sprites`.",
                    paths[0].display(),
                    SHIP_NAMES.join(", ")
                ));
            };
            let image = sprite_maker::read(path)?;
            if image.dimensions() != (SIDE, SIDE) {
                return Err(format!(
                    "{} is not 50 by 50 pixels. `race sprites` makes a set that is.",
                    path.display()
                ));
            }
            images.push(image);
        }
        Ok(ShipImages::new("custom", images))
    }

    /// The sixteen images, one below another, as a PNG.
    pub fn to_sheet(&self) -> Vec<u8> {
        let pixels = self
            .images
            .iter()
            .flat_map(|image| image.as_raw())
            .copied()
            .collect();
        let sheet = RgbaImage::from_raw(SIDE, SHEET_HEIGHT, pixels).expect("the sizes are fixed");
        let mut png = Cursor::new(Vec::new());
        sheet
            .write_to(&mut png, ImageFormat::Png)
            .expect("memory takes any write");
        png.into_inner()
    }

    /// The reverse of `to_sheet`.
    pub fn from_sheet(png: &[u8]) -> Option<ShipImages> {
        let reader = || ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
        reader()
            .into_dimensions()
            .ok()
            .filter(|&size| size == (SIDE, SHEET_HEIGHT))?;
        let sheet = reader().decode().ok()?.into_rgba8();
        let image = |top| imageops::crop_imm(&sheet, 0, top, SIDE, SIDE).to_image();
        Some(ShipImages::new(
            "custom",
            (0..SHEET_HEIGHT)
                .step_by(SIDE as usize)
                .map(image)
                .collect(),
        ))
    }

    /// The image for a heading. Nothing is rotated while the game runs.
    pub fn image(&self, heading: Heading) -> &RgbaImage {
        &self.images[heading.index()]
    }

    /// The ship's shape, for collisions.
    pub fn hull(&self) -> Hull {
        Hull::new(|image, at| is_opaque(self.images[image].get_pixel(at.x as u32, at.y as u32)))
    }

    /// Names a set of images, and finds their colour.
    fn new(name: &str, images: Vec<RgbaImage>) -> ShipImages {
        let total = |channel| {
            images[0]
                .pixels()
                .filter(|p| is_opaque(p))
                .map(|p| u32::from(p[channel]) + 1)
                .sum::<u32>()
        };
        let totals = [0, 1, 2].map(total);
        let brightest = totals.into_iter().fold(1, u32::max);
        let colour = totals.map(|total| (total * 255 / brightest) as u8);
        ShipImages {
            name: name.to_string(),
            colour,
            images,
        }
    }
}
