//! Runs `examples/rollback.rs`. It is included as a module, so Cargo need not build it first.

// The example's `main` is not called here.
#[allow(dead_code)]
#[path = "../../examples/rollback.rs"]
mod example;

#[test]
fn the_rollback_example_corrects_wrong_predictions_and_both_machines_end_equal() {
    let mut output = Vec::new();
    example::simulate(&mut output).unwrap();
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
