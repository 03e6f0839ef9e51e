//! Generates a large world of chained puzzles, for the solver's tests and its benchmark.

/// One line of XML, from `triggers | subjects | consumed | produced` with commas in each list.
pub fn action(shorthand: &str) -> String {
    let mut xml = String::new();
    let sections = ["triggers", "subjects", "consumed", "produced"];
    for (section, list) in sections.into_iter().zip(shorthand.split('|')) {
        let tag = if section == "triggers" {
            "keyphrase"
        } else {
            "entity"
        };
        let items = list
            .split(',')
            .map(|item| format!("<{tag}>{}</{tag}>", item.trim()));
        xml += &format!("<{section}>{}</{section}>", items.collect::<String>());
    }
    format!("<action>{xml}</action>\n")
}

/// The two files of a world with two places for each puzzle, whose goal is `key<puzzles>`.
///
/// Each gate needs the key that the last one gave and a tool from some earlier side room. Every
/// hall has junk to carry, a trap that destroys the key, a snake, and a bell that moves a cat.
pub fn chain(puzzles: usize) -> [String; 2] {
    let (mut places, mut paths, mut actions) = (String::new(), String::new(), String::new());
    for n in 0..puzzles {
        let (next, first_key) = (n + 1, if n == 0 { "key0" } else { "" });
        let tools: String = (n..puzzles)
            .filter(|user| user * 37 % 101 % (user + 1) == n)
            .map(|user| format!("tool{user} "))
            .collect();
        places += &format!(
            "{{ hall{n} subgraph artefacts {{ junk{n} bell{n} {first_key} }} subgraph furniture {{ gate{n} pit{n} snake{n} }} }}\n\
             {{ side{n} subgraph artefacts {{ litter{n} {tools} }} }}\n"
        );
        paths += &format!(
            "hall{n} -> side{n} -> hall{n} -> hall{}\n",
            n.saturating_sub(1)
        );
        for shorthand in [
            format!("throw | pit{n}, key{n} | key{n}"),
            format!("poke | snake{n} | health"),
            format!("ring | bell{n} | | cat"),
            format!(
                "open | gate{n}, key{n}, tool{n} | key{n} | key{next}, hall{}",
                next % puzzles
            ),
        ] {
            actions += &action(&shorthand);
        }
    }
    let keys: String = (1..=puzzles).map(|n| format!("key{n} ")).collect();
    places +=
        &format!("{{ storeroom subgraph artefacts {{ {keys} }} subgraph characters {{ cat }} }}");
    [
        format!("digraph {{ subgraph locations {{\n{places} }} subgraph paths {{\n{paths} }} }}"),
        format!("<actions>\n{actions}</actions>"),
    ]
}
