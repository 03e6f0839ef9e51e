//! Kitty's graphics protocol. The terminal stores numbered images, and shows them in layers. So we
//! send the background once, and move each ship's image over it. A ship is sent again only if its
//! pixels change.
//!
//! A command is `ESC _ G`, some `key=value` pairs, perhaps `;` and data, and then `ESC \`. We use:
//!
//! ```text
//! a=T,f=100    send a PNG and show it          i=2        the image's number
//! a=p          move an image already sent      p=1        replace its old position
//! a=d,d=A      delete all images               X=3,Y=5    its offset in the cursor's cell
//! a=q          ask if this would work          z=2        its layer
//! m=1          more data follows               C=1        do not move the cursor
//! q=2          do not answer
//! ```

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::PixelFrame;
use crate::race::picture::Bitmap;
use crate::race::rules::Rect;

/// Asks whether a one-pixel image would be understood.
pub const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// The answer from a terminal that understands the question.
pub const SUPPORTED: &str = "Gi=31;OK";
/// Removes every image.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

const BACKGROUND_ID: i32 = 1;
const FIRST_SHIP_ID: i32 = 2;

/// The protocol allows 4,096 characters of base64 in one command.
const CHUNK_BYTES: usize = 4096 / 4 * 3;

/// The text that changes a terminal that shows `old` so that it shows `new`.
pub fn encode_changes(new: &PixelFrame, old: Option<&PixelFrame>) -> String {
    let mut text = String::new();
    let mut old_ships: &[Bitmap] = &[];
    match old {
        Some(old) if new.has_same_background(old) => old_ships = &old.ships,
        _ => {
            text += DELETE_ALL;
            text += &send_image(new, BACKGROUND_ID, &new.background);
        }
    }
    for (index, ship) in new.ships.iter().enumerate() {
        let id = FIRST_SHIP_ID + index as i32;
        match old_ships.get(index) {
            Some(old_ship) if old_ship == ship => {}
            Some(old_ship) if has_only_moved(old_ship, ship, new.text_area) => {
                text += &new.cursor_to(ship.rect);
                text += &format!("\x1b_Ga=p,{}\x1b\\", placement(new, id, ship));
            }
            _ => text += &send_image(new, id, ship),
        }
    }
    text
}

/// Whether the terminal's old image of a ship can be used again in the new position.
fn has_only_moved(old: &Bitmap, new: &Bitmap, text_area: Option<Rect>) -> bool {
    // An image that overlaps the text has a transparent part, which must not move with it.
    let overlaps_text =
        text_area.is_some_and(|area| area.overlaps(old.rect) || area.overlaps(new.rect));
    !overlaps_text && old.rect.width() == new.rect.width() && old.pixels == new.pixels
}

/// The commands that send an image and show it. It replaces any image with the same number.
fn send_image(picture: &PixelFrame, id: i32, bitmap: &Bitmap) -> String {
    let png = encode_png(bitmap, picture.text_area);
    let mut text = picture.cursor_to(bitmap.rect);
    let mut settings = format!("a=T,f=100,{}", placement(picture, id, bitmap));
    let mut chunks = png.chunks(CHUNK_BYTES).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        text += &format!("\x1b_G{settings},m={more};{}\x1b\\", base64(chunk));
        // Only the first chunk carries the image's settings.
        settings = "q=2".to_string();
    }
    text
}

/// A bitmap as a PNG file, transparent where there is text.
fn encode_png(bitmap: &Bitmap, text_area: Option<Rect>) -> Vec<u8> {
    let rect = bitmap.rect;
    let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
    let mut rgba: Vec<_> = bitmap.pixels.iter().map(opaque).collect();
    // Putting the image in a layer under the text would be simpler, but then kitty 0.26 smears
    // any text that changes.
    if let Some(text_area) = text_area
        && let Some(covered) = text_area.intersection(rect)
    {
        for point in covered.points() {
            rgba[bitmap.index_of(point)] = [0; 4];
        }
    }
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(
            rgba.as_flattened(),
            rect.width() as u32,
            rect.height() as u32,
            ExtendedColorType::Rgba8,
        )
        .expect("a bitmap is not empty, and writing to memory cannot fail");
    png
}

/// The settings that say where an image goes. We use its number as its layer too.
fn placement(picture: &PixelFrame, id: i32, bitmap: &Bitmap) -> String {
    let x = bitmap.rect.left % picture.cell.width;
    let y = bitmap.rect.top % picture.cell.height;
    format!("i={id},p=1,X={x},Y={y},z={id},C=1,q=2")
}

/// Base64: writes each three bytes (24 bits) as four characters of six bits each.
fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let mut bits = 0;
        for (&byte, shift) in group.iter().zip([16, 8, 0]) {
            bits |= usize::from(byte) << shift;
        }
        for (index, shift) in [18, 12, 6, 0].into_iter().enumerate() {
            if index <= group.len() {
                text.push(char::from(DIGITS[(bits >> shift) & 0b11_1111]));
            } else {
                // The last group may be short, and is padded.
                text.push('=');
            }
        }
    }
    text
}
