//! Parses a scenario file: the requests to send, and what each reply must and must not contain.
//! The first word or symbol of a line (its keyword) says what the line is:
//!
//! ```text
//! group Game entities               settings for the scenarios below
//! world manor
//! weight 2
//! = Furniture cannot be collected   a new scenario, and its title
//! > Ann: look                       a request
//!   + hatch                         the reply must contain this
//!   - crypt                         the reply must not contain this
//! ```

use std::path::Path;
use std::rc::Rc;

use super::error::MarkerError;

const MAX_WEIGHT: u32 = 1000;

/// The texts of an entities file and an actions file.
pub struct WorldFiles {
    pub entities: String,
    pub actions: String,
}

/// A test of one rule. It runs on a new game.
pub struct Scenario {
    pub group: String,
    /// For example, `3.12` is the twelfth scenario of the third group.
    pub number: String,
    pub title: String,
    /// The marks for passing it.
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
    pub must_appear: bool,
}

impl Check {
    /// Whether a reply passes this check. Case is ignored.
    pub fn passes(&self, reply: &str) -> bool {
        reply.to_lowercase().contains(&self.text.to_lowercase()) == self.must_appear
    }
}

/// A function that reads the world files that a `world` line names.
type WorldReader<'a> = dyn Fn(&str) -> Result<WorldFiles, MarkerError> + 'a;

/// The scenarios so far, and the settings for the next one.
struct ScenarioParser<'a> {
    path: &'a Path,
    read_world: &'a WorldReader<'a>,
    line_number: usize,
    group: String,
    weight: u32,
    world: Option<Rc<WorldFiles>>,
    scenarios: Vec<Scenario>,
    /// The line number of each scenario's title.
    title_lines: Vec<usize>,
}

/// Parses the text of the file at `path`. Until a `group` line, the group is the file's name.
pub fn parse(
    path: &Path,
    text: &str,
    read_world: &WorldReader,
) -> Result<Vec<Scenario>, MarkerError> {
    let file_stem = path.file_stem().unwrap_or_default();
    let mut parser = ScenarioParser {
        path,
        read_world,
        line_number: 0,
        group: file_stem.to_string_lossy().into_owned(),
        weight: 1,
        world: None,
        scenarios: Vec::new(),
        title_lines: Vec::new(),
    };
    for line in text.lines() {
        parser.line_number += 1;
        parser.parse_line(line.trim())?;
    }
    for (index, scenario) in parser.scenarios.iter().enumerate() {
        if scenario.steps.iter().all(|step| step.checks.is_empty()) {
            parser.line_number = parser.title_lines[index];
            return Err(parser.error("this scenario checks nothing"));
        }
    }
    Ok(parser.scenarios)
}

impl ScenarioParser<'_> {
    /// Parses one trimmed line.
    fn parse_line(&mut self, line: &str) -> Result<(), MarkerError> {
        // A symbol needs no space after it, but a word does.
        let keyword_length = if line.starts_with(['#', '=', '>', '+', '-']) {
            1
        } else {
            line.find(char::is_whitespace).unwrap_or(line.len())
        };
        let keyword = &line[..keyword_length];
        let text = line[keyword_length..].trim();
        let is_just_after_title = self
            .scenarios
            .last()
            .is_some_and(|last| last.steps.is_empty());
        match keyword.to_lowercase().as_str() {
            "" | "#" => Ok(()),
            "group" | "world" | "=" | ">" | "+" | "-" if text.is_empty() => {
                Err(self.error(&format!("`{keyword}` needs some text after it")))
            }
            "group" | "world" | "weight" if is_just_after_title => Err(self.error(&format!(
                "`{keyword}` must come before the title that it applies to"
            ))),
            "group" => {
                self.group = text.to_string();
                Ok(())
            }
            "world" => self.set_world(text),
            "weight" => self.set_weight(text),
            "=" => self.add_scenario(text),
            ">" => self.add_step(text),
            "+" => self.add_check(Check {
                text: text.to_string(),
                must_appear: true,
            }),
            "-" => self.add_check(Check {
                text: text.to_string(),
                must_appear: false,
            }),
            _ => Err(self
                .error("a line starts with `group`, `world`, `weight`, `=`, `>`, `+`, `-` or `#`")),
        }
    }

    /// Handles a `world` line.
    fn set_world(&mut self, names: &str) -> Result<(), MarkerError> {
        let world = (self.read_world)(names).map_err(|error| self.error(&error.to_string()))?;
        self.world = Some(Rc::new(world));
        Ok(())
    }

    /// Handles a `weight` line.
    fn set_weight(&mut self, text: &str) -> Result<(), MarkerError> {
        match text.parse() {
            Ok(weight) if weight <= MAX_WEIGHT => {
                self.weight = weight;
                Ok(())
            }
            _ => Err(self.error(&format!("a weight is a whole number up to {MAX_WEIGHT}"))),
        }
    }

    /// Handles a `=` line.
    fn add_scenario(&mut self, title: &str) -> Result<(), MarkerError> {
        let Some(world) = self.world.clone() else {
            return Err(self.error("`world NAME` must come before the first scenario"));
        };
        self.title_lines.push(self.line_number);
        self.scenarios.push(Scenario {
            group: self.group.clone(),
            number: String::new(),
            title: title.to_string(),
            weight: self.weight,
            world,
            steps: Vec::new(),
        });
        Ok(())
    }

    /// Handles a `>` line.
    fn add_step(&mut self, request: &str) -> Result<(), MarkerError> {
        // Every server refuses a request with no name, so the step would test nothing.
        if !request.contains(':') {
            return Err(self.error("a request is `> NAME: COMMAND`"));
        }
        let Some(scenario) = self.scenarios.last_mut() else {
            return Err(self.error("`= TITLE` must come before a request"));
        };
        scenario.steps.push(Step {
            request: request.to_string(),
            checks: Vec::new(),
        });
        Ok(())
    }

    /// Handles a `+` or `-` line.
    fn add_check(&mut self, check: Check) -> Result<(), MarkerError> {
        // Quotes or a comment would become part of the text, and then a `-` check would always pass.
        let has_quotes_or_comment =
            check.text.starts_with(['"', '\'', '“']) || check.text.contains(" #");
        if !check.must_appear && has_quotes_or_comment {
            return Err(self.error("a check is plain text, with no quotes and no comment"));
        }
        if let Some(scenario) = self.scenarios.last_mut()
            && let Some(step) = scenario.steps.last_mut()
        {
            step.checks.push(check);
            return Ok(());
        }
        Err(self.error("`> NAME: COMMAND` must come before a check"))
    }

    /// An error about the current line.
    fn error(&self, message: &str) -> MarkerError {
        MarkerError::BadScenarioFile {
            path: self.path.to_path_buf(),
            line_number: self.line_number,
            message: message.to_string(),
        }
    }
}
