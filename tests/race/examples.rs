//! Runs the race's two examples. They are included as modules, so Cargo need not build them first.

// The examples' `main` functions are not called here.
#[allow(dead_code)]
#[path = "../../examples/framebuffer.rs"]
mod framebuffer;
#[allow(dead_code)]
#[path = "../../examples/rollback.rs"]
mod rollback;

#[test]
fn the_rollback_example_corrects_wrong_predictions_and_both_machines_end_equal() {
    let mut output = Vec::new();
    rollback::simulate(&mut output).unwrap();
    let output = String::from_utf8(output).unwrap();

    // Player 2 presses on tick 2. Machine 1 learns that on tick 5, when car 2 has moved four times.
    let correction = "machine 1 predicted tick 2 wrongly: [6, 0] becomes [6, 4]";
    assert!(output.contains(correction), "{output}");
    // Each of the four presses is predicted wrongly once, by the other machine.
    assert_eq!(output.matches("wrongly").count(), 4, "{output}");
    // A press on tick t adds 14 - t to the distance: 14 + 8 for car 1, and 12 + 5 for car 2.
    assert_eq!(
        output.lines().last(),
        Some("Both machines agree: [22, 17].")
    );
}

#[test]
fn the_framebuffer_example_moves_its_square_to_the_edge_saves_it_and_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("square.ppm");
    let keys = format!("{}Sspqd", "a".repeat(40));
    let mut output = Vec::new();
    framebuffer::play(keys.as_bytes(), &mut output, &file).unwrap();

    let saved = image::open(file).unwrap().into_rgb8();
    assert_eq!(saved.dimensions(), (64, 40));
    let yellow = saved
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0 == [255, 220, 0]);
    let places: Vec<_> = yellow.map(|(x, y, _)| (x, y)).collect();
    assert_eq!(
        (places[0], places[35], places.len()),
        ((0, 22), (5, 27), 36)
    );

    let [rows, columns] = [24, 80].map(|cells: u16| cells.try_into().unwrap());
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    terminal.process(&output);
    for (x, y, pixel) in saved.enumerate_pixels() {
        let cell = terminal.screen().cell(y as u16 / 2, x as u16).unwrap();
        let shown = if y % 2 == 0 {
            cell.fgcolor()
        } else {
            cell.bgcolor()
        };
        let [red, green, blue] = pixel.0;
        assert_eq!(
            (cell.contents(), shown),
            ("▀", vt100::Color::Rgb(red, green, blue))
        );
    }
}
