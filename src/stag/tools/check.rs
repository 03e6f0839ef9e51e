//! `stag check`: reports the loader's warnings, and the problems that a player would only find by
//! playing, such as a location that cannot be reached.

use super::dead_ends::check_reachability;
use super::{WorldSources, read_sources};
use crate::common::args::Args;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::text::visible;
use crate::stag::load::{self, LoadedWorld, Problem, Report, SourceFile, SourceTrigger};

/// Of a long source line, we show this many characters on each side of the problem.
const CONTEXT_CHARACTERS: usize = 60;

/// Prints every problem with its source line. Fails if there is any problem.
pub fn run(args: Args) -> Result<(), Stop> {
    let sources = &read_sources(args)?;
    let WorldSources { entities, actions } = sources;
    let mut entities_report = Report::new(&entities.name);
    let mut actions_report = Report::new(&actions.name);
    let loaded =
        load::load_despite_errors(entities, actions, &mut entities_report, &mut actions_report);
    let mut undecided = 0;
    if let Some(loaded) = &loaded {
        check_triggers(loaded, &mut actions_report);
        undecided = check_reachability(loaded, &mut entities_report, &mut actions_report);
    }
    let mut lines = problem_lines(&entities_report.into_problems(), entities);
    lines.extend(problem_lines(&actions_report.into_problems(), actions));
    let has_problems = !lines.is_empty();

    // No `?` yet: if the output is a closed pipe, the exit code must still report the problems.
    let print_result = console::print_lines(lines);
    if undecided > 0 {
        console::warn(format!(
            "note: {undecided} places and actions were too costly to play through. `stag solve` searches for longer."
        ));
    }
    if has_problems {
        return Err(Stop::Reported);
    }
    print_result?;
    if undecided > 0 {
        console::print_line("No problems found in what could be checked.")
    } else {
        console::print_line("No problems found.")
    }
}

/// Warns of triggers that contain an entity's name or a built-in. The assignment forbids both.
fn check_triggers(loaded: &LoadedWorld, report: &mut Report) {
    for SourceTrigger { phrase, position } in &loaded.positions.triggers {
        let words = loaded.vocabulary.tokenise(phrase);
        // The loader may have warned about the same name already.
        if let Some(&entity) = words.entities.first()
            && !report.has_problem_at(*position)
        {
            let name = &loaded.world[entity].name;
            let message = format!("this trigger contains the name of the entity `{name:.40}`");
            report.warn(*position, &message);
        }
        if let Some(word) = words.built_ins.first() {
            let message = format!(
                "this trigger contains the reserved word `{}`",
                word.phrase.text
            );
            report.warn(*position, &message);
        }
    }
}

/// The lines to print for one file: each problem, and then the source line that it is about.
fn problem_lines(problems: &[Problem], file: &SourceFile) -> Vec<String> {
    let source_lines: Vec<&str> = file.text.as_deref().unwrap_or("").lines().collect();
    let mut lines = Vec::new();
    for problem in problems {
        lines.push(problem.to_string());
        if let Some(position) = problem.position {
            let line = source_lines.get(position.line as usize - 1).unwrap_or(&"");
            lines.extend(line_with_caret(line, position.column as usize - 1));
        }
    }
    lines
}

/// A source line, and under it a line with `^` at the character with this index.
fn line_with_caret(line: &str, index: usize) -> [String; 2] {
    let skipped = index.saturating_sub(CONTEXT_CHARACTERS);
    let mut characters = line.chars().skip(skipped);
    let before = printable(characters.by_ref().take(index - skipped));
    let after = printable(characters.by_ref().take(CONTEXT_CHARACTERS));
    let left_dots = if skipped > 0 { "..." } else { "" };
    let right_dots = if characters.next().is_some() {
        "..."
    } else {
        ""
    };

    let left = format!("    {left_dots}{}", before.trim_start());
    let indent = " ".repeat(left.chars().count());
    [format!("{left}{after}{right_dots}"), format!("{indent}^")]
}

/// Characters as they will be printed, with tabs as spaces and control characters escaped.
fn printable(characters: impl Iterator<Item = char>) -> String {
    let text: String = characters.collect();
    visible(&text.replace('\t', "    ")).into_owned()
}
