//! The views made of characters, as a terminal emulator shows them.

use std::collections::HashSet;

use crate::race::picture::{Scene, ShipImages};
use crate::race::rules::{ARENAS, Course, Heading, Point, Race, autopilot};
use crate::race::terminal::cells::CellView;
use crate::race::terminal::grid::Inks;
use crate::race::terminal::{Display, Grid, Size};

fn view_of(display: Display, scene: &Scene, size: Size) -> CellView {
    CellView::new(
        display,
        scene,
        size,
        Size::new(size.columns - 15, size.rows - 1),
    )
}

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
    for (arena, display, inks, size) in [
        (
            &ARENAS[0],
            Display::Cells,
            Inks::TrueColour,
            Size::new(120, 40),
        ),
        (&ARENAS[1], Display::Cells, Inks::Indexed, Size::new(80, 24)),
        (&ARENAS[2], Display::Ascii, Inks::None, Size::new(97, 51)),
    ] {
        let course = Course::new(arena, images.each_ref().map(ShipImages::hull));
        let (mut race, mut scene) = (Race::new(), Scene::arena(arena));
        let view = view_of(display, &scene, size);
        let (mut patched, mut shown) = (emulator(size, ""), None::<Grid>);
        for _ in 0..900 {
            race.step(
                &course,
                [0, 1].map(|seat| autopilot::press(&race, &course, seat)),
            );
            scene.draw_race(&images, &race);
            let grid = view.draw(&scene);
            patched.process(grid.patch(shown.as_ref(), inks).as_bytes());
            shown = Some(grid);
        }
        let mut fresh = Scene::arena(arena);
        fresh.draw_race(&images, &race);
        assert!(fresh.frame == scene.frame);
        let whole = view_of(display, &fresh, size).draw(&fresh);
        assert!(seen(&patched) == seen(&emulator(size, &whole.patch(None, inks))));
        assert_eq!(whole.patch(shown.as_ref(), inks), "");
    }
}

#[test]
fn all_sixteen_headings_differ_in_shape_at_80_by_24() {
    let (size, images) = (Size::new(80, 24), ShipImages::built_in(0));
    let mut scene = Scene::arena(&ARENAS[0]);
    for display in [Display::Cells, Display::Ascii] {
        let view = view_of(display, &scene, size);
        for centre in [(300, 550), (105, 343), (749, 152), (517, 131)] {
            let picture = |steps| {
                scene.draw([(
                    &images,
                    Point::new(centre.0, centre.1),
                    Heading::NORTH.turned(steps),
                )]);
                emulator(size, &view.draw(&scene).patch(None, Inks::None))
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
        let grid = view_of(Display::Cells, &scene, size).draw(&scene);
        let text = grid.patch(None, Inks::TrueColour);
        let colours: HashSet<_> = text
            .split("8;2;")
            .skip(1)
            .map(|rest| rest.split('m').next().unwrap())
            .collect();
        assert_eq!(
            colours,
            ["0;0;0", "70;70;135", "210;105;30", "255;255;255"].into()
        );
        assert!(grid.patch(None, Inks::Indexed).contains("48;5;166m"));
    }
}
