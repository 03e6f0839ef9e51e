//! Saves a replay as an animated GIF. To keep the file small, each frame after the first holds only
//! the pixels that changed, and is drawn on top of the frames before it.

use std::io;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, Rgba, RgbaImage};

use super::Replay;
use crate::race::picture::{Bitmap, Framebuffer, Palette, Scaler, Scene};
use crate::race::rules::{Race, Rect, TICKS_PER_SECOND};

/// Twenty frames a second. A GIF counts time in hundredths of a second, so it cannot do exactly sixty.
const TICKS_PER_FRAME: usize = 3;
const FRAME_MS: u32 = 1000 * TICKS_PER_FRAME as u32 / TICKS_PER_SECOND;
/// How long the last frame is shown before the animation starts again.
const LAST_FRAME_MS: u32 = 2000;
/// How much a colour may change, in each channel, to fit the GIF's palette.
pub const TOLERANCE: u8 = 16;

/// The size of the start of a GIF, which holds its signature, width and height.
const HEADER_BYTES: usize = 13;
/// The first bytes of a frame: the start of its "graphic control extension".
const FRAME_START: [u8; 3] = [0x21, 0xf9, 4];
/// Where a frame's flags and its position are, counted from the start of the frame.
const FLAGS_OFFSET: usize = 3;
const POSITION_OFFSET: usize = 9;
/// The flags' "disposal method" says what happens to a frame when the next one is drawn.
const DISPOSAL_BITS: u8 = 0b0001_1100;
const DISPOSAL_KEEP: u8 = 0b0000_0100;
/// The last byte of a GIF.
const TRAILER: u8 = 0x3b;

/// Makes the bytes of a GIF that is `width` pixels wide. After each frame it calls `progress` with
/// the number of frames done and the total.
pub fn animate(
    replay: &Replay,
    width: i32,
    mut progress: impl FnMut(usize, usize),
) -> io::Result<Vec<u8>> {
    let mut states: Vec<Race> = replay.states().step_by(TICKS_PER_FRAME).collect();
    states.push(replay.last_state());
    let mut scene = Scene::arena(replay.arena);
    let scaler = Scaler::fitting(Framebuffer::ALL, width, Framebuffer::HEIGHT);
    // What a viewer of the GIF sees after the frames so far.
    let mut shown = Bitmap::black(scaler.target);
    let mut file = Vec::new();
    for (index, race) in states.iter().enumerate() {
        let is_first = index == 0;
        let is_last = index + 1 == states.len();

        let old_ships = rect_around_ships(&scene);
        scene.draw_race(&replay.ships, race);
        let changed = old_ships.union(rect_around_ships(&scene));
        let new = scaler.copy(&scene.framebuffer, changed);
        let mut old = Bitmap::black(new.rect);
        old.paste(&shown);
        shown.paste(&new);

        let image = changed_pixels(&new, if is_first { None } else { Some(&old) });
        let delay_ms = if is_last { LAST_FRAME_MS } else { FRAME_MS };
        let encoded = encode_frame(image, new.rect, delay_ms)?;
        if is_first {
            file.extend(encoded.file_header);
        }
        file.extend(encoded.frame);
        progress(index + 1, states.len());
    }
    file.push(TRAILER);
    Ok(file)
}

/// One rectangle that contains every ship. Before any ship is drawn, it is the whole framebuffer.
fn rect_around_ships(scene: &Scene) -> Rect {
    let rects = scene.ships.iter().map(|ship| ship.rect);
    rects.reduce(Rect::union).unwrap_or(Framebuffer::ALL)
}

/// `new` as an image with few enough colours for a GIF. It is transparent wherever it equals `old`.
fn changed_pixels(new: &Bitmap, old: Option<&Bitmap>) -> RgbaImage {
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

/// A GIF of one frame, in two parts and without its trailer.
struct EncodedFrame {
    file_header: Vec<u8>,
    frame: Vec<u8>,
}

/// Encodes one frame, to be drawn at the position of `rect`.
///
/// The `image` crate puts every frame in the top left corner and erases it afterwards, so each frame
/// would have to be a whole picture. We let it write a GIF of one frame, and change those two settings.
fn encode_frame(image: RgbaImage, rect: Rect, delay_ms: u32) -> io::Result<EncodedFrame> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    let frame = Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(delay_ms, 1));
    encoder
        .set_repeat(Repeat::Infinite)
        .map_err(io::Error::other)?;
    encoder.encode_frame(frame).map_err(io::Error::other)?;
    drop(encoder);
    bytes.pop_if(|last| *last == TRAILER);

    // Skip the width and height, because their bytes could look like the start of a frame.
    let start = (HEADER_BYTES..bytes.len()).find(|&index| bytes[index..].starts_with(&FRAME_START));
    let start = start.ok_or(io::Error::other("the encoder wrote no frame"))?;
    let mut frame = bytes.split_off(start);
    frame[FLAGS_OFFSET] = (frame[FLAGS_OFFSET] & !DISPOSAL_BITS) | DISPOSAL_KEEP;
    let position = [rect.left, rect.top].map(|pixels| (pixels as u16).to_le_bytes());
    frame[POSITION_OFFSET..POSITION_OFFSET + 4].copy_from_slice(position.as_flattened());
    Ok(EncodedFrame {
        file_header: bytes,
        frame,
    })
}
