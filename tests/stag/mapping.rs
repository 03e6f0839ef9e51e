//! What `stag map` draws.

use crate::stag_program::{run_on_files, run_on_world};

#[test]
fn it_shows_places_their_contents_and_the_paths_that_actions_change() {
    let locations = [
        "hall | key wand | door",
        "yard | | well",
        "cellar",
        "storeroom | gem",
    ];
    let actions = [
        "open | door, key | | cellar",
        "flood | well | hall",
        "wave | wand | | yard",
        "rub | gem | | hall",
    ];
    let map = run_on_world(
        &["map"],
        &locations,
        "hall -> yard -> hall; cellar -> yard -> cellar",
        &actions,
    )
    .out;
    let line_starting = |start: &str| {
        map.lines()
            .find(|line| line.trim().starts_with(start))
            .expect(start)
    };
    for (start, words) in [
        (
            "place1 [",
            &["hall (start)", "key (artefact)", "door (furniture)"][..],
        ),
        ("place0 [", &["storeroom (out of play)", "gem"]),
        ("place1 -> place2;", &[]),
        ("place2 -> place3 [dir=both]", &[]),
        (
            "place1 -> place3",
            &["dashed", "opened by: open door with key"],
        ),
        ("place2 -> place1", &["solid", "closed by: flood well"]),
        ("anywhere -> place2", &["opened by: wave wand"]),
        ("never -> place1", &["opened by: rub gem"]),
    ] {
        assert!(
            words.iter().all(|word| line_starting(start).contains(word)),
            "{map}"
        );
    }
    assert_eq!(map.matches(" -> ").count(), 6);
}

#[test]
fn markup_in_a_description_is_escaped() {
    let entities = r#"digraph { subgraph locations { { hall [description="<img src=\"x\"/>>]; &lt; \\N"] } } }"#;
    let map = run_on_files(&["map"], entities, "<actions/>").out;
    assert!(
        map.contains(r#">&lt;img src="x"/&gt;&gt;]; &amp;lt; \\N<"#),
        "{map}"
    );
}
