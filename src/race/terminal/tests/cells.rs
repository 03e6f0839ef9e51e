//! Keys from bytes, and pictures as a terminal emulator shows them.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::grid::Palette;
use super::keys::Keyboard;
use super::{Display, Grid, Key, Size, View};
use crate::race::picture::{Scene, ShipImages};
use crate::race::rules::Press::{Faster, Left, Right, Slower};
use crate::race::rules::{ARENAS, Course, Heading, Point, Race, autopilot};

const PANEL: Size = Size::new(15, 1);

fn emulator(size: Size, text: &str) -> vt100::Parser {
    let side = |cells: i32| (cells as u16).try_into().unwrap();
    let mut emulator = vt100::Parser::new(side(size.rows), side(size.columns), 0);
    emulator.process(text.as_bytes());
    emulator
}

/// What can be seen of each cell. A space has no ink to see.
fn seen(emulator: &vt100::Parser) -> Vec<String> {
    let (rows, columns) = emulator.screen().size();
    let cells = (0..rows.get()).flat_map(|row| {
        (0..columns.get()).map(move |column| emulator.screen().cell(row, column).unwrap())
    });
    let describe = |cell: &vt100::Cell| {
        format!(
            "{:?}",
            (
                cell.contents(),
                cell.bgcolor(),
                (cell.contents() != " ").then(|| cell.fgcolor())
            )
        )
    };
    cells.map(describe).collect()
}

#[test]
fn a_run_of_patches_leaves_the_same_screen_as_a_full_redraw() {
    let images = [0, 1].map(ShipImages::built_in);
    for (arena, display, palette, size) in [
        (
            &ARENAS[0],
            Display::Cells,
            Palette::TrueColour,
            Size::new(120, 40),
        ),
        (
            &ARENAS[1],
            Display::Cells,
            Palette::Indexed,
            Size::new(80, 24),
        ),
        (&ARENAS[2], Display::Ascii, Palette::None, Size::new(97, 51)),
    ] {
        let course = Course::new(arena, images.each_ref().map(ShipImages::hull));
        let draw = |scene: &mut Scene, race: &Race| {
            scene.draw(
                images
                    .iter()
                    .zip(race.ships)
                    .map(|(i, s)| (i, s.centre(), s.heading)),
            )
        };
        let (mut race, mut scene) = (Race::new(), Scene::arena(arena));
        let view = View::new(display, &scene, size, PANEL);
        let (mut patched, mut shown) = (emulator(size, ""), None::<Grid>);
        for _ in 0..900 {
            race.step(
                &course,
                [0, 1].map(|seat| autopilot::press(&race, &course, seat)),
            );
            draw(&mut scene, &race);
            let grid = view.draw(&scene);
            patched.process(grid.patch(shown.as_ref(), palette).as_bytes());
            shown = Some(grid);
        }
        let mut fresh = Scene::arena(arena);
        draw(&mut fresh, &race);
        assert!(fresh.frame == scene.frame);
        let whole = View::new(display, &fresh, size, PANEL).draw(&fresh);
        assert!(seen(&patched) == seen(&emulator(size, &whole.patch(None, palette))));
        assert_eq!(whole.patch(shown.as_ref(), palette), "");
    }
}

#[test]
fn all_sixteen_headings_differ_in_shape_at_80_by_24() {
    let (size, images) = (Size::new(80, 24), ShipImages::built_in(0));
    let mut scene = Scene::arena(&ARENAS[0]);
    for display in [Display::Cells, Display::Ascii] {
        let view = View::new(display, &scene, size, PANEL);
        for centre in [(300, 550), (105, 343), (749, 152), (517, 131)] {
            let picture = |steps| {
                scene.draw([(
                    &images,
                    Point::new(centre.0, centre.1),
                    Heading::NORTH.turned(steps),
                )]);
                emulator(size, &view.draw(&scene).patch(None, Palette::None))
                    .screen()
                    .contents()
            };
            assert_eq!(
                (0..16).map(picture).collect::<HashSet<_>>().len(),
                16,
                "{display:?} {centre:?}"
            );
        }
    }
}

#[test]
fn the_classic_arena_keeps_its_colours_and_its_line_at_any_size() {
    let scene = Scene::arena(&ARENAS[0]);
    for size in [(64, 20), (80, 24), (120, 40), (200, 56), (700, 300)].map(|(c, r)| Size::new(c, r))
    {
        let grid = View::new(Display::Cells, &scene, size, PANEL).draw(&scene);
        let text = grid.patch(None, Palette::TrueColour);
        let colours: HashSet<_> = text
            .split("8;2;")
            .skip(1)
            .map(|rest| rest.split('m').next().unwrap())
            .collect();
        assert_eq!(
            colours,
            ["0;0;0", "70;70;135", "210;105;30", "255;255;255"].into()
        );
        assert!(grid.patch(None, Palette::Indexed).contains("48;5;166m"));
    }
}

fn keys(bytes: &str, gap_in_milliseconds: u64) -> Vec<Key> {
    let (mut keyboard, start) = (Keyboard::default(), Instant::now());
    let at = |index| start + Duration::from_millis(gap_in_milliseconds * index);
    bytes
        .bytes()
        .zip(0..)
        .filter_map(|(byte, index)| keyboard.feed(byte, at(index)))
        .collect()
}

#[test]
fn keys_are_read_in_every_form_that_terminals_send() {
    let set = |set| [Faster, Slower, Left, Right].map(|press| Key::Steer(set, press));
    assert_eq!(keys("wSaD", 0), set(0));
    assert_eq!(keys("\x1b[A\x1bOB\x1b[1;5D\x1b\x1b[C", 500), set(1));
    assert_eq!(keys("\x1b[15~\x1bOQé\x1bq\x1b[\x03", 0), [Key::Quit; 2]);
}

#[test]
fn a_held_turn_key_is_slowed_and_quick_taps_are_not() {
    let thirty = "a".repeat(30);
    assert_eq!(keys(&thirty, 33).len(), 8);
    assert_eq!(keys(&thirty, 100).len(), 30);
    assert_eq!(keys(&thirty, 0).len(), 30);
    assert_eq!(keys(&"aw".repeat(15), 15).len(), 30);
    assert_eq!(keys(&"w".repeat(30), 33).len(), 30);
}
