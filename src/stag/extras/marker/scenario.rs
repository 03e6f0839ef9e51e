//! Parses a scenario file: the requests to send, and what each reply must and must not contain.
//! The first word or symbol of a line (its keyword) says what the line is:
//!
//! ```text
//! group Game entities               settings for the scenarios below
//! world manor
//! weight 2
//! = Furniture cannot be collected   a new scenario, and its title
//! rule Furniture stays in place.    the rule that it tests, for the student
//! > Ann: look                       a request
//!   + hatch                         the reply must contain this
//!   - crypt                         the reply must not contain this
//!   word door                       also `no-word` and `number`: see check.rs
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::check::{self, Check};
use super::error::MarkerError;

const MAX_WEIGHT: u32 = 1000;

/// The texts of an entities file and an actions file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WorldFiles {
    pub entities: String,
    pub actions: String,
}

impl WorldFiles {
    /// Writes `entities.dot` and `actions.xml` into a folder, and returns their paths.
    pub fn write_into(&self, folder: &Path) -> Result<[PathBuf; 2], MarkerError> {
        let paths = [folder.join("entities.dot"), folder.join("actions.xml")];
        for (path, text) in paths.iter().zip([&self.entities, &self.actions]) {
            fs::write(path, text).map_err(MarkerError::CannotUseTempFolder)?;
        }
        Ok(paths)
    }
}

/// A test of one rule. It runs on a new game.
pub struct Scenario {
    pub group: String,
    /// For example, `3.12` is the twelfth scenario of the third group.
    pub number: String,
    pub title: String,
    /// The rule that it tests, in words that help a student who has broken it.
    pub rule: Option<String>,
    /// The marks for passing it.
    pub weight: u32,
    pub world: Arc<WorldFiles>,
    pub requests: Vec<Request>,
}

/// The marks that some scenarios are worth together.
pub fn total_weight<'a>(scenarios: impl IntoIterator<Item = &'a Scenario>) -> u64 {
    let weights = scenarios.into_iter().map(|scenario| scenario.weight);
    weights.map(u64::from).sum()
}

/// A request, and the checks on its reply.
#[derive(Clone)]
pub struct Request {
    pub line: String,
    pub checks: Vec<Check>,
}

/// What one file holds.
pub struct ScenarioFile {
    pub scenarios: Vec<Scenario>,
    /// Messages about lines that are allowed, but are probably mistakes.
    pub warnings: Vec<String>,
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
    world: Option<Arc<WorldFiles>>,
    /// The world's text and the players' names, in lower case. Replies are made of these words.
    known_text: String,
    scenarios: Vec<Scenario>,
    /// The line number of each scenario's title.
    title_lines: Vec<usize>,
    warnings: Vec<String>,
}

/// Parses the text of the file at `path`. Until a `group` line, the group is the file's name.
pub fn parse(
    path: &Path,
    text: &str,
    read_world: &WorldReader,
) -> Result<ScenarioFile, MarkerError> {
    let file_stem = path.file_stem().unwrap_or_default();
    let mut parser = ScenarioParser {
        path,
        read_world,
        line_number: 0,
        group: file_stem.to_string_lossy().into_owned(),
        weight: 1,
        world: None,
        known_text: String::new(),
        scenarios: Vec::new(),
        title_lines: Vec::new(),
        warnings: Vec::new(),
    };
    for line in check::with_plain_spaces(text).lines() {
        parser.line_number += 1;
        parser.parse_line(line.trim())?;
    }
    for (index, scenario) in parser.scenarios.iter().enumerate() {
        if scenario
            .requests
            .iter()
            .all(|request| request.checks.is_empty())
        {
            parser.line_number = parser.title_lines[index];
            return Err(parser.error("this scenario checks nothing"));
        }
    }
    Ok(ScenarioFile {
        scenarios: parser.scenarios,
        warnings: parser.warnings,
    })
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
            .is_some_and(|last| last.requests.is_empty());
        match keyword.to_lowercase().as_str() {
            "" | "#" => Ok(()),
            "group" | "world" | "=" | "rule" | ">" | "+" | "-" | "word" | "no-word"
                if text.is_empty() =>
            {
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
            "rule" => self.set_rule(text),
            ">" => self.add_step(text),
            "+" => self.add_check(Check::Contains(text.to_string())),
            "-" => self.add_check(Check::Lacks(text.to_string())),
            "word" => self.add_check(Check::HasWord(text.to_string())),
            "no-word" => self.add_check(Check::LacksWord(text.to_string())),
            "number" => match text.parse() {
                Ok(number) => self.add_check(Check::HasNumber(number)),
                Err(_) => Err(self.error("`number` needs a whole number after it")),
            },
            _ => Err(self.error(
                "a line starts with `group`, `world`, `weight`, `=`, `rule`, `>`, `+`, `-`, \
                 `word`, `no-word`, `number` or `#`",
            )),
        }
    }

    /// Handles a `rule` line. A long rule may take several.
    fn set_rule(&mut self, text: &str) -> Result<(), MarkerError> {
        let Some(scenario) = self.scenarios.last_mut() else {
            return Err(self.error("`= TITLE` must come before a rule"));
        };
        match &mut scenario.rule {
            Some(rule) => *rule += &format!(" {text}"),
            None => scenario.rule = Some(text.to_string()),
        }
        Ok(())
    }

    /// Handles a `world` line.
    fn set_world(&mut self, names: &str) -> Result<(), MarkerError> {
        let world = (self.read_world)(names).map_err(|error| self.error(&error.to_string()))?;
        self.known_text = check::comparable(&format!("{}\n{}", world.entities, world.actions));
        self.world = Some(Arc::new(world));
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
            rule: None,
            weight: self.weight,
            world,
            requests: Vec::new(),
        });
        Ok(())
    }

    /// Handles a `>` line.
    fn add_step(&mut self, request: &str) -> Result<(), MarkerError> {
        // Every server refuses a request with no name, so the step would test nothing.
        let Some((name, _)) = request.split_once(':') else {
            return Err(self.error("a request is `> NAME: COMMAND`"));
        };
        let Some(scenario) = self.scenarios.last_mut() else {
            return Err(self.error("`= TITLE` must come before a request"));
        };
        // Other players' names appear in replies too.
        self.known_text += &check::comparable(name);
        scenario.requests.push(Request {
            line: request.to_string(),
            checks: Vec::new(),
        });
        Ok(())
    }

    /// Handles a line that checks the last request's reply.
    fn add_check(&mut self, check: Check) -> Result<(), MarkerError> {
        if let Some(text) = check.forbidden_text() {
            // Quotes or a comment would become part of the text, and the check would always pass.
            if text.starts_with(['"', '\'', '“']) || text.contains(" #") {
                return Err(self.error("a check is plain text, with no quotes and no comment"));
            }
            if !self.known_text.contains(&check::comparable(text)) {
                self.warnings.push(format!(
                    "{}:{}: warning: \"{}\" is nowhere in the world, so this check may never fail. \
                     Is it mistyped?",
                    self.path.display(),
                    self.line_number,
                    text.escape_debug()
                ));
            }
        }
        if let Some(scenario) = self.scenarios.last_mut()
            && let Some(request) = scenario.requests.last_mut()
        {
            request.checks.push(check);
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
