//! Scenario files: requests to send, and what their replies must and must not contain.

use std::rc::Rc;

const MAX_WEIGHT: u32 = 1000;

/// The texts of an entities file and an actions file.
pub struct WorldFiles {
    pub entities: String,
    pub actions: String,
}

/// One rule, proved on a fresh game.
pub struct Scenario {
    pub group: String,
    /// The group's number and the scenario's within it, as in `3.12`.
    pub number: String,
    pub title: String,
    pub weight: u32,
    pub world: Rc<WorldFiles>,
    pub steps: Vec<Step>,
}

/// A request, and the checks on its reply.
pub struct Step {
    pub request: String,
    pub checks: Vec<Check>,
}

/// A text that a reply must, or must not, contain.
pub struct Check {
    pub text: String,
    pub is_wanted: bool,
}

impl Check {
    /// Whether a reply passes, in any case.
    pub fn holds(&self, reply: &str) -> bool {
        reply.to_lowercase().contains(&self.text.to_lowercase()) == self.is_wanted
    }
}

/// Reads one file, whose scenarios start in `group`. An error is a line's number and its fault.
pub fn parse(
    text: &str,
    group: &str,
    mut read_world: impl FnMut(&str) -> Result<WorldFiles, String>,
) -> Result<Vec<Scenario>, (usize, String)> {
    let (mut scenarios, mut starts) = (Vec::<Scenario>::new(), Vec::new());
    let (mut group, mut weight, mut world) = (group, 1, None);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let fault = |why: &str| (number, why.to_string());
        let sign_ends = match line.starts_with(['#', '=', '>', '+', '-']) {
            true => 1,
            false => line.find(char::is_whitespace).unwrap_or(line.len()),
        };
        let (sign, rest) = line.split_at(sign_ends);
        match (sign.to_lowercase().as_str(), rest.trim()) {
            ("" | "#", _) => {}
            ("group" | "world" | "=" | ">" | "+" | "-", "") => {
                return Err(fault(&format!("`{sign}` needs some text after it")));
            }
            ("group" | "world" | "weight", _)
                if scenarios.last().is_some_and(|last| last.steps.is_empty()) =>
            {
                return Err(fault(&format!(
                    "`{sign}` must come before the title that it applies to"
                )));
            }
            // Each of these would pass without testing anything.
            (">", request) if !request.contains(':') => {
                return Err(fault("a request is `> NAME: COMMAND`"));
            }
            ("-", text) if text.contains(" #") || text.starts_with(['"', '\'', '“']) => {
                return Err(fault(
                    "a check is plain text, with no quotes and no comment",
                ));
            }
            ("group", name) => group = name,
            ("world", name) => world = Some(Rc::new(read_world(name).map_err(|why| fault(&why))?)),
            ("weight", text) => {
                let parsed = text.parse().ok().filter(|&weight| weight <= MAX_WEIGHT);
                weight = parsed.ok_or_else(|| {
                    fault(&format!("a weight is a whole number up to {MAX_WEIGHT}"))
                })?;
            }
            ("=", title) => {
                starts.push(number);
                scenarios.push(Scenario {
                    group: group.to_string(),
                    number: String::new(),
                    title: title.to_string(),
                    weight,
                    world: world
                        .clone()
                        .ok_or_else(|| fault("`world NAME` must come before the first scenario"))?,
                    steps: Vec::new(),
                });
            }
            (">", request) => {
                let scenario = scenarios
                    .last_mut()
                    .ok_or_else(|| fault("`= TITLE` must come before a request"))?;
                scenario.steps.push(Step {
                    request: request.to_string(),
                    checks: Vec::new(),
                });
            }
            (sign @ ("+" | "-"), text) => {
                let step = scenarios
                    .last_mut()
                    .and_then(|scenario| scenario.steps.last_mut());
                let step =
                    step.ok_or_else(|| fault("`> NAME: COMMAND` must come before a check"))?;
                step.checks.push(Check {
                    text: text.to_string(),
                    is_wanted: sign == "+",
                });
            }
            _ => {
                return Err(fault(
                    "a line starts with `group`, `world`, `weight`, `=`, `>`, `+`, `-` or `#`",
                ));
            }
        }
    }
    let checks_nothing =
        |scenario: &Scenario| scenario.steps.iter().all(|step| step.checks.is_empty());
    match scenarios.iter().position(checks_nothing) {
        Some(index) => Err((starts[index], "this scenario checks nothing".to_string())),
        None => Ok(scenarios),
    }
}
