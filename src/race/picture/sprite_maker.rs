//! Makes a ship's sixteen images from one picture whose nose points up. Each is rotated from the
//! original, so errors never add up, and all share one scale, so the ship never changes size.

use std::fs;
use std::path::Path;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, Rgba, RgbaImage,
    imageops,
};

use crate::race::rules::{Heading, Rect, SPRITE_SIZE};

const MAX_SIDE: u32 = 8192;
/// How far a ship reaches from its centre: just inside the circle that walls stop.
const RADIUS: f64 = 23.5;
/// Each pixel is the average of this many samples across and down.
const SAMPLES: i32 = 4;
/// How far a JPEG's background may stray from the colour of its corner.
const KEY_TOLERANCE: u8 = 48;

/// Whether a pixel counts as part of the ship.
pub fn is_opaque(pixel: &Rgba<u8>) -> bool {
    pixel[3] >= 128
}

/// Reads a PNG or JPEG. If it has no transparency, the colour of its corner becomes transparent.
pub fn read(path: &Path) -> Result<RgbaImage, String> {
    let name = path.display();
    let mut image = decode(path).map_err(|error| match error {
        ImageError::Limits(_) => {
            format!("{name} is larger than the limit of {MAX_SIDE} pixels a side.")
        }
        other => format!("cannot read {name} as a PNG or JPEG: {other}"),
    })?;
    if image.pixels().all(is_opaque) {
        let corner = *image.get_pixel(0, 0);
        for pixel in image.pixels_mut() {
            if (0..3).all(|channel| pixel[channel].abs_diff(corner[channel]) <= KEY_TOLERANCE) {
                pixel[3] = 0;
            }
        }
    }
    if !image.pixels().any(is_opaque) {
        return Err(format!(
            "{name} is all background. Draw a ship in another colour than its corner."
        ));
    }
    Ok(image)
}

/// Writes `00` to `15` in a folder, as PNG or as the assignment's JPEG.
pub fn write_set(original: &Path, folder: &Path, jpeg: bool) -> Result<(), String> {
    let ship = trim(&read(original)?);
    fs::create_dir_all(folder)
        .map_err(|error| format!("cannot create {}: {error}.", folder.display()))?;
    for number in 0..Heading::COUNT {
        let sprite = rotate(&ship, 360.0 * number as f64 / Heading::COUNT as f64);
        let path = folder.join(format!("{number:02}.{}", if jpeg { "jpg" } else { "png" }));
        let saved = if jpeg {
            on_black(sprite).save(&path)
        } else {
            sprite.save(&path)
        };
        saved.map_err(|error| format!("cannot write {}: {error}.", path.display()))?;
    }
    Ok(())
}

/// Decodes a file by its contents, upright even if a camera stored it sideways.
fn decode(path: &Path) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Cuts away the empty margin, and shrinks what is left until the samples can cover it.
fn trim(image: &RgbaImage) -> RgbaImage {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for (x, y, _) in image
        .enumerate_pixels()
        .filter(|(_, _, pixel)| is_opaque(pixel))
    {
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1));
    }
    let ship = imageops::crop_imm(image, left, top, right - left, bottom - top).to_image();
    let shrink = ship
        .width()
        .max(ship.height())
        .div_ceil(2 * (SAMPLES * SPRITE_SIZE) as u32);
    imageops::thumbnail(
        &ship,
        ship.width().div_ceil(shrink),
        ship.height().div_ceil(shrink),
    )
}

/// Draws the ship turned clockwise, by asking where each sample of the sprite came from.
fn rotate(ship: &RgbaImage, degrees: f64) -> RgbaImage {
    let middle = [ship.width(), ship.height()].map(|side| f64::from(side) / 2.0);
    let reach = |x: u32, y: u32| {
        ((f64::from(x) + 0.5 - middle[0]).abs() + 0.5)
            .hypot((f64::from(y) + 0.5 - middle[1]).abs() + 0.5)
    };
    let visible = ship
        .enumerate_pixels()
        .filter(|(_, _, pixel)| is_opaque(pixel));
    let scale = visible.map(|(x, y, _)| reach(x, y)).fold(1.0, f64::max) / RADIUS;
    let (sin, cos) = degrees.to_radians().sin_cos();

    RgbaImage::from_fn(SPRITE_SIZE as u32, SPRITE_SIZE as u32, |x, y| {
        let (mut colour, mut opacity) = ([0; 3], 0);
        for sample in Rect::new(0, 0, SAMPLES, SAMPLES).points() {
            let from_centre = |pixel: u32, part: i32| {
                (f64::from(pixel) + (f64::from(part) + 0.5) / f64::from(SAMPLES)
                    - f64::from(SPRITE_SIZE) / 2.0)
                    * scale
            };
            let (across, down) = (from_centre(x, sample.x), from_centre(y, sample.y));
            let source = [
                middle[0] + across * cos + down * sin,
                middle[1] - across * sin + down * cos,
            ];
            let pixel = ship.get_pixel_checked(source[0] as u32, source[1] as u32);
            if let Some(pixel) = pixel.filter(|_| source[0] >= 0.0 && source[1] >= 0.0) {
                // Weighted by opacity, or the transparent background would tint the edges.
                colour = [0, 1, 2].map(|c| colour[c] + u32::from(pixel[c]) * u32::from(pixel[3]));
                opacity += u32::from(pixel[3]);
            }
        }
        let [red, green, blue] = colour.map(|sum| (sum / opacity.max(1)) as u8);
        Rgba([red, green, blue, (opacity / SAMPLES.pow(2) as u32) as u8])
    })
}

/// A sprite without transparency, which JPEG lacks.
fn on_black(sprite: RgbaImage) -> image::RgbImage {
    let mut flat = RgbaImage::from_pixel(sprite.width(), sprite.height(), Rgba([0, 0, 0, 255]));
    imageops::overlay(&mut flat, &sprite, 0, 0);
    DynamicImage::from(flat).into_rgb8()
}
