//! The picture of the title screen: the game's name, the chosen ships and arena, and a notice.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::boxes::BoxImage;
use super::font::Text;
use super::sprite_list::SpriteList;
use super::{effects, scenery};
use crate::race::picture::{Colour, Scene, ShipImages, Sprite, SpriteKind};
use crate::race::play::colours::BORDER_COLOUR;
use crate::race::rules::{Arena, Heading, Point, Rect, SPACE, SPRITE_SIZE, Seat};
use crate::race::terminal::Scaler;

const FOCUS: Rect = Rect::new(0, 25, 850, 490);
const LOGO_COLOUR: Colour = [40, 200, 255];
const LOGO_CENTRE: Point = Point::new(425, 95);
const MAP_CENTRE: Point = Point::new(735, 572);
const MAP_WIDTH: i32 = 180;
/// By seat.
const SHIP_CENTRES: [Point; 2] = [Point::new(640, 255), Point::new(745, 365)];
/// The ships are this many times as large as in a race.
const SHIP_SCALE: i32 = 3;
/// The length of a flame, before it is scaled.
const FLAME_LENGTH: i32 = 56;
/// The flames flicker this many times more slowly than in a race, so less is sent to the terminal.
const FLICKER_SLOWDOWN: u32 = 2;

/// The title screen's picture.
pub struct TitlePicture {
    pub scene: Scene,
    /// A small picture of the chosen arena.
    map: Sprite,
    ships: [Sprite; 2],
    list: SpriteList,
    ticks: u32,
}

impl TitlePicture {
    /// Where a menu goes, so that it does not cover the ships.
    pub const MENU_CENTRE: Point = Point::new(225, 345);

    /// A picture with these ships, by seat, and this arena.
    pub fn new(ships: &[ShipImages; 2], arena: &Arena) -> TitlePicture {
        TitlePicture {
            scene: Scene::new(scenery::paint_title(), FOCUS),
            map: map_sprite(arena),
            ships: ship_sprites(ships),
            list: SpriteList::new(),
            ticks: 0,
        }
    }

    /// Changes the ships and the arena.
    pub fn change(&mut self, ships: &[ShipImages; 2], arena: &Arena) {
        self.map = map_sprite(arena);
        self.ships = ship_sprites(ships);
    }

    /// Draws the next frame, with some lines on a panel.
    pub fn draw(&mut self, notice: &[String], notice_centre: Point) {
        self.ticks = self.ticks.wrapping_add(1);
        let list = &mut self.list;
        list.add_text(Text::headline("SPACE RACE", 76, LOGO_COLOUR), LOGO_CENTRE);
        for centre in SHIP_CENTRES {
            let tick = self.ticks / FLICKER_SLOWDOWN;
            let flame = effects::flame(centre, ship_heading(), FLAME_LENGTH, SHIP_SCALE, tick);
            list.add_effect(flame);
        }
        let map_rect = self.map.rect.grown(5);
        let border = BoxImage::Frame {
            width: map_rect.width(),
            height: map_rect.height(),
            colour: BORDER_COLOUR,
        };
        list.add_box(border, MAP_CENTRE);
        list.add(self.map.clone());
        for ship in &self.ships {
            list.add(ship.clone());
        }
        list.add_notice(notice, notice_centre);
        self.scene.draw(list.finish());
    }
}

/// The way that the ships point.
fn ship_heading() -> Heading {
    Heading::EAST.turned(-1)
}

/// The two ships, enlarged and in their places.
fn ship_sprites(ships: &[ShipImages; 2]) -> [Sprite; 2] {
    Seat::BOTH.map(|seat| {
        let image = ships[seat].large_image(ship_heading(), (SHIP_SCALE * SPRITE_SIZE) as u32);
        Sprite::new(Arc::new(image), SHIP_CENTRES[seat], SpriteKind::Effect)
    })
}

/// A small picture of an arena, in its place.
fn map_sprite(arena: &Arena) -> Sprite {
    let track = SPACE.grown(-6);
    let small = Scaler::fitting(track, MAP_WIDTH, MAP_WIDTH).copy(&scenery::paint(arena), track);
    let mut image = RgbaImage::new(small.rect.width() as u32, small.rect.height() as u32);
    for (pixel, [red, green, blue]) in image.pixels_mut().zip(small.pixels) {
        *pixel = Rgba([red, green, blue, 255]);
    }
    Sprite::new(Arc::new(image), MAP_CENTRE, SpriteKind::Detail)
}
