//! The assignment's 850 by 650 window, as plain RGB pixels that save as a PPM file.

use std::ops::{Index, IndexMut};
use std::path::Path;
use std::{fs, io};

use crate::race::rules::{Point, Rect};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A picture, indexed by `Point`.
#[derive(Clone, PartialEq)]
pub struct Framebuffer(Vec<Colour>);

impl Framebuffer {
    pub const WIDTH: i32 = 850;
    pub const HEIGHT: i32 = 650;
    pub const ALL: Rect = Rect::new(0, 0, Self::WIDTH, Self::HEIGHT);

    /// A picture of one colour.
    pub fn new(colour: Colour) -> Framebuffer {
        Framebuffer(vec![colour; (Self::WIDTH * Self::HEIGHT) as usize])
    }

    /// Paints a rectangle.
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for y in rect.top..rect.bottom {
            self.row_mut(rect, y).fill(colour);
        }
    }

    /// One row of a rectangle's pixels.
    pub fn row(&self, rect: Rect, y: i32) -> &[Colour] {
        &self.0[(y * Self::WIDTH + rect.left) as usize..][..rect.width() as usize]
    }

    /// One row of a rectangle's pixels, to paint.
    pub fn row_mut(&mut self, rect: Rect, y: i32) -> &mut [Colour] {
        &mut self.0[(y * Self::WIDTH + rect.left) as usize..][..rect.width() as usize]
    }

    /// Writes a binary PPM or a PNG, as the file's name ends.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let (width, height, bytes) = (
            Self::WIDTH as u32,
            Self::HEIGHT as u32,
            self.0.as_flattened(),
        );
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending == "ppm" {
            fs::write(
                path,
                [format!("P6\n{width} {height}\n255\n").as_bytes(), bytes].concat(),
            )
        } else if ending == "png" {
            image::save_buffer(path, bytes, width, height, image::ColorType::Rgb8)
                .map_err(io::Error::other)
        } else {
            Err(io::Error::other("its name must end in .ppm or .png"))
        }
    }
}

impl Index<Point> for Framebuffer {
    type Output = Colour;

    /// A pixel.
    fn index(&self, point: Point) -> &Colour {
        &self.0[(point.y * Self::WIDTH + point.x) as usize]
    }
}

impl IndexMut<Point> for Framebuffer {
    /// A pixel, to paint.
    fn index_mut(&mut self, point: Point) -> &mut Colour {
        &mut self.0[(point.y * Self::WIDTH + point.x) as usize]
    }
}
