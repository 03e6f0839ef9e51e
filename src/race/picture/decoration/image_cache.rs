//! Keeps the images of recent frames, so that an image is drawn only when it changes.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use image::RgbaImage;

/// Long enough for a flickering flame to come back to the same shape.
const FRAMES_KEPT: u32 = 15;

/// A description of an image. Equal descriptions give equal images.
pub trait Drawing: Eq + Hash {
    /// Makes the image.
    fn draw(&self) -> RgbaImage;
}

/// An image, and how long it will stay if it is not used again.
struct CachedImage {
    image: Arc<RgbaImage>,
    frames_left: u32,
}

/// The images that were used lately.
pub struct ImageCache<D>(HashMap<D, CachedImage>);

impl<D: Drawing> ImageCache<D> {
    /// An empty cache.
    pub fn new() -> ImageCache<D> {
        ImageCache(HashMap::new())
    }

    /// The image for a description.
    pub fn get(&mut self, drawing: D) -> Arc<RgbaImage> {
        let cached = self
            .0
            .entry(drawing)
            .or_insert_with_key(|drawing| CachedImage {
                image: Arc::new(drawing.draw()),
                frames_left: 0,
            });
        cached.frames_left = FRAMES_KEPT;
        Arc::clone(&cached.image)
    }

    /// Call this after each frame.
    pub fn end_frame(&mut self) {
        self.0.retain(|_, cached| cached.frames_left > 0);
        for cached in self.0.values_mut() {
            cached.frames_left -= 1;
        }
    }
}
