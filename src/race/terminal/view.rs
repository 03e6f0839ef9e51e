//! Turns a scene into a frame, with characters or with real pixels.

use super::cells::CellView;
use super::environment;
use super::frame::Frame;
use super::grid::{Grid, Margin, Size};
use super::pixels::PixelView;
use super::screen_info::ScreenInfo;
use crate::race::picture::Scene;

/// A scene fitted to one screen, in one of the two ways.
enum FittedView {
    Cells(CellView),
    Pixels(PixelView),
}

/// A view of one scene. Fitting it to a screen is slow, so that is repeated only when the screen changes.
pub struct View {
    /// With real pixels no rows are left free above, because the picture can show small text itself.
    margin: Margin,
    fitted: Option<FittedView>,
    /// The screen that `fitted` was made for.
    screen: Option<ScreenInfo>,
}

impl View {
    /// A view that leaves a margin for text.
    pub fn new(margin: Margin) -> View {
        View {
            margin,
            fitted: None,
            screen: None,
        }
    }

    /// A frame that shows the scene as it is now, in the middle of the screen.
    pub fn draw(&mut self, scene: &Scene, screen: ScreenInfo) -> Frame {
        if self.screen != Some(screen) {
            self.screen = Some(screen);
            self.fitted = None;
        }
        let fit_now = || fit(scene, screen, self.margin);
        match self.fitted.get_or_insert_with(fit_now) {
            FittedView::Cells(view) => Frame {
                grid: view.draw(scene),
                area: view.layout.area,
                picture: None,
            },
            FittedView::Pixels(view) => {
                let picture = view.draw(scene);
                Frame {
                    grid: Grid::new(screen.size),
                    area: picture.area,
                    picture: Some(picture),
                }
            }
        }
    }
}

/// Fits a scene to a screen.
fn fit(scene: &Scene, screen: ScreenInfo, margin: Margin) -> FittedView {
    let Size { columns, rows } = screen.size;
    if screen.display.has_pixels() {
        // An image that touches the bottom row can make the screen scroll.
        let available = Size::new(columns, rows - margin.below.max(1));
        FittedView::Pixels(PixelView::new(scene, available, screen.cell))
    } else {
        let depth = environment::colour_depth(screen.display);
        FittedView::Cells(CellView::new(depth, scene, screen.size, margin))
    }
}
