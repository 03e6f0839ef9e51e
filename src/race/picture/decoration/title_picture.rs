//! The picture of the title screen: the game's name, the chosen ships and arena, and a notice.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::boxes::{BORDER_COLOUR, BoxImage};
use super::effects;
use super::font::Text;
use super::sprite_list::SpriteList;
use crate::race::picture::bitmap::Scaler;
use crate::race::picture::scene::Scene;
use crate::race::picture::scenery;
use crate::race::picture::ships::ShipImages;
use crate::race::picture::sprite::{Sprite, SpriteKind};
use crate::race::rules::{Arena, Heading, Point, Rect, SPACE, SPRITE_SIZE};

const FOCUS: Rect = Rect::new(0, 25, 850, 490);
const LOGO_CENTRE: Point = Point::new(425, 95);
const MAP_CENTRE: Point = Point::new(735, 572);
const MAP_WIDTH: i32 = 180;
/// By seat.
const SHIP_CENTRES: [Point; 2] = [Point::new(640, 255), Point::new(745, 365)];
/// The ships are this many times as large as in a race.
const SHIP_SCALE: i32 = 3;
/// The flames flicker more slowly than in a race, because they are large to send.
const TICKS_PER_FLICKER: u32 = 2;

/// The title screen's picture.
pub struct TitlePicture {
    pub scene: Scene,
    /// The two ships and the map of the arena.
    choices: Vec<Sprite>,
    list: SpriteList,
    ticks: u32,
}

impl TitlePicture {
    /// Where a menu goes, so that it does not cover the ships.
    pub const MENU_CENTRE: Point = Point::new(225, 345);

    /// A picture with these ships, by seat, and this arena.
    pub fn new(ships: &[ShipImages; 2], arena: &Arena) -> TitlePicture {
        let mut picture = TitlePicture {
            scene: Scene::new(scenery::paint_title(), FOCUS),
            choices: Vec::new(),
            list: SpriteList::new(),
            ticks: 0,
        };
        picture.change(ships, arena);
        picture
    }

    /// Changes the ships and the arena.
    pub fn change(&mut self, ships: &[ShipImages; 2], arena: &Arena) {
        self.choices = vec![Sprite::new(map(arena), MAP_CENTRE, SpriteKind::Detail)];
        for (ship, centre) in ships.iter().zip(SHIP_CENTRES) {
            let image = ship.large_image(heading(), (SHIP_SCALE * SPRITE_SIZE) as u32);
            let sprite = Sprite::new(Arc::new(image), centre, SpriteKind::Effect);
            self.choices.push(sprite);
        }
    }

    /// Draws the next frame, with some lines on a panel.
    pub fn draw(&mut self, notice: &[String], notice_centre: Point) {
        self.ticks = self.ticks.wrapping_add(1);
        let list = &mut self.list;
        list.add_text(
            Text::headline("SPACE RACE", 76, [40, 200, 255]),
            LOGO_CENTRE,
        );
        for centre in SHIP_CENTRES {
            let tick = self.ticks / TICKS_PER_FLICKER;
            list.add_effect(effects::flame(centre, heading(), 56, SHIP_SCALE, tick));
        }
        let map_rect = self.choices[0].rect.grown(5);
        let border = BoxImage::Frame {
            width: map_rect.width(),
            height: map_rect.height(),
            colour: BORDER_COLOUR,
        };
        list.add_box(border, MAP_CENTRE);
        for sprite in &self.choices {
            list.add(sprite.clone());
        }
        list.add_notice(notice, notice_centre);
        self.scene.draw(list.finish());
    }
}

/// The way that the ships point.
fn heading() -> Heading {
    Heading::EAST.turned(-1)
}

/// A small picture of an arena.
fn map(arena: &Arena) -> Arc<RgbaImage> {
    let track = SPACE.grown(-6);
    let small = Scaler::fitting(track, MAP_WIDTH, MAP_WIDTH).copy(&scenery::paint(arena), track);
    let mut image = RgbaImage::new(small.rect.width() as u32, small.rect.height() as u32);
    for (pixel, [red, green, blue]) in image.pixels_mut().zip(small.pixels) {
        *pixel = Rgba([red, green, blue, 255]);
    }
    Arc::new(image)
}
