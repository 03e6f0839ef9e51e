//! Turns a race's pictures into the frames of a GIF, each of which has at most 255 colours.
//!
//! To keep the file small, a frame holds only the pixels that changed, and is transparent elsewhere.
//! Each frame chooses its own colours. If it chose new ones for the scenery that a ship has just left,
//! the ship would leave a faint trail. So the scenery keeps the colours that the first frame gave it.

use image::{Rgba, RgbaImage};

use super::median_cut::reduce_colours;
use crate::race::picture::{Colour, Framebuffer, Scene};
use crate::race::rules::{Point, Rect};
use crate::race::terminal::{Bitmap, Scaler};

/// A GIF allows 256 colours, and we use one of them for transparency.
const MAX_COLOURS: usize = 255;
/// How many of a frame's colours are for sprites. More would make the file larger.
const SPRITE_COLOURS: usize = 72;

/// An image to draw over the frames before it.
pub struct Patch {
    pub image: RgbaImage,
    pub rect: Rect,
}

/// Makes the frames of one GIF.
pub struct FrameMaker {
    scaler: Scaler,
    /// The scene's background.
    scenery: Bitmap,
    /// The same pixels, in the colours that the first frame gave them.
    reduced_scenery: Vec<Colour>,
    /// The picture that the frames so far show, in its true colours.
    shown: Bitmap,
}

impl FrameMaker {
    /// Starts a GIF that is `width` pixels wide, and returns its first frame too.
    pub fn start(scene: &Scene, width: i32) -> (FrameMaker, Patch) {
        let scaler = Scaler::fitting(Framebuffer::ALL, width, Framebuffer::HEIGHT);
        let scenery = scaler.copy(&scene.background, Framebuffer::ALL);
        let shown = scaler.copy(&scene.framebuffer, Framebuffer::ALL);
        // Reduce the two together, so that the scenery under the first sprites gets colours too.
        let both = reduce_colours(&[&shown.pixels[..], &scenery.pixels].concat(), MAX_COLOURS);
        let (first_frame, reduced_scenery) = both.split_at(shown.pixels.len());
        let points: Vec<_> = shown.rect.points().collect();
        let patch = make_patch(&points, first_frame);
        let maker = FrameMaker {
            scaler,
            scenery,
            reduced_scenery: reduced_scenery.to_vec(),
            shown,
        };
        (maker, patch)
    }

    /// The next frame: the pixels that changed when the scene was last drawn.
    pub fn next(&mut self, scene: &Scene) -> Patch {
        let (mut scenery_points, mut scenery_colours) = (Vec::new(), Vec::new());
        let (mut sprite_points, mut sprite_colours) = (Vec::new(), Vec::new());
        for &rect in &scene.changed {
            let new = self.scaler.copy(&scene.framebuffer, rect);
            for (point, colour) in new.rect.points().zip(new.pixels) {
                let index = self.shown.index_of(point);
                if self.shown.pixels[index] == colour {
                    continue;
                }
                self.shown.pixels[index] = colour;
                if colour == self.scenery.pixels[index] {
                    scenery_points.push(point);
                    scenery_colours.push(self.reduced_scenery[index]);
                } else {
                    sprite_points.push(point);
                    sprite_colours.push(colour);
                }
            }
        }
        let colours = [
            reduce_colours(&scenery_colours, MAX_COLOURS - SPRITE_COLOURS),
            reduce_colours(&sprite_colours, SPRITE_COLOURS),
        ];
        make_patch(&[scenery_points, sprite_points].concat(), &colours.concat())
    }
}

/// The smallest image with these colours at these points. No points give one transparent pixel.
fn make_patch(points: &[Point], colours: &[Colour]) -> Patch {
    let pixels = points.iter().map(|point| Rect::new(point.x, point.y, 1, 1));
    let rect = pixels.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
    let mut image = RgbaImage::new(rect.width() as u32, rect.height() as u32);
    for (point, &[red, green, blue]) in points.iter().zip(colours) {
        let at = ((point.x - rect.left) as u32, (point.y - rect.top) as u32);
        image[at] = Rgba([red, green, blue, 255]);
    }
    Patch { image, rect }
}
