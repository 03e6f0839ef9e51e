//! A replay as an animated GIF. After the first frame, each holds only the pixels that changed.

use std::io;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, Rgba, RgbaImage};

use super::Replay;
use crate::race::picture::{Bitmap, Framebuffer, Lens, Palette, Scene};
use crate::race::rules::{Race, Rect, TICKS_PER_SECOND};

/// Twenty frames a second. A GIF counts time in hundredths, so sixty would not come out even.
const TICKS_PER_FRAME: usize = 3;
const FRAME_MS: u32 = 1000 * TICKS_PER_FRAME as u32 / TICKS_PER_SECOND;
/// How long the result stays up before the animation starts again.
const LAST_FRAME_MS: u32 = 2000;
pub const TOLERANCE: u8 = 16;

/// Begins the eight bytes that hold a frame's settings. Its position comes just after them.
const FRAME_SETTINGS: [u8; 3] = [0x21, 0xf9, 4];
const TRAILER: u8 = 0x3b;

/// Makes the file's bytes, `width` pixels wide, and tells `progress` each frame's number and the total.
pub fn animate(
    replay: &Replay,
    width: i32,
    mut progress: impl FnMut(usize, usize),
) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut states: Vec<Race> = replay.states().step_by(TICKS_PER_FRAME).collect();
    states.push(replay.last_state());
    let (mut scene, lens) = (
        Scene::arena(replay.arena),
        Lens::fitting(Framebuffer::ALL, width, Framebuffer::ALL.height()),
    );
    let mut shown = Bitmap::black(lens.picture);
    for (index, race) in states.iter().enumerate() {
        let mut touched: Vec<_> = scene.ships.iter().map(|ship| ship.rect).collect();
        scene.draw_race(&replay.ships, race);
        touched.extend(scene.ships.iter().map(|ship| ship.rect));
        let is_first = index == 0;
        let rect = touched
            .into_iter()
            .reduce(Rect::joined_with)
            .filter(|_| !is_first);
        let new = lens.cut(&scene.frame, rect.unwrap_or(Framebuffer::ALL));
        let mut old = Bitmap::black(new.rect);
        old.paste(&shown);
        shown.paste(&new);

        let delay = if index + 1 == states.len() {
            LAST_FRAME_MS
        } else {
            FRAME_MS
        };
        let image = changes(&new, Some(&old).filter(|_| !is_first));
        file.extend(encode(image, new.rect, delay, is_first)?);
        progress(index + 1, states.len());
    }
    file.push(TRAILER);
    Ok(file)
}

/// A bitmap in few enough colours for a GIF, and transparent wherever it is the same as before.
fn changes(new: &Bitmap, old: Option<&Bitmap>) -> RgbaImage {
    let palette = Palette::choose(&new.pixels, TOLERANCE);
    let mut image = RgbaImage::new(new.rect.width() as u32, new.rect.height() as u32);
    for (index, (pixel, &colour)) in image.pixels_mut().zip(&new.pixels).enumerate() {
        if old.is_none_or(|old| old.pixels[index] != colour) {
            let [red, green, blue] = palette.colours[palette.index_of(colour)];
            *pixel = Rgba([red, green, blue, 255]);
        }
    }
    image
}

/// One frame's bytes, after the file's header if it is the first.
///
/// `image` puts every frame in the corner and wipes it afterwards, so its animations must repeat the
/// whole arena each time. We have it write a GIF of one frame, and change those two settings.
fn encode(image: RgbaImage, at: Rect, milliseconds: u32, is_first: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    let frame = Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1));
    encoder
        .set_repeat(Repeat::Infinite)
        .and_then(|()| encoder.encode_frame(frame))
        .map_err(io::Error::other)?;
    drop(encoder);

    // The search starts past the width and height, which could be any bytes.
    let start = (13..bytes.len()).find(|&index| bytes[index..].starts_with(&FRAME_SETTINGS));
    let start = start.ok_or(io::Error::other("the encoder wrote no frame"))?;
    // Bits 2 to 4 say what becomes of the frame, and 1 means that it stays.
    bytes[start + 3] = bytes[start + 3] & 0b1110_0011 | 1 << 2;
    let position = [at.left, at.top].map(|pixels| (pixels as u16).to_le_bytes());
    bytes[start + 9..start + 13].copy_from_slice(position.as_flattened());
    bytes.pop_if(|last| *last == TRAILER);
    Ok(bytes.split_off(if is_first { 0 } else { start }))
}
