//! `stag check`: reports what the loader finds, and much that the loader does not look for.
//!
//! | File | Finds |
//! |---|---|
//! | `syntax_errors.rs`, `braces.rs` | The likely cause, when a file cannot be parsed |
//! | `entity_mistakes.rs`, `action_mistakes.rs` | Text that loads, but is probably not what was meant |
//! | `unfinished.rs` | Things that are never produced, and locations with no way out |
//! | `../dead_ends/` | Actions that can never run, and locations that cannot be reached |
//! | `course/` | With `--course`, what students' Java servers cannot read |
//!
//! `dot_pieces.rs` splits DOT text for these checks, and `source_lines.rs` prints their problems.
//!
//! An error or a warning makes the check fail. A note does not, because it may be about something
//! that the author did on purpose.

mod action_mistakes;
mod braces;
mod course;
mod dot_pieces;
mod entity_mistakes;
mod source_lines;
mod syntax_errors;
mod unfinished;

use super::dead_ends::report_dead_ends;
use super::{WorldSources, read_sources};
use crate::common::args::Args;
use crate::common::console;
use crate::common::stop::Stop;
use crate::stag::load::{self, LoadedWorld, Report, SourceFile};
use crate::stag::parse::{dot, xml};
use source_lines::problem_lines;

/// Prints every problem with its source line. Fails if there is an error or a warning.
pub fn run(mut args: Args) -> Result<(), Stop> {
    let is_for_course = args.flag("--course");
    let WorldSources { entities, actions } = &read_sources(args)?;
    let mut entities_report = Report::new(&entities.name);
    let mut actions_report = Report::new(&actions.name);
    let loaded =
        load::load_despite_errors(entities, actions, &mut entities_report, &mut actions_report);
    let loaded = loaded.as_ref();

    check_entities_file(entities, loaded, is_for_course, &mut entities_report);
    let root = check_actions_file(actions, loaded, is_for_course, &mut actions_report);
    let mut undecided = 0;
    if let (Some(loaded), Some(root)) = (loaded, &root) {
        undecided = report_dead_ends(loaded, &mut entities_report, &mut actions_report);
        unfinished::check(loaded, root, &mut entities_report);
    }

    let has_problems = !entities_report.is_clean() || !actions_report.is_clean();
    let mut lines = problem_lines(&entities_report.into_problems(), entities);
    lines.extend(problem_lines(&actions_report.into_problems(), actions));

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

/// Checks how the entities file is written. The loader does not keep its tree, so we parse it again.
fn check_entities_file(
    file: &SourceFile,
    loaded: Option<&LoadedWorld>,
    is_for_course: bool,
    report: &mut Report,
) {
    let Ok(text) = &file.text else {
        return;
    };
    match dot::parse(text) {
        Ok(document) => {
            entity_mistakes::check(text, &document, report);
            if is_for_course {
                course::check_entities_file(file, text, &document, loaded, report);
            }
        }
        Err(error) => *report = syntax_errors::explain_dot(&file.name, text, error),
    }
}

/// Checks how the actions file is written. Returns its tree, if it can be parsed.
fn check_actions_file(
    file: &SourceFile,
    loaded: Option<&LoadedWorld>,
    is_for_course: bool,
    report: &mut Report,
) -> Option<xml::Element> {
    let text = file.text.as_ref().ok()?;
    match xml::parse(text) {
        Ok(root) => {
            action_mistakes::check(&root, loaded, report);
            if is_for_course {
                course::check_actions_file(text, &root, loaded, report);
            }
            Some(root)
        }
        Err(error) => {
            *report = syntax_errors::explain_xml(&file.name, text, error);
            None
        }
    }
}
