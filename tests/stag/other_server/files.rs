//! Reads a world's files line by line. This works only for files laid out like the course's own.

#[derive(Clone, Default)]
pub struct Entity {
    pub name: String,
    pub description: String,
    /// `locations`, `artefacts`, `furniture` or `characters`.
    pub kind: String,
    /// The name of the location that it is in, or of the player who holds it. A location is in itself.
    pub place: String,
}

#[derive(Clone, Default)]
pub struct Action {
    pub triggers: Vec<String>,
    pub subjects: Vec<String>,
    pub consumed: Vec<String>,
    pub produced: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Path {
    pub from: String,
    pub to: String,
}

impl Path {
    /// The path in the other direction.
    pub fn reversed(&self) -> Path {
        Path {
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}

#[derive(Clone, Default)]
pub struct World {
    pub entities: Vec<Entity>,
    pub paths: Vec<Path>,
    pub actions: Vec<Action>,
}

impl World {
    /// Changes every entity's name to lower case, wherever it is used.
    pub fn lower_case_names(&mut self) {
        let mut names = Vec::new();
        for entity in &mut self.entities {
            names.extend([&mut entity.name, &mut entity.place]);
        }
        for path in &mut self.paths {
            names.extend([&mut path.from, &mut path.to]);
        }
        for action in &mut self.actions {
            names.extend(&mut action.subjects);
            names.extend(&mut action.consumed);
            names.extend(&mut action.produced);
        }
        for name in names {
            name.make_ascii_lowercase();
        }
    }

    /// Changes every trigger to lower case.
    pub fn lower_case_triggers(&mut self) {
        for action in &mut self.actions {
            for trigger in &mut action.triggers {
                trigger.make_ascii_lowercase();
            }
        }
    }
}

/// Builds a world from the texts of its two files.
pub fn read(entities: &str, actions: &str) -> World {
    let mut world = World::default();
    let mut kind = "";
    let mut location = "";
    for line in entities.lines() {
        let words: Vec<_> = line.trim_end_matches(';').split_whitespace().collect();
        match words[..] {
            ["subgraph", name, "{"] if name.starts_with("cluster") => kind = "locations",
            ["subgraph", name, "{"] => kind = name,
            [from, "->", to] => world.paths.push(Path {
                from: from.into(),
                to: to.into(),
            }),
            [name, "[description", ..] => {
                if kind == "locations" {
                    location = name;
                }
                world.entities.push(Entity {
                    name: name.into(),
                    description: line.split('"').nth(1).unwrap().into(),
                    kind: kind.into(),
                    place: location.into(),
                });
            }
            ["digraph" | "splines" | "node" | "}", ..] | [] => {}
            _ => panic!("not the course's layout: {line}"),
        }
    }
    for action in element_contents(actions, "action") {
        let list = |section, item| element_contents(&element_contents(&action, section)[0], item);
        world.actions.push(Action {
            triggers: list("triggers", "keyphrase"),
            subjects: list("subjects", "entity"),
            consumed: list("consumed", "entity"),
            produced: list("produced", "entity"),
        });
    }
    world
}

/// The text inside each `<tag>` element.
fn element_contents(text: &str, tag: &str) -> Vec<String> {
    let mut contents = Vec::new();
    for after_start_tag in text.split(&format!("<{tag}>")).skip(1) {
        let (content, _) = after_start_tag.split_once(&format!("</{tag}>")).unwrap();
        contents.push(content.to_string());
    }
    contents
}
