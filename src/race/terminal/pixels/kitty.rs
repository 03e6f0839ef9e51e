//! Kitty's graphics protocol: the terminal keeps numbered images, and shows them in layers. So the
//! backdrop is sent once, and a ship's rectangle is moved over it and sent again only if it changes.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::Picture;
use crate::race::picture::Bitmap;
use crate::race::rules::Rect;

/// Asks whether a one-pixel image would be understood.
pub const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub const YES: &str = "Gi=31;OK";
/// Here and below, `q=2` asks for no reply.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

const BACKDROP: i32 = 1;
const FIRST_SHIP: i32 = 2;

/// The protocol allows 4,096 characters of base64 in one command.
const CHUNK_BYTES: usize = 4096 / 4 * 3;

/// What to send to a terminal that shows `old`, so that it shows `new`.
pub fn patch(new: &Picture, old: Option<&Picture>) -> String {
    let old = old.filter(|old| new.continues(old));
    let mut text = String::new();
    if old.is_none() {
        text += DELETE_ALL;
        text += &send(new, BACKDROP, &new.backdrop);
    }
    for (index, (ship, id)) in new.ships.iter().zip(FIRST_SHIP..).enumerate() {
        match old.and_then(|old| old.ships.get(index)) {
            Some(was) if was == ship => {}
            Some(was) if has_only_moved(was, ship, new.hole) => {
                text += &format!(
                    "{}\x1b_Ga=p,{}\x1b\\",
                    new.cursor_to(ship.rect),
                    placement(new, id, ship)
                );
            }
            _ => text += &send(new, id, ship),
        }
    }
    text
}

/// Whether the image that the terminal has of a ship will do in its new place.
fn has_only_moved(was: &Bitmap, is: &Bitmap, hole: Option<Rect>) -> bool {
    let is_holed = hole.is_some_and(|hole| hole.overlaps(was.rect) || hole.overlaps(is.rect));
    !is_holed && was.rect.width() == is.rect.width() && was.pixels == is.pixels
}

/// Sends an image as PNG and shows it, in place of the last with its number.
fn send(picture: &Picture, id: i32, bitmap: &Bitmap) -> String {
    let (mut png, rect) = (Vec::new(), bitmap.rect);
    let mut rgba: Vec<_> = bitmap
        .pixels
        .iter()
        .map(|&[red, green, blue]| [red, green, blue, 255])
        .collect();
    // A layer under the text would need no hole, but kitty 0.26 then smears any text that changes.
    for at in picture
        .hole
        .and_then(|hole| hole.shared_with(rect))
        .into_iter()
        .flat_map(Rect::points)
    {
        rgba[((at.y - rect.top) * rect.width() + at.x - rect.left) as usize] = [0; 4];
    }
    PngEncoder::new(&mut png)
        .write_image(
            rgba.as_flattened(),
            rect.width() as u32,
            rect.height() as u32,
            ExtendedColorType::Rgba8,
        )
        .expect("a bitmap is not empty, and memory takes any write");
    let mut text = picture.cursor_to(rect);
    let mut keys = format!("a=T,f=100,{}", placement(picture, id, bitmap));
    let mut chunks = png.chunks(CHUNK_BYTES).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        text += &format!("\x1b_G{keys},m={more};{}\x1b\\", base64(chunk));
        keys = "q=2".to_string();
    }
    text
}

/// Where an image goes within the cursor's cell. Its number is its layer, and the cursor stays put.
fn placement(picture: &Picture, id: i32, bitmap: &Bitmap) -> String {
    let (x, y) = (
        bitmap.rect.left % picture.cell.width,
        bitmap.rect.top % picture.cell.height,
    );
    format!("i={id},p=1,X={x},Y={y},z={id},C=1,q=2")
}

/// Writes each three bytes as four characters.
fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let bits: usize = group
            .iter()
            .zip([16, 8, 0])
            .map(|(&byte, shift)| usize::from(byte) << shift)
            .sum();
        for (index, shift) in [18, 12, 6, 0].into_iter().enumerate() {
            text.push(if index <= group.len() {
                char::from(DIGITS[bits >> shift & 63])
            } else {
                '='
            });
        }
    }
    text
}
