//! Keeps the images of recent frames, so that an image is drawn only when it changes.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use image::RgbaImage;

/// An unused image is kept for this many frames. In a race, a flame's flicker repeats in that time.
const FRAMES_KEPT: u32 = 15;

/// A description of an image. Equal descriptions give equal images.
pub trait Drawable: Eq + Hash {
    /// Makes the image.
    fn draw(&self) -> RgbaImage;
}

/// An image, and how long it will stay if it is not used again.
struct CachedImage {
    image: Arc<RgbaImage>,
    frames_left: u32,
}

/// The images that were used lately.
pub struct ImageCache<D> {
    images: HashMap<D, CachedImage>,
}

impl<D: Drawable> ImageCache<D> {
    /// An empty cache.
    pub fn new() -> ImageCache<D> {
        ImageCache {
            images: HashMap::new(),
        }
    }

    /// The image for a description. It is drawn now, unless it is in the cache.
    pub fn get(&mut self, description: D) -> Arc<RgbaImage> {
        let cached = self
            .images
            .entry(description)
            .or_insert_with_key(|description| CachedImage {
                image: Arc::new(description.draw()),
                frames_left: 0,
            });
        cached.frames_left = FRAMES_KEPT;
        Arc::clone(&cached.image)
    }

    /// Forgets the images that have not been used lately. Call it after each frame.
    pub fn end_frame(&mut self) {
        self.images.retain(|_, cached| cached.frames_left > 0);
        for cached in self.images.values_mut() {
            cached.frames_left -= 1;
        }
    }
}
