//! Reads a world line by line, which works only for the course's own layout.

#[derive(Clone, Default)]
pub struct Entity {
    pub name: String,
    pub description: String,
    /// `locations`, `artefacts`, `furniture` or `characters`.
    pub kind: String,
    /// A location's name, or a player's. A location is at itself.
    pub at: String,
}

#[derive(Clone, Default)]
pub struct Action {
    pub triggers: Vec<String>,
    pub subjects: Vec<String>,
    pub consumed: Vec<String>,
    pub produced: Vec<String>,
}

#[derive(Default)]
pub struct World {
    pub entities: Vec<Entity>,
    pub paths: Vec<(String, String)>,
    pub actions: Vec<Action>,
}

pub fn read(entities: &str, actions: &str) -> World {
    let mut world = World::default();
    let (mut kind, mut location) = ("", "");
    for line in entities.lines() {
        match line
            .trim_end_matches(';')
            .split_whitespace()
            .collect::<Vec<_>>()[..]
        {
            ["subgraph", name, "{"] if name.starts_with("cluster") => kind = "locations",
            ["subgraph", name, "{"] => kind = name,
            [from, "->", to] => world.paths.push((from.into(), to.into())),
            [name, "[description", ..] => {
                if kind == "locations" {
                    location = name;
                }
                world.entities.push(Entity {
                    name: name.into(),
                    description: line.split('"').nth(1).unwrap().into(),
                    kind: kind.into(),
                    at: location.into(),
                });
            }
            ["digraph" | "splines" | "node" | "}", ..] | [] => {}
            _ => panic!("not the course's layout: {line}"),
        }
    }
    for action in inside(actions, "action") {
        let list = |section, item| inside(&inside(&action, section)[0], item);
        world.actions.push(Action {
            triggers: list("triggers", "keyphrase"),
            subjects: list("subjects", "entity"),
            consumed: list("consumed", "entity"),
            produced: list("produced", "entity"),
        });
    }
    world
}

fn inside(text: &str, tag: &str) -> Vec<String> {
    let content = |rest: &str| rest.split_once(&format!("</{tag}>")).unwrap().0.to_string();
    text.split(&format!("<{tag}>"))
        .skip(1)
        .map(content)
        .collect()
}
