//! The picture of `race spin`: the ship, large, beside its sixteen images.

use std::sync::Arc;

use image::RgbaImage;

use super::boxes::BoxImage;
use super::font::Text;
use super::scenery;
use super::sprite_list::{PALE, SpriteList};
use crate::race::picture::{Scene, ShipImages, Sprite, SpriteKind};
use crate::race::play::colours::HIGHLIGHT;
use crate::race::play::race_screen::{self, FOOTER_MARGIN};
use crate::race::rules::{Heading, Point, Rect};
use crate::race::terminal::{Terminal, View};

const FOCUS: Rect = Rect::new(50, 150, 750, 400);
const NAME_CENTRE: Point = Point::new(425, 85);
const LARGE_CENTRE: Point = Point::new(235, 350);
const LARGE_SIDE: u32 = 330;
/// The sixteen images are in four rows of four, around this point.
const TABLE_CENTRE: Point = Point::new(615, 350);
/// The distance from one image of the table to the next.
const SPACING: i32 = 86;

/// A ship that can be shown on any heading.
pub struct SpinPicture {
    pub scene: Scene,
    ship: ShipImages,
    /// By heading. Each is made when it is first needed.
    large_images: [Option<Arc<RgbaImage>>; Heading::COUNT],
    list: SpriteList,
}

impl SpinPicture {
    /// A picture that shows only the background so far.
    pub fn new(ship: ShipImages) -> SpinPicture {
        SpinPicture {
            scene: Scene::new(scenery::paint_space(), FOCUS),
            ship,
            large_images: Default::default(),
            list: SpriteList::new(),
        }
    }

    /// Draws the large ship on a heading, and marks that heading's image.
    pub fn draw(&mut self, heading: Heading) {
        let (ship, list) = (&self.ship, &mut self.list);
        let name = Text::headline(ship.name.to_uppercase(), 48, ship.colour);
        list.add_text(name, NAME_CENTRE);
        let large = self.large_images[heading.index()]
            .get_or_insert_with(|| Arc::new(ship.large_image(heading, LARGE_SIDE)));
        list.add(Sprite::new(
            Arc::clone(large),
            LARGE_CENTRE,
            SpriteKind::Effect,
        ));
        add_table(list, ship, heading);
        self.scene.draw(list.finish());
    }
}

/// Adds the table of sixteen images, with a frame around the one for `marked`.
fn add_table(list: &mut SpriteList, ship: &ShipImages, marked: Heading) {
    let side = 4 * SPACING + 24;
    let panel = BoxImage::Panel {
        width: side,
        height: side,
    };
    list.add_box(panel, TABLE_CENTRE);
    let frame = BoxImage::Frame {
        width: SPACING - 6,
        height: SPACING - 2,
        colour: HIGHLIGHT,
    };
    list.add_box(frame, place_in_table(marked));
    for steps in 0..Heading::COUNT as i64 {
        let heading = Heading::NORTH.turned(steps);
        let Point { x, y } = place_in_table(heading);
        let image = Arc::clone(ship.image(heading));
        list.add(Sprite::new(image, Point::new(x, y - 9), SpriteKind::Effect));
        list.add_text(Text::new(heading.name(), 10, PALE), Point::new(x, y + 29));
    }
}

/// The middle of a heading's place in the table.
fn place_in_table(heading: Heading) -> Point {
    let index = heading.index() as i32;
    Point::new(
        TABLE_CENTRE.x + (2 * (index % 4) - 3) * SPACING / 2,
        TABLE_CENTRE.y + (2 * (index / 4) - 3) * SPACING / 2,
    )
}

/// Draws one ship by itself.
pub struct SpinScreen {
    picture: SpinPicture,
    view: View,
}

impl SpinScreen {
    /// A screen for this ship.
    pub fn new(ship: &ShipImages) -> SpinScreen {
        SpinScreen {
            picture: SpinPicture::new(ship.clone()),
            view: View::new(FOOTER_MARGIN),
        }
    }

    /// Shows the ship's image for a heading, with a line of text under it.
    pub fn draw(&mut self, heading: Heading, footer: &str, terminal: &mut Terminal) {
        self.picture.draw(heading);
        let (scene, screen) = (&self.picture.scene, terminal.screen);
        if !race_screen::fits(screen.size) {
            terminal.show(
                race_screen::too_small_message(screen.size),
                &scene.framebuffer,
            );
            return;
        }
        let mut frame = self.view.draw(scene, screen);
        race_screen::write_footer(&mut frame, screen.size.rows - 1, footer);
        terminal.show(frame, &scene.framebuffer);
    }
}
