//! Collects one frame's effects, text and boxes as sprites, from back to front.

use super::boxes::BoxImage;
use super::effect_images::Effect;
use super::effects::PlacedEffect;
use super::font::Text;
use super::image_cache::ImageCache;
use crate::race::picture::{Colour, Sprite, SpriteKind, WHITE};
use crate::race::play::colours::HIGHLIGHT;
use crate::race::rules::Point;

pub const PALE: Colour = [175, 190, 220];

/// Smaller text could not be read if it were made of block characters.
const LARGE_TEXT_SIZE: i32 = 64;
const NOTICE_SIZE: i32 = 13;
const NOTICE_LINE_HEIGHT: i32 = 26;
/// The space between a notice's text and the sides of its panel.
const NOTICE_PADDING: i32 = 22;

/// This frame's sprites so far, and the cached images of earlier frames.
pub struct SpriteList {
    sprites: Vec<Sprite>,
    effects: ImageCache<Effect>,
    texts: ImageCache<Text>,
    boxes: ImageCache<BoxImage>,
}

impl SpriteList {
    /// An empty list.
    pub fn new() -> SpriteList {
        SpriteList {
            sprites: Vec::new(),
            effects: ImageCache::new(),
            texts: ImageCache::new(),
            boxes: ImageCache::new(),
        }
    }

    /// Returns this frame's sprites, and starts the next frame.
    pub fn finish(&mut self) -> Vec<Sprite> {
        self.effects.end_frame();
        self.texts.end_frame();
        self.boxes.end_frame();
        std::mem::take(&mut self.sprites)
    }

    /// Adds any sprite.
    pub fn add(&mut self, sprite: Sprite) {
        self.sprites.push(sprite);
    }

    /// Adds an effect.
    pub fn add_effect(&mut self, PlacedEffect { effect, centre }: PlacedEffect) {
        let kind = match effect {
            Effect::Firework { .. } => SpriteKind::Sparks,
            _ => SpriteKind::Effect,
        };
        let image = self.effects.get(effect);
        self.add(Sprite::new(image, centre, kind));
    }

    /// Adds a box.
    pub fn add_box(&mut self, image: BoxImage, centre: Point) {
        let image = self.boxes.get(image);
        self.add(Sprite::new(image, centre, SpriteKind::Detail));
    }

    /// Adds text, with its middle at `centre`.
    pub fn add_text(&mut self, text: Text, centre: Point) {
        let kind = if text.size >= LARGE_TEXT_SIZE {
            SpriteKind::LargeText(text.colour)
        } else {
            SpriteKind::Detail
        };
        let image = self.texts.get(text);
        self.add(Sprite::new(image, centre, kind));
    }

    /// Adds text that starts at `left`.
    pub fn add_left_aligned(&mut self, text: Text, left: i32, y: i32) {
        let centre = Point::new(left + text.width() / 2, y);
        self.add_text(text, centre);
    }

    /// Adds text that ends at `right`.
    pub fn add_right_aligned(&mut self, text: Text, right: i32, y: i32) {
        let centre = Point::new(right - text.width() / 2, y);
        self.add_text(text, centre);
    }

    /// Adds some lines on a panel. A line that starts with `>` is the selected item of a menu.
    pub fn add_notice(&mut self, lines: &[String], centre: Point) {
        let widths = lines
            .iter()
            .map(|line| Text::new(line, NOTICE_SIZE, WHITE).width());
        let Some(text_width) = widths.max() else {
            return;
        };
        let width = text_width + 2 * NOTICE_PADDING;
        let height = NOTICE_LINE_HEIGHT * lines.len() as i32 + NOTICE_PADDING;
        self.add_box(BoxImage::Panel { width, height }, centre);
        let mut line_centre = centre;
        line_centre.y -= NOTICE_LINE_HEIGHT * (lines.len() as i32 - 1) / 2;
        for line in lines {
            let mut colour = WHITE;
            if line.starts_with("> ") {
                colour = HIGHLIGHT;
                let frame = BoxImage::Frame {
                    width: width - NOTICE_PADDING,
                    height: NOTICE_LINE_HEIGHT,
                    colour,
                };
                self.add_box(frame, line_centre);
            }
            self.add_text(Text::new(line, NOTICE_SIZE, colour), line_centre);
            line_centre.y += NOTICE_LINE_HEIGHT;
        }
    }
}
