//! Kitty's graphics protocol. The terminal stores numbered images, and shows them in layers. So we
//! send the background once. Over it, each tile may have one image (an "overlay") with the pixels
//! that differ from the background. When a tile changes, its overlay is replaced or deleted.
//!
//! A command is `ESC _ G`, some `key=value` pairs, perhaps `;` and data, and then `ESC \`. We use:
//!
//! ```text
//! a=T,f=100    send a PNG and show it          i=2        the image's number
//! a=d,d=I      delete one image                p=1        replace its old position
//! a=d,d=A      delete all images               X=3,Y=5    its offset in the cursor's cell
//! a=q          ask if this would work          z=2        its layer
//! m=1          more data follows               C=1        do not move the cursor
//! q=2          do not answer
//! ```

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::pixel_frame::PixelFrame;
use crate::race::rules::Rect;
use crate::race::terminal::bitmap::Bitmap;

/// Asks whether a one-pixel image would be understood.
pub const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// The answer from a terminal that understands the question.
pub const SUPPORTED: &str = "Gi=31;OK";
/// Removes every image.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

const BACKGROUND_ID: usize = 1;
const FIRST_OVERLAY_ID: usize = 2;
const TRANSPARENT: [u8; 4] = [0; 4];

/// The protocol allows 4,096 characters of base64 in one command.
const CHUNK_BYTES: usize = 4096 / 4 * 3;

/// The text that changes a terminal that shows `old` so that it shows `new`.
pub fn encode_changes(new: &PixelFrame, old: Option<&PixelFrame>) -> String {
    let mut text = String::new();
    if old.is_none() {
        let Bitmap { rect, pixels } = &*new.background;
        let png = encode_png(pixels.as_flattened(), *rect, ExtendedColorType::Rgb8);
        text += DELETE_ALL;
        text += &send_image(new, BACKGROUND_ID, *rect, &png);
    }
    for (index, tile) in new.tiles.iter().enumerate() {
        if old.is_some_and(|old| new.change_in_tile(index, old).is_none()) {
            continue;
        }
        let id = FIRST_OVERLAY_ID + index;
        if let Some(rect) = tile.difference(&new.background) {
            let png = encode_overlay(tile, &new.background, rect);
            text += &send_image(new, id, rect, &png);
        } else if old.is_some() {
            text += &format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\");
        }
    }
    text
}

/// A rectangle of a tile as a PNG file, transparent where it equals the background.
fn encode_overlay(tile: &Bitmap, background: &Bitmap, rect: Rect) -> Vec<u8> {
    let mut rgba = Vec::with_capacity((rect.width() * rect.height()) as usize);
    for y in rect.top..rect.bottom {
        let (row, under) = (tile.row(rect, y), background.row(rect, y));
        let mut x = 0;
        while x < row.len() {
            let [red, green, blue] = row[x];
            if red == under[x][0] && green == under[x][1] && blue == under[x][2] {
                rgba.push(TRANSPARENT);
            } else {
                rgba.push([red, green, blue, u8::MAX]);
            }
            x += 1;
        }
    }
    encode_png(rgba.as_flattened(), rect, ExtendedColorType::Rgba8)
}

/// The pixels of a rectangle as a PNG file.
fn encode_png(bytes: &[u8], rect: Rect, format: ExtendedColorType) -> Vec<u8> {
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Adaptive)
        .write_image(bytes, rect.width() as u32, rect.height() as u32, format)
        .expect("the rectangle is not empty, and writing to memory cannot fail");
    png
}

/// The commands that send an image and show it. It replaces any image with the same number.
fn send_image(picture: &PixelFrame, id: usize, rect: Rect, png: &[u8]) -> String {
    let x = rect.left % picture.cell.width;
    let y = rect.top % picture.cell.height;
    let mut text = picture.cursor_to(rect);
    // We use the image's number as its layer too.
    let mut settings = format!("a=T,f=100,i={id},p=1,X={x},Y={y},z={id},C=1,q=2");
    let mut chunks = png.chunks(CHUNK_BYTES).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        text += &format!("\x1b_G{settings},m={more};{}\x1b\\", base64(chunk));
        // Only the first chunk carries the image's settings.
        settings = "q=2".to_string();
    }
    text
}

/// Base64: writes each three bytes (24 bits) as four characters of six bits each.
fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    // A short last group is filled up with zeros, and has one `=` for each missing byte.
    let padded = [bytes, &[0, 0]].concat();
    let mut groups = Vec::with_capacity(padded.len() / 3);
    for &[first, second, third] in padded.as_chunks().0 {
        let bits = (first as usize) << 16 | (second as usize) << 8 | third as usize;
        groups.push([
            DIGITS[bits >> 18],
            DIGITS[bits >> 12 & 0b11_1111],
            DIGITS[bits >> 6 & 0b11_1111],
            DIGITS[bits & 0b11_1111],
        ]);
    }
    let mut text = groups.into_flattened();
    text[(bytes.len() * 4).div_ceil(3)..].fill(b'=');
    String::from_utf8(text).expect("the digits are ASCII")
}
