//! The framebuffer: the assignment's 850 by 650 window, as an array of pixels in memory.
//! The pixels are stored row by row, so the pixel at (x, y) has the index `y * 850 + x`.

use std::ops::{Index, IndexMut};
use std::path::Path;
use std::{fs, io};

use image::RgbImage;

use crate::race::rules::{Point, Rect};

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const BLACK: Colour = [0, 0, 0];
pub const WHITE: Colour = [255, 255, 255];

/// A picture, indexed by `Point`.
#[derive(Clone, PartialEq)]
pub struct Framebuffer(Vec<Colour>);

impl Framebuffer {
    pub const WIDTH: i32 = 850;
    pub const HEIGHT: i32 = 650;
    pub const ALL: Rect = Rect::new(0, 0, Self::WIDTH, Self::HEIGHT);

    /// A picture of one colour.
    pub fn new(colour: Colour) -> Framebuffer {
        Framebuffer([colour].repeat((Self::WIDTH * Self::HEIGHT) as usize))
    }

    /// Decodes one of our own PNG files, which must have the framebuffer's size.
    pub fn from_png(png: &[u8]) -> Framebuffer {
        let image = image::load_from_memory(png).expect("our own images are valid");
        Framebuffer(image.into_rgb8().as_chunks().0.to_vec())
    }

    /// A copy for the `image` package.
    pub fn to_image(&self) -> RgbImage {
        let bytes = self.0.as_flattened().to_vec();
        RgbImage::from_raw(Self::WIDTH as u32, Self::HEIGHT as u32, bytes)
            .expect("the size is fixed")
    }

    /// Paints a rectangle.
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for y in rect.top..rect.bottom {
            self.row_mut(rect, y).fill(colour);
        }
    }

    /// Copies a rectangle from the same place in another picture.
    pub fn copy_from(&mut self, other: &Framebuffer, rect: Rect) {
        for y in rect.top..rect.bottom {
            self.row_mut(rect, y).copy_from_slice(other.row(rect, y));
        }
    }

    /// The pixels of row `y` that are between a rectangle's left and right sides.
    pub fn row(&self, rect: Rect, y: i32) -> &[Colour] {
        &self.0[index_of(rect.left, y)..index_of(rect.right, y)]
    }

    /// The same pixels as `row`, for painting.
    pub fn row_mut(&mut self, rect: Rect, y: i32) -> &mut [Colour] {
        &mut self.0[index_of(rect.left, y)..index_of(rect.right, y)]
    }

    /// Saves the picture as a binary PPM or a PNG, depending on the file's extension.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "ppm" {
            // A PPM file is a short text header, and then three bytes for each pixel.
            let header = format!("P6\n{} {}\n255\n", Self::WIDTH, Self::HEIGHT);
            fs::write(path, [header.as_bytes(), self.0.as_flattened()].concat())
        } else if extension == "png" {
            self.to_image().save(path).map_err(io::Error::other)
        } else {
            Err(io::Error::other("its name must end in .ppm or .png"))
        }
    }
}

impl Index<Point> for Framebuffer {
    type Output = Colour;

    fn index(&self, point: Point) -> &Colour {
        &self.0[index_of(point.x, point.y)]
    }
}

impl IndexMut<Point> for Framebuffer {
    fn index_mut(&mut self, point: Point) -> &mut Colour {
        &mut self.0[index_of(point.x, point.y)]
    }
}

/// Where a pixel is in the array.
#[inline]
fn index_of(x: i32, y: i32) -> usize {
    (y * Framebuffer::WIDTH + x) as usize
}
