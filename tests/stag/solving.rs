//! `stag solve`: its walkthroughs win, and it says why when it has none.

use crate::host::{CLIENT, GARDEN, Host, launch};
use crate::puzzles;
use crate::support::process::Ended;
use crate::tool::{numbered, on_files, on_world, stag};

#[track_caller]
fn walkthrough(goal: &str, places: &[&str], paths: &str, actions: &[&str]) -> String {
    let ended = on_world(&["solve", "--goal", goal], places, paths, actions);
    assert_eq!((ended.code, ended.err.as_str()), (Some(0), ""));
    ended.out.trim_end().replace('\n', "; ")
}

/// One coin must buy two things, and thirty levers, all needed, can be pulled and pushed in any order.
fn hopeless_in_many_ways(limit: &str) -> Ended {
    let each = |pattern| numbered(pattern, 30);
    let places = [
        format!("hall | coin | {}", each("lever#").join(" ")),
        format!("storeroom | hat cane prize | {}", each("light#").join(" ")),
    ];
    let mut actions = [
        each("pull | lever# | | light#"),
        each("push | lever# | light#"),
    ]
    .concat();
    actions.push(format!(
        "win | hat, cane, {} | | prize",
        each("light#").join(",")
    ));
    actions.extend([
        "buy | coin | coin | hat".into(),
        "rent | coin | coin | cane".into(),
    ]);
    on_world(&["solve", "--goal=prize", limit], &places, "", &actions)
}

#[test]
fn a_walkthrough_piped_into_the_client_wins_the_bundled_world() {
    let solved = stag(&[
        "solve",
        "res/worlds/lighthouse.dot",
        "res/worlds/lighthouse.xml",
        "--goal",
        "Medal",
    ]);
    let host = Host::start(&[]);
    let mut client = launch(CLIENT, &["Ann", "--port", &host.port.to_string()]);
    client.type_bytes(solved.out.as_bytes());
    assert_eq!(client.finish().code, Some(0));
    assert!(host.ask("Ann: inv").contains("medal"));
}

#[test]
fn the_goal_is_held_stood_in_or_stood_beside_with_no_needless_step() {
    let solve = |goal| {
        walkthrough(
            goal,
            &["hall | hat", "yard | spade | pump"],
            "hall -> yard -> hall",
            &["wave | hat | | hall"],
        )
    };
    assert_eq!(solve("spade"), "goto yard; get spade");
    assert_eq!(solve("yard"), "goto yard");
    assert_eq!(solve("pump"), "goto yard");
    assert_eq!(solve("hall"), "");
}

#[test]
fn it_drops_a_thing_if_that_makes_a_command_clear() {
    let places = [
        "hall | key",
        "porch | | door",
        "cave | | lamp",
        "storeroom | gem",
    ];
    let actions = [
        "open | door, key | | cave",
        "rub | lamp | | gem",
        "rub | lamp, key | gem",
    ];
    let ambiguous_with_the_key =
        "get key; goto porch; open door with key; drop key; goto cave; rub lamp; get gem";
    assert_eq!(
        walkthrough("gem", &places, "hall -> porch", &actions),
        ambiguous_with_the_key
    );
}

#[test]
fn it_knows_that_dying_drops_what_is_carried() {
    let places = ["hall", "pit | gem | spikes", "vault"];
    let actions = ["touch | spikes | health", "pray | hall, gem | | vault"];
    assert_eq!(
        on_world(&["solve", "--goal=vault"], &places, "hall -> pit", &actions).code,
        Some(1)
    );
}

#[test]
fn it_solves_a_long_chain_of_puzzles_among_junk_and_traps() {
    let [entities, actions] = puzzles::chain(30);
    let ended = on_files(&["solve", "--goal=key30"], &entities, &actions);
    assert_eq!(ended.out.matches("open gate").count(), 30);
    assert!(ended.out.ends_with("get key30\n") && !ended.out.contains("junk"));
}

#[test]
fn impossible_is_exit_1() {
    let places = ["hall | coin", "storeroom | hat cane prize moon"];
    let actions = [
        "buy | coin | coin | hat",
        "rent | coin | coin | cane",
        "win | hat, cane | | prize",
    ];
    for goal in ["--goal=prize", "--goal=moon"] {
        let ended = on_world(&["solve", goal], &places, "", &actions);
        assert_eq!((ended.code, ended.out.as_str()), (Some(1), ""));
        assert!(ended.err.contains("impossible"));
    }
}

#[test]
fn giving_up_is_exit_3_and_names_the_limit() {
    for limit in ["--max-mib=1", "--timeout-seconds=0.01"] {
        let ended = hopeless_in_many_ways(limit);
        assert_eq!((ended.code, ended.out.as_str()), (Some(3), ""));
        assert!(
            ended.err.contains(&format!(
                "gave up at the limit of {}.",
                limit.replace('=', " ")
            )),
            "{}",
            ended.err
        );
    }
}

#[test]
fn an_unknown_goal_or_a_broken_world_is_exit_2() {
    assert_eq!(
        stag(&["solve", GARDEN[0], GARDEN[1], "--goal=grail"]).code,
        Some(2)
    );
    assert_eq!(stag(&["solve", GARDEN[0], GARDEN[1]]).code, Some(2));
    assert_eq!(
        on_files(&["solve", "--goal=hall"], "digraph {", "<actions/>").code,
        Some(2)
    );
}
