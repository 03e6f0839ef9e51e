//! Draws sprites over a background, in the framebuffer.
//!
//! Repainting all 552,500 pixels for each frame would be slow. So we compare this frame's sprites
//! with the last frame's, and repaint only where they differ ("dirty rectangles").
//!
//! ```text
//! last frame     ship at 100, 530     clock "0:04.1"     name "P1 DART"
//! this frame     ship at 104, 530     clock "0:04.1"     name "P1 DART"
//! repainted      one rectangle around both places of the ship
//! ```

use super::framebuffer::{Colour, Framebuffer};
use super::sprite::Sprite;
use crate::race::rules::{Arena, Rect};

/// The framebuffer, with some facts that help to show it in a terminal.
pub struct Scene {
    pub framebuffer: Framebuffer,
    /// The picture without any sprites.
    pub background: Framebuffer,
    /// The sprites that are in the framebuffer now, from back to front.
    pub sprites: Vec<Sprite>,
    /// The rectangles that were painted again for the last frame.
    pub changed: Vec<Rect>,

    // The rest is for displays made of characters.
    /// The part of the picture that such a display shows.
    pub focus: Rect,
    pub track: Option<Track>,
}

/// What a display made of characters must know about an arena, to keep it sharp.
#[derive(Clone, Copy)]
pub struct Track {
    pub arena: &'static Arena,
    /// Whether it has arrows and a chequered line. The assignment's arena has neither.
    pub has_markings: bool,
    /// The colours of its walls on a terminal with only 256, from dark to bright. With none, the
    /// nearest colours are used.
    pub wall_ramp: &'static [Colour],
}

impl Scene {
    /// Any background, with no sprites yet.
    pub fn new(background: Framebuffer, focus: Rect) -> Scene {
        Scene {
            framebuffer: background.clone(),
            background,
            sprites: Vec::new(),
            changed: Vec::new(),
            focus,
            track: None,
        }
    }

    /// Replaces the sprites of the last frame with these.
    pub fn draw(&mut self, sprites: Vec<Sprite>) {
        self.changed.clear();
        for removed in only_in(&self.sprites, &sprites) {
            add_dirty_rect(&mut self.changed, removed.rect);
        }
        for added in only_in(&sprites, &self.sprites) {
            add_dirty_rect(&mut self.changed, added.rect);
        }
        self.sprites = sprites;
        for &rect in &self.changed {
            self.framebuffer.copy_from(&self.background, rect);
            for sprite in &self.sprites {
                sprite.paint(&mut self.framebuffer, rect);
            }
        }
    }
}

/// The sprites that are in `these` but not in `others`.
fn only_in<'a>(these: &'a [Sprite], others: &'a [Sprite]) -> impl Iterator<Item = &'a Sprite> {
    these
        .iter()
        .filter(|sprite| !others.iter().any(|other| other.is_same_as(sprite)))
}

/// Adds a rectangle to a list. It is merged with any that it overlaps, so no pixel is painted twice.
fn add_dirty_rect(rects: &mut Vec<Rect>, rect: Rect) {
    let Some(mut rect) = rect.intersection(Framebuffer::ALL) else {
        return;
    };
    while let Some(index) = rects.iter().position(|other| other.overlaps(rect)) {
        rect = rect.union(rects.swap_remove(index));
    }
    rects.push(rect);
}
