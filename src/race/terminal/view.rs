//! Fits a scene to the screen, in whichever display is in use.

use std::str::FromStr;

use super::cells::CellView;
use super::frame::Frame;
use super::grid::{Grid, Size};
use super::pixels::PixelView;
use super::survey::CellSize;
use crate::race::picture::Scene;

/// The ways to show the framebuffer, best first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Display {
    Kitty,
    Sixel,
    /// Coloured quarter blocks.
    Cells,
    /// Plain characters, with no colour.
    Ascii,
}

impl Display {
    /// Whether it shows real pixels.
    pub fn has_pixels(self) -> bool {
        matches!(self, Display::Kitty | Display::Sixel)
    }
}

impl FromStr for Display {
    type Err = ();

    /// Reads the value of `--display`.
    fn from_str(name: &str) -> Result<Display, ()> {
        match name {
            "kitty" => Ok(Display::Kitty),
            "sixel" => Ok(Display::Sixel),
            "cells" => Ok(Display::Cells),
            "ascii" => Ok(Display::Ascii),
            _ => Err(()),
        }
    }
}

/// All that a view needs to know about the terminal.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub display: Display,
    pub size: Size,
    pub cell: CellSize,
    /// Each resize may have damaged what is on the screen.
    pub resizes: u32,
}

/// A scene's view for one screen.
enum Fitted {
    Cells(CellView),
    Pixels(PixelView),
}

/// A view of one scene, fitted again whenever the screen changes.
pub struct View {
    spare: Size,
    fitted: Option<(Screen, Fitted)>,
}

impl View {
    /// A view that leaves `spare` columns beside the picture, and rows below it.
    pub fn new(spare: Size) -> View {
        View {
            spare,
            fitted: None,
        }
    }

    /// The scene as it is now, in the middle of the screen.
    pub fn draw(&mut self, scene: &Scene, screen: Screen) -> Frame {
        let Screen {
            display,
            size,
            cell,
            ..
        } = screen;
        let room = Size::new(
            size.columns - self.spare.columns,
            size.rows - self.spare.rows,
        );
        self.fitted.take_if(|(old, _)| *old != screen);
        let (_, fitted) = self
            .fitted
            .get_or_insert_with(|| match display.has_pixels() {
                true => (screen, Fitted::Pixels(PixelView::new(scene, room, cell))),
                false => (
                    screen,
                    Fitted::Cells(CellView::new(display, scene, size, room)),
                ),
            });
        match fitted {
            Fitted::Cells(view) => Frame {
                grid: view.draw(scene),
                area: view.area,
                picture: None,
            },
            Fitted::Pixels(view) => {
                let picture = view.draw(scene);
                Frame {
                    grid: Grid::new(size),
                    area: picture.area,
                    picture: Some(picture),
                }
            }
        }
    }
}
