//! Part 1: makes a ship's sixteen images (sprites) from one picture whose nose points up.
//!
//! Each sprite is rotated from the original, not from the sprite before it, so errors do not add up.
//! All sixteen have the same scale, so the ship does not change size as it turns.
//!
//! Moving each pixel of the original to its rotated place would leave gaps. So we use inverse
//! mapping: for each pixel of the sprite, rotate backwards to find where it comes from. We do that
//! at 4 by 4 points inside the pixel and take the average (supersampling), which smooths the edges.
//! For example, if 4 of the 16 points land on the ship, the pixel is one quarter opaque.

use std::fs;
use std::path::Path;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, ImageResult, Limits, Rgba, RgbaImage,
    imageops,
};

use crate::race::rules::{Heading, SPRITE_SIZE};

const MAX_SIDE: u32 = 8192;
/// How far a ship reaches from its centre. This is just inside the circle that is used for hitting walls.
const RADIUS: f64 = 23.5;
/// Each pixel is the average of this many samples across and down.
const SAMPLES: i32 = 4;
/// A pixel counts as background if each channel is this close to the top left pixel's.
const BACKGROUND_TOLERANCE: u8 = 48;

/// The kind of file to write.
#[derive(Clone, Copy)]
pub enum SpriteFormat {
    Png,
    /// The assignment's format, which has no transparency.
    Jpeg,
}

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
        remove_background(&mut image);
    }
    if !image.pixels().any(is_opaque) {
        return Err(format!(
            "{name} is all background. Draw a ship in another colour than its corner."
        ));
    }
    Ok(image)
}

/// Writes the sixteen sprites into a folder, with the names `00` to `15`.
pub fn write_sprites(original: &Path, folder: &Path, format: SpriteFormat) -> Result<(), String> {
    let ship = shrink(&crop_to_ship(&read(original)?));
    fs::create_dir_all(folder)
        .map_err(|error| format!("cannot create {}: {error}.", folder.display()))?;
    for number in 0..Heading::COUNT {
        let sprite = rotate(&ship, 360.0 * number as f64 / Heading::COUNT as f64);
        let (extension, image) = match format {
            SpriteFormat::Png => ("png", DynamicImage::from(sprite)),
            SpriteFormat::Jpeg => ("jpg", DynamicImage::from(on_black(sprite))),
        };
        let path = folder.join(format!("{number:02}.{extension}"));
        image
            .save(&path)
            .map_err(|error| format!("cannot write {}: {error}.", path.display()))?;
    }
    Ok(())
}

/// Makes every pixel transparent whose colour is close to that of the top left pixel.
fn remove_background(image: &mut RgbaImage) {
    let corner = *image.get_pixel(0, 0);
    for pixel in image.pixels_mut() {
        if (0..3).all(|channel| pixel[channel].abs_diff(corner[channel]) <= BACKGROUND_TOLERANCE) {
            pixel[3] = 0;
        }
    }
}

/// Decodes an image file, whatever its extension. A photo that was stored sideways is turned upright.
fn decode(path: &Path) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Removes the transparent margin around the ship.
fn crop_to_ship(image: &RgbaImage) -> RgbaImage {
    let mut left = u32::MAX;
    let mut top = u32::MAX;
    let mut right = 0;
    let mut bottom = 0;
    for (x, y, pixel) in image.enumerate_pixels() {
        if is_opaque(pixel) {
            left = left.min(x);
            top = top.min(y);
            right = right.max(x + 1);
            bottom = bottom.max(y + 1);
        }
    }
    imageops::crop_imm(image, left, top, right - left, bottom - top).to_image()
}

/// Scales a large picture down. Otherwise the samples would miss most of its pixels.
fn shrink(ship: &RgbaImage) -> RgbaImage {
    let max_side = 2 * (SAMPLES * SPRITE_SIZE) as u32;
    let factor = ship.width().max(ship.height()).div_ceil(max_side);
    imageops::thumbnail(
        ship,
        ship.width().div_ceil(factor),
        ship.height().div_ceil(factor),
    )
}

/// The distance in pixels from the middle of the picture to the farthest part of the ship.
fn radius_of(ship: &RgbaImage) -> f64 {
    let mut radius: f64 = 1.0;
    for (x, y, pixel) in ship.enumerate_pixels() {
        if is_opaque(pixel) {
            // Measure to the pixel's centre, and then half a pixel further to its outer corner.
            let across = (f64::from(x) + 0.5 - f64::from(ship.width()) / 2.0).abs() + 0.5;
            let down = (f64::from(y) + 0.5 - f64::from(ship.height()) / 2.0).abs() + 0.5;
            radius = radius.max(across.hypot(down));
        }
    }
    radius
}

/// Makes one sprite, with the ship turned clockwise.
fn rotate(ship: &RgbaImage, degrees: f64) -> RgbaImage {
    let scale = radius_of(ship) / RADIUS;
    let (sin, cos) = degrees.to_radians().sin_cos();
    RgbaImage::from_fn(SPRITE_SIZE as u32, SPRITE_SIZE as u32, |x, y| {
        let mut samples = Vec::new();
        for row in 0..SAMPLES {
            for column in 0..SAMPLES {
                let across = offset_from_centre(x, column) * scale;
                let down = offset_from_centre(y, row) * scale;
                // Rotate backwards, around the middle of the original.
                let source_x = f64::from(ship.width()) / 2.0 + across * cos + down * sin;
                let source_y = f64::from(ship.height()) / 2.0 - across * sin + down * cos;
                samples.push(pixel_at(ship, source_x, source_y));
            }
        }
        average(&samples)
    })
}

/// How far one of a pixel's samples is from the middle of the sprite, along one axis.
fn offset_from_centre(pixel: u32, sample: i32) -> f64 {
    let within_pixel = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
    f64::from(pixel) + within_pixel - f64::from(SPRITE_SIZE) / 2.0
}

/// The pixel at a position. Everything outside the image is transparent.
fn pixel_at(image: &RgbaImage, x: f64, y: f64) -> Rgba<u8> {
    match image.get_pixel_checked(x as u32, y as u32) {
        Some(&pixel) if x >= 0.0 && y >= 0.0 => pixel,
        _ => Rgba([0; 4]),
    }
}

/// The average of some samples.
fn average(samples: &[Rgba<u8>]) -> Rgba<u8> {
    let mut totals = [0; 3];
    let mut total_opacity = 0;
    for sample in samples {
        // Weight each colour by its opacity, so that the background does not tint the ship's edges.
        let opacity = u32::from(sample[3]);
        for channel in 0..3 {
            totals[channel] += u32::from(sample[channel]) * opacity;
        }
        total_opacity += opacity;
    }
    let [red, green, blue] = totals.map(|total| (total / total_opacity.max(1)) as u8);
    Rgba([
        red,
        green,
        blue,
        (total_opacity / samples.len() as u32) as u8,
    ])
}

/// Puts a sprite on a black background, because JPEG has no transparency.
fn on_black(sprite: RgbaImage) -> image::RgbImage {
    let mut flat = RgbaImage::from_pixel(sprite.width(), sprite.height(), Rgba([0, 0, 0, 255]));
    imageops::overlay(&mut flat, &sprite, 0, 0);
    DynamicImage::from(flat).into_rgb8()
}
