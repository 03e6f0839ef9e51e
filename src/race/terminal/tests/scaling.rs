//! Tests the scaling of the framebuffer for a small window.

use crate::race::picture::{BLACK, Framebuffer, WHITE};
use crate::race::rules::Rect;
use crate::race::terminal::bitmap::Scaler;

#[test]
fn each_new_pixel_is_the_average_of_the_area_that_it_covers() {
    let mut framebuffer = Framebuffer::new(BLACK);
    framebuffer.fill(Rect::new(10, 20, 1, 3), [90, 0, 0]);
    framebuffer.fill(Rect::new(11, 20, 1, 3), [0, 90, 0]);
    framebuffer.fill(Rect::new(12, 20, 1, 3), [0, 0, 90]);
    let source = Rect::new(10, 20, 3, 3);
    let scaled = Scaler::fitting(source, 2, 2).copy(&framebuffer, source);
    assert_eq!(scaled.pixels, [[60, 30, 0], [0, 30, 60]].repeat(2));
}

#[test]
fn a_flat_colour_stays_the_same_at_any_size() {
    let framebuffer = Framebuffer::new(WHITE);
    for width in [-5, 1, 7, 333, 849] {
        let scaler = Scaler::fitting(Framebuffer::ALL, width, Framebuffer::HEIGHT);
        let scaled = scaler.copy(&framebuffer, Framebuffer::ALL);
        assert_eq!(scaled.rect.width(), width.max(1));
        assert!(scaled.pixels.iter().all(|&pixel| pixel == WHITE), "{width}");
    }
}
