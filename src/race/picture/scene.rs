//! Ships over a background, in the framebuffer. Only the rectangles that ships leave or enter are
//! repainted.

use super::framebuffer::{Colour, Framebuffer};
use super::scenery;
use super::ships::ShipImages;
use crate::race::rules::{Arena, Heading, Point, Rect, SPACE, SPRITE_SIZE, START_LINE};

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

    /// Rubs the ships out, and draws these in their place.
    pub fn draw<'a>(&mut self, ships: impl IntoIterator<Item = (&'a ShipImages, Point, Heading)>) {
        for point in self.ships.drain(..).flat_map(|old| old.rect.points()) {
            self.frame[point] = self.background[point];
        }
        for (images, centre, heading) in ships {
            let rect = Rect::new(centre.x, centre.y, 0, 0).grown(SPRITE_SIZE / 2);
            for (point, pixel) in rect.points().zip(images.image(heading).pixels()) {
                let opacity = u16::from(pixel[3]);
                if opacity > 0 {
                    for (under, over) in self.frame[point].iter_mut().zip(pixel.0) {
                        *under = ((u16::from(over) * opacity + u16::from(*under) * (255 - opacity))
                            / 255) as u8;
                    }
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
