//! Draws ships over a background, in the framebuffer.
//!
//! Repainting all 552,500 pixels for each frame would be slow. So we keep a copy of the background,
//! and repaint only the squares where the ships were and where they are now ("dirty rectangles").

use super::framebuffer::{BLACK, Colour, Framebuffer};
use super::scenery;
use super::ships::ShipImages;
use crate::race::rules::{Arena, Heading, Point, Race, Rect, SPACE, SPRITE_SIZE, Seat};

/// A ship to draw.
pub struct Sprite<'a> {
    pub images: &'a ShipImages,
    pub centre: Point,
    pub heading: Heading,
}

/// A ship that is in the framebuffer now.
pub struct DrawnShip {
    /// The square that its image covers.
    pub rect: Rect,
    pub centre: Point,
    pub heading: Heading,
    pub colour: Colour,
}

/// The framebuffer, with some facts that help to show it in a small terminal.
pub struct Scene {
    pub framebuffer: Framebuffer,
    /// The picture without any ships.
    pub background: Framebuffer,
    /// The part to show if there is no room for all of it.
    pub focus: Rect,
    /// The start line is so thin that it would vanish when scaled down, so views look for it here.
    pub start_line: Option<Rect>,
    pub ships: Vec<DrawnShip>,
}

impl Scene {
    /// An arena with no ships yet.
    pub fn arena(arena: &Arena) -> Scene {
        Scene::new(
            scenery::paint(arena),
            SPACE.grown(10),
            Some(arena.start_line),
        )
    }

    /// Empty space, with a focus that is just large enough for one ship at `centre`.
    pub fn close_up(centre: Point) -> Scene {
        let focus = Rect::new(centre.x, centre.y, 0, 0).grown(SPRITE_SIZE * 3 / 4);
        Scene::new(Framebuffer::new(BLACK), focus, None)
    }

    /// Draws a race's two ships, with each seat's images.
    pub fn draw_race(&mut self, images: &[ShipImages; 2], race: &Race) {
        self.draw(&Seat::BOTH.map(|seat| Sprite {
            images: &images[seat],
            centre: race.ships[seat].centre(),
            heading: race.ships[seat].heading,
        }));
    }

    /// Erases the ships of the last frame, and draws these.
    pub fn draw(&mut self, sprites: &[Sprite]) {
        self.erase_ships();
        for sprite in sprites {
            self.draw_sprite(sprite);
        }
    }

    /// A scene with no ships.
    fn new(background: Framebuffer, focus: Rect, start_line: Option<Rect>) -> Scene {
        Scene {
            framebuffer: background.clone(),
            background,
            focus,
            start_line,
            ships: Vec::new(),
        }
    }

    /// Copies the background over each ship's square.
    fn erase_ships(&mut self) {
        for DrawnShip { rect, .. } in self.ships.drain(..) {
            for y in rect.top..rect.bottom {
                let background = self.background.row(rect, y);
                self.framebuffer
                    .row_mut(rect, y)
                    .copy_from_slice(background);
            }
        }
    }

    /// Draws one ship, and remembers where it is.
    fn draw_sprite(&mut self, sprite: &Sprite) {
        let Sprite {
            images,
            centre,
            heading,
        } = *sprite;
        let rect = Rect::new(centre.x, centre.y, 0, 0).grown(SPRITE_SIZE / 2);
        // The image has four bytes for each pixel: red, green, blue and opacity.
        let (pixels, _) = images.image(heading).as_raw().as_chunks::<4>();
        for (row, image_row) in pixels.chunks(SPRITE_SIZE as usize).enumerate() {
            let screen_row = self.framebuffer.row_mut(rect, rect.top + row as i32);
            for (screen_pixel, &image_pixel) in screen_row.iter_mut().zip(image_row) {
                blend(screen_pixel, image_pixel);
            }
        }
        self.ships.push(DrawnShip {
            rect,
            centre,
            heading,
            colour: images.colour,
        });
    }
}

/// Alpha blending: paints a pixel that may be partly transparent. An opacity of 0 keeps the old
/// colour, 255 replaces it, and 128 gives about half of each.
fn blend(under: &mut Colour, over: [u8; 4]) {
    let opacity = u16::from(over[3]);
    if opacity == 0 {
        return;
    }
    for channel in 0..3 {
        let mixed =
            u16::from(over[channel]) * opacity + u16::from(under[channel]) * (255 - opacity);
        under[channel] = (mixed / 255) as u8;
    }
}
