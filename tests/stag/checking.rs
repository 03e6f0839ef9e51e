//! What `stag check` finds, and what it lets pass.

use crate::puzzles;
use crate::tool::{on_files, on_world, stag};

/// The first line of each problem.
#[track_caller]
fn problems(places: &[impl AsRef<str>], paths: &str, actions: &[impl AsRef<str>]) -> Vec<String> {
    let ended = on_world(&["check"], places, paths, actions);
    let found: Vec<_> = ended
        .out
        .lines()
        .filter(|line| line.starts_with(['e', 'a']))
        .map(String::from)
        .collect();
    assert_eq!(ended.code, Some(i32::from(!found.is_empty())));
    found
}

#[test]
fn our_own_worlds_are_clean() {
    for world in [
        "worlds/garden",
        "worlds/lighthouse",
        "scenarios/manor",
        "scenarios/apiary",
    ] {
        let ended = stag(&[
            "check",
            &format!("res/{world}.dot"),
            &format!("res/{world}.xml"),
        ]);
        assert_eq!(
            (ended.code, ended.out + &ended.err),
            (Some(0), "No problems found.\n".into())
        );
    }
}

#[test]
fn a_large_world_is_played_through_and_clean() {
    let [entities, actions] = puzzles::chain(20);
    let ended = on_files(&["check"], &entities, &actions);
    assert_eq!(ended.out + &ended.err, "No problems found.\n");
}

#[test]
fn a_problem_comes_with_its_source_line() {
    let ended = on_files(
        &["check"],
        "digraph { subgraph locations { { wood }\n\t{ attic } /* \x1b[2J */\n} }",
        "<actions><action>\n  <triggers><keyphrase>chop</keyphrase></triggers>\n  <subjects><entity>axe</entity></subjects>\n</action></actions>",
    );
    let expected = r"e:2:4: warning: `attic` cannot be reached: no path from the start leads there, even after every action that can run
    { attic } /* \u{1b}[2J */
      ^
a:3:13: warning: this action can never run: `axe` is not in the entities file
    <subjects><entity>axe</entity></subjects>
              ^
";
    assert_eq!((ended.code, ended.out.as_str()), (Some(1), expected));
}

#[test]
fn triggers_may_hold_neither_a_name_nor_a_reserved_word() {
    let actions = [
        "ring bell, ringbell | bell",
        "look under | bell",
        "hall pass | bell",
    ];
    assert_eq!(
        problems(&["hall | bell"], "", &actions),
        [
            "a:2:19: warning: this trigger contains the name of the entity `bell`",
            "a:3:19: warning: this trigger contains the reserved word `look`",
            "a:4:1: warning: this action can never run: the command made of a trigger and its subjects does not match it",
            "a:4:19: warning: the trigger `hall pass` never works: it names an entity that the action does not list",
        ]
    );
}

#[test]
fn an_action_never_runs_if_a_subject_is_out_of_reach_or_they_never_meet() {
    let places = [
        "hall | horn | oven",
        "yard | | pump",
        "storeroom | gem | dog",
    ];
    let actions = [
        "rub | gem",
        "join | oven, pump",
        "call | horn | | dog",
        "wash | dog, pump",
    ];
    assert_eq!(
        problems(&places, "hall -> yard", &actions),
        [
            "a:2:1: warning: this action can never run: no player can ever get to `gem`",
            "a:3:1: warning: this action can never run: its subjects are never in one place",
        ]
    );
}

#[test]
fn a_key_that_is_used_up_cannot_open_a_second_door() {
    let places = ["hall | key | door", "cellar | | safe", "vault"];
    let actions = [
        "open | door, key | key | cellar",
        "open | safe, key | | vault",
    ];
    assert_eq!(
        problems(&places, "", &actions),
        [
            "e:4:3: warning: `vault` cannot be reached: a lone player always loses something that the way there needs",
            "a:3:1: warning: this action can never run: a lone player always loses one of its subjects on the way to the others",
        ]
    );
}

#[test]
fn actions_must_differ_in_a_trigger_or_a_subject() {
    let places = ["hall | lamp rag", "storeroom | gem"];
    assert_eq!(
        problems(
            &places,
            "",
            &["rub | lamp | | gem", "rub, shine | lamp | rag"]
        ),
        [
            "a:2:1: warning: this action can never run: no command of a trigger and subjects can tell it apart from the action on line 3"
        ]
    );
    assert_eq!(
        problems(&places, "", &["rub | lamp | | gem", "rub | lamp, rag"]),
        [""; 0]
    );
}

#[test]
fn an_extra_subject_that_is_always_there_tells_nothing_apart() {
    let actions = ["open | door", "open | door, bell | | hall"];
    assert!(problems(&["hall | | door bell"], "", &actions)[0].ends_with("the action on line 3"));
    assert_eq!(problems(&["hall | bell | door"], "", &actions), [""; 0]);
}

#[test]
fn side_rooms_that_open_in_any_order_do_not_hide_a_lost_key() {
    let mut places = vec!["cellar | | safe".to_string(), "vault".to_string()];
    let mut actions = vec![
        "open | door, key | key | cellar".to_string(),
        "open | safe, key | | vault".to_string(),
    ];
    let (mut keys, mut doors) = (String::new(), String::new());
    for n in 0..30 {
        places.push(format!("side{n}"));
        actions.push(format!("open | door{n}, key{n} | key{n} | side{n}"));
        (keys, doors) = (format!("{keys} key{n}"), format!("{doors} door{n}"));
    }
    places.insert(0, format!("hall | key {keys} | door {doors}"));
    assert!(problems(&places, "", &actions)[0].contains("`vault` cannot be reached"));
}

#[test]
fn an_error_does_not_hide_the_other_problems() {
    let found = problems(
        &["hall | look", "attic"],
        "hall -> moon",
        &["get up | hall"],
    );
    let starts = [
        "e:2:29: error",
        "e:3:3: warning",
        "e:4:28: warning",
        "a:2:19: warning",
    ];
    assert!(
        found.len() == 4
            && found
                .iter()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
        "{found:#?}"
    );
    let ended = stag(&["check", "nowhere.dot", "nowhere.xml"]);
    assert_eq!(
        (
            ended.code,
            ended.out.matches("cannot read this file").count()
        ),
        (Some(1), 2)
    );
}
