//! Tests the sixel and kitty displays, by decoding their output and comparing it with the framebuffer.

use super::emulator::{Emulator, TEXT};
use crate::race::picture::{Framebuffer, Scaler, Scene, ShipImages};
use crate::race::rules::{ARENAS, COUNTDOWN_TICKS, Course, Point, Race, Rect, Seat, autopilot};
use crate::race::terminal::frame::FrameEncoder;
use crate::race::terminal::grid::ColourDepth;
use crate::race::terminal::pixels::sixel;
use crate::race::terminal::screen_info::CellSize;
use crate::race::terminal::{DisplayMode, ScreenInfo, Size, View};

const CELL: CellSize = CellSize {
    width: 9,
    height: 17,
};
const PIXEL_DISPLAYS: [DisplayMode; 2] = [DisplayMode::Sixel, DisplayMode::Kitty];

/// A race on an emulated terminal.
struct EmulatedRace {
    images: [ShipImages; 2],
    course: Course,
    race: Race,
    scene: Scene,
    screen: ScreenInfo,
    view: View,
    encoder: FrameEncoder,
    emulator: Emulator,
    area: Rect,
    /// Cells with text over the picture.
    text: Option<Rect>,
}

impl EmulatedRace {
    /// A race just after its countdown, on a terminal of some size.
    fn new(display: DisplayMode, arena: usize, columns: i32, rows: i32) -> EmulatedRace {
        let images = [0, 2].map(ShipImages::built_in);
        let screen = ScreenInfo {
            display,
            size: Size::new(columns, rows),
            cell: CELL,
            resizes: 0,
        };
        EmulatedRace {
            course: Course::new(
                &ARENAS[arena],
                images.each_ref().map(ShipImages::collision_mask),
            ),
            images,
            race: Race {
                tick: COUNTDOWN_TICKS,
                ..Race::new()
            },
            scene: Scene::arena(&ARENAS[arena]),
            screen,
            view: View::new(Size::new(15, 1)),
            encoder: FrameEncoder::new(display, ColourDepth::TrueColour),
            emulator: Emulator::new(screen),
            area: Rect::new(0, 0, 0, 0),
            text: None,
        }
    }

    /// Shows a frame, and returns its size in bytes.
    fn show(&mut self) -> usize {
        self.scene.draw_race(&self.images, &self.race);
        let mut frame = self.view.draw(&self.scene, self.screen);
        if let Some(cells) = self.text {
            for at in cells.points() {
                frame.grid.write(at, "x", [255; 3]);
            }
            frame.reserve_for_text(cells);
        }
        self.area = frame.area;
        let sent = self.encoder.encode(frame);
        self.emulator.process(&sent);
        sent.len()
    }

    /// Shows some frames. The autopilots fly for `ticks` between one frame and the next.
    fn fly(&mut self, frames: usize, ticks: usize) {
        for _ in 0..frames {
            for _ in 0..ticks {
                let presses = Seat::BOTH.map(|seat| {
                    autopilot::press(&self.race, &self.course, seat, Default::default())
                });
                self.race.step(&self.course, presses);
            }
            self.show();
        }
    }

    /// Whether the screen shows `part` of the framebuffer, scaled to `width`, with the text still visible.
    fn shows(&self, part: Rect, width: i32) -> bool {
        // Sixel rounds colours to percentages, so they can be wrong by one more.
        let tolerance = if self.screen.display == DisplayMode::Kitty {
            0
        } else {
            sixel::TOLERANCE + 1
        };
        let expected = Scaler::fitting(part, width, 1000).copy(&self.scene.framebuffer, part);
        let shot = self.emulator.screenshot();
        for (at, scaled_colour) in expected.rect.points().zip(expected.pixels) {
            let x = self.area.left * CELL.width + at.x;
            let y = self.area.top * CELL.height + at.y;
            let pixel = shot[(x as u32, y as u32)];
            let cell = Point::new(x / CELL.width, y / CELL.height);
            // At full size, compare with the framebuffer itself, so that `Scaler` is tested too.
            let colour = if width == part.width() {
                self.scene.framebuffer[Point::new(part.left + at.x, part.top + at.y)]
            } else {
                scaled_colour
            };
            let is_right = if self.text.is_some_and(|text| text.contains_point(cell)) {
                pixel == TEXT
            } else {
                (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= tolerance)
            };
            if !is_right {
                return false;
            }
        }
        true
    }
}

#[test]
fn sending_only_changes_leaves_the_framebuffer_on_the_screen_even_with_frames_dropped() {
    for display in PIXEL_DISPLAYS {
        for arena in [0, 1] {
            let mut game = EmulatedRace::new(display, arena, 120, 40);
            for ticks in [1, 3, 40] {
                game.fly(55, ticks);
                assert!(
                    game.shows(Framebuffer::ALL, 850),
                    "{display:?} {arena} {ticks}"
                );
            }
        }
    }
}

#[test]
fn a_smaller_window_gets_the_track_at_full_size_and_then_shrunk() {
    for display in PIXEL_DISPLAYS {
        let mut game = EmulatedRace::new(display, 2, 120, 40);
        for (columns, rows, width) in [(110, 35, 770), (80, 24, 578), (64, 20, 441)] {
            game.show();
            game.screen.size = Size::new(columns, rows);
            game.emulator = Emulator::new(game.screen);
            game.fly(17, 5);
            assert!(game.shows(game.scene.focus, width), "{display:?} {columns}");
        }
    }
}

#[test]
fn text_over_the_picture_stays_readable_and_leaves_no_trace() {
    for display in PIXEL_DISPLAYS {
        let mut game = EmulatedRace::new(display, 0, 120, 40);
        for text in [
            None,
            Some(Rect::new(40, 25, 30, 8)),
            Some(Rect::new(50, 28, 5, 3)),
            None,
        ] {
            game.text = text;
            game.fly(20, 1);
            assert!(game.shows(Framebuffer::ALL, 850), "{display:?} {text:?}");
        }
    }
}

#[test]
fn a_still_picture_is_sent_again_only_as_sixel_and_once_in_sixty_frames() {
    for (display, expected) in [(DisplayMode::Sixel, 1), (DisplayMode::Kitty, 0)] {
        let mut game = EmulatedRace::new(display, 0, 120, 40);
        game.show();
        game.emulator.lose_sixels();
        let bytes_sent: Vec<_> = (0..60).map(|_| game.show()).collect();
        let frames_sent = bytes_sent.iter().filter(|&&bytes| bytes > 0).count();
        assert_eq!(frames_sent, expected);
        assert!(game.shows(Framebuffer::ALL, 850));
    }
}
