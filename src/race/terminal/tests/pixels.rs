//! The sixel and kitty views, decoded and held against the framebuffer.

use super::emulator::{Emulator, TEXT};
use crate::race::picture::{Framebuffer, Lens, Scene, ShipImages};
use crate::race::rules::{ARENAS, COUNTDOWN_TICKS, Course, Point, Race, Rect, autopilot};
use crate::race::terminal::frame::Encoder;
use crate::race::terminal::grid::Inks;
use crate::race::terminal::pixels::sixel;
use crate::race::terminal::survey::CellSize;
use crate::race::terminal::{Display, Screen, Size, View};

/// A race on an emulated terminal.
struct Rig {
    images: [ShipImages; 2],
    course: Course,
    race: Race,
    scene: Scene,
    screen: Screen,
    view: View,
    encoder: Encoder,
    emulator: Emulator,
    area: Rect,
    /// Cells with text over the picture.
    text: Option<Rect>,
}

impl Rig {
    fn new(display: Display, arena: usize, columns: i32, rows: i32) -> Rig {
        let images = [0, 2].map(ShipImages::built_in);
        let screen = Screen {
            display,
            size: Size::new(columns, rows),
            cell: CellSize {
                width: 9,
                height: 17,
            },
            resizes: 0,
        };
        Rig {
            course: Course::new(&ARENAS[arena], images.each_ref().map(ShipImages::hull)),
            images,
            race: Race {
                tick: COUNTDOWN_TICKS,
                ..Race::new()
            },
            scene: Scene::arena(&ARENAS[arena]),
            screen,
            view: View::new(Size::new(15, 1)),
            encoder: Encoder::new(display, Inks::TrueColour),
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
            cells
                .points()
                .for_each(|at| frame.grid.write(at, "x", [255; 3]));
            frame.uncover(cells);
        }
        self.area = frame.area;
        let sent = self.encoder.encode(frame);
        self.emulator.process(&sent);
        sent.len()
    }

    /// Shows some frames, each some ticks after the last.
    fn fly(&mut self, frames: usize, ticks: usize) {
        for _ in 0..frames {
            for _ in 0..ticks {
                let presses = [0, 1].map(|seat| autopilot::press(&self.race, &self.course, seat));
                self.race.step(&self.course, presses);
            }
            self.show();
        }
    }

    /// Whether the screen shows a part of the framebuffer at some width, and none of it under the text.
    fn shows(&self, part: Rect, width: i32) -> bool {
        // Sixel counts colour in percentages, which costs one more.
        let tolerance = if self.screen.display == Display::Kitty {
            0
        } else {
            sixel::TOLERANCE + 1
        };
        let expected = Lens::fitting(part, width, 1000).cut(&self.scene.frame, part);
        let shot = self.emulator.screenshot();
        expected
            .rect
            .points()
            .zip(expected.pixels)
            .all(|(at, colour)| {
                let (x, y) = (self.area.left * 9 + at.x, self.area.top * 17 + at.y);
                let pixel = shot[(x as u32, y as u32)];
                if self
                    .text
                    .is_some_and(|cells| cells.overlaps(Rect::new(x / 9, y / 17, 1, 1)))
                {
                    return pixel == TEXT;
                }
                let colour = if width == part.width() {
                    self.scene.frame[Point::new(part.left + at.x, part.top + at.y)]
                } else {
                    colour
                };
                (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= tolerance)
            })
    }
}

const BOTH: [Display; 2] = [Display::Sixel, Display::Kitty];

#[test]
fn a_run_of_patches_leaves_the_framebuffer_on_the_screen_even_with_frames_dropped() {
    for (display, arena) in BOTH
        .into_iter()
        .flat_map(|display| [(display, 0), (display, 1)])
    {
        let mut rig = Rig::new(display, arena, 120, 40);
        for ticks in [1, 3, 40] {
            rig.fly(55, ticks);
            assert!(
                rig.shows(Framebuffer::ALL, 850),
                "{display:?} {arena} {ticks}"
            );
        }
    }
}

#[test]
fn a_smaller_window_gets_the_track_at_full_size_and_then_shrunk() {
    for display in BOTH {
        let mut rig = Rig::new(display, 2, 120, 40);
        for (columns, rows, width) in [(110, 35, 770), (80, 24, 578), (64, 20, 441)] {
            rig.show();
            rig.screen.size = Size::new(columns, rows);
            rig.emulator = Emulator::new(rig.screen);
            rig.fly(17, 5);
            assert!(rig.shows(rig.scene.focus, width), "{display:?} {columns}");
        }
    }
}

#[test]
fn text_over_the_picture_stays_readable_and_leaves_no_trace() {
    for display in BOTH {
        let mut rig = Rig::new(display, 0, 120, 40);
        for text in [
            None,
            Some(Rect::new(40, 25, 30, 8)),
            Some(Rect::new(50, 28, 5, 3)),
            None,
        ] {
            rig.text = text;
            rig.fly(20, 1);
            assert!(rig.shows(Framebuffer::ALL, 850), "{display:?} {text:?}");
        }
    }
}

#[test]
fn a_still_picture_is_sent_again_only_as_sixel_and_once_in_sixty_frames() {
    for (display, expected) in BOTH.into_iter().zip([1, 0]) {
        let mut rig = Rig::new(display, 0, 120, 40);
        rig.show();
        rig.emulator.lose_sixels();
        assert_eq!((0..60).filter(|_| rig.show() > 0).count(), expected);
        assert!(rig.shows(Framebuffer::ALL, 850));
    }
}
