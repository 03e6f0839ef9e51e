//! Ships over a background, in the framebuffer. Only the rectangles that ships leave or enter are
//! repainted.

use super::framebuffer::{Colour, Framebuffer};
use super::scenery;
use super::ships::ShipImages;
use crate::race::rules::{Arena, Heading, Point, Race, Rect, SPACE, SPRITE_SIZE, START_LINE};

/// Where a ship has been drawn.
pub struct Placed {
    pub rect: Rect,
    pub centre: Point,
    pub heading: Heading,
    pub colour: Colour,
}

/// The framebuffer, and what a view needs to know to show it well.
pub struct Scene {
    pub frame: Framebuffer,
    /// The frame as it would be without ships.
    pub background: Framebuffer,
    /// The part worth showing where there is little room.
    pub focus: Rect,
    /// A line too thin to survive shrinking, which a view must keep visible.
    pub line: Option<Rect>,
    pub ships: Vec<Placed>,
}

impl Scene {
    /// An arena with no ships yet.
    pub fn arena(arena: &Arena) -> Scene {
        Scene::new(scenery::paint(arena), SPACE.grown(10), Some(START_LINE))
    }

    /// Empty space, seen close up around one point.
    pub fn close_up(centre: Point) -> Scene {
        let focus = Rect::new(centre.x, centre.y, 0, 0).grown(SPRITE_SIZE * 3 / 4);
        Scene::new(Framebuffer::new([0; 3]), focus, None)
    }

    /// Draws a race's two ships, by seat.
    pub fn draw_race(&mut self, images: &[ShipImages; 2], race: &Race) {
        let ships = images.iter().zip(race.ships);
        self.draw(ships.map(|(images, ship)| (images, ship.centre(), ship.heading)));
    }

    /// Rubs the ships out, and draws these in their place.
    pub fn draw<'a>(&mut self, ships: impl IntoIterator<Item = (&'a ShipImages, Point, Heading)>) {
        for Placed { rect, .. } in self.ships.drain(..) {
            for y in rect.top..rect.bottom {
                self.frame
                    .row_mut(rect, y)
                    .copy_from_slice(self.background.row(rect, y));
            }
        }
        for (images, centre, heading) in ships {
            let rect = Rect::new(centre.x, centre.y, 0, 0).grown(SPRITE_SIZE / 2);
            let (pixels, _) = images.image(heading).as_raw().as_chunks();
            for (row, y) in pixels.chunks(SPRITE_SIZE as usize).zip(rect.top..) {
                for (under, &over) in self.frame.row_mut(rect, y).iter_mut().zip(row) {
                    blend(under, over);
                }
            }
            let colour = images.colour;
            self.ships.push(Placed {
                rect,
                centre,
                heading,
                colour,
            });
        }
    }

    /// A scene with no ships.
    fn new(background: Framebuffer, focus: Rect, line: Option<Rect>) -> Scene {
        Scene {
            frame: background.clone(),
            background,
            focus,
            line,
            ships: Vec::new(),
        }
    }
}

/// Paints a pixel that may be partly transparent.
fn blend(under: &mut Colour, [red, green, blue, opacity]: [u8; 4]) {
    let mix = |over: u8, under: u8| {
        let sum =
            u16::from(over) * u16::from(opacity) + u16::from(under) * u16::from(255 - opacity);
        (sum / 255) as u8
    };
    if opacity > 0 {
        *under = [
            mix(red, under[0]),
            mix(green, under[1]),
            mix(blue, under[2]),
        ];
    }
}
