//! `stag check`: the loader's warnings, and the problems that only show in play.

use std::collections::BTreeSet;

use super::outlook::{Outlook, Spot};
use super::phrasing;
use super::solve::Explorer;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::text::visible;
use crate::stag::action::ActionId;
use crate::stag::load::{self, Loaded, Report, Source};
use crate::stag::world::{EntityId, Kind, Place, World};

/// A longer source line is cut down to this many characters around the problem.
const MAX_SHOWN: usize = 120;

/// Prints every problem with its source line, and fails if there is one.
pub fn run(sources: &[Source; 2]) -> Result<(), Stop> {
    let (loaded, mut reports) = load::attempt(&sources[0], &sources[1]);
    let mut undecided = 0;
    if let Some(loaded) = &loaded {
        check_triggers(loaded, &mut reports[1]);
        undecided = check_play(loaded, &mut reports);
    }
    let (mut lines, mut count) = (Vec::new(), 0);
    for (report, source) in reports.into_iter().zip(sources) {
        let text: Vec<_> = source.text.iter().flat_map(|text| text.lines()).collect();
        for problem in report.finish() {
            count += 1;
            lines.push(problem.to_string());
            if let Some(at) = problem.at {
                let line = text.get(at.line as usize - 1).unwrap_or(&"");
                lines.extend(point_at(line, at.column as usize - 1));
            }
        }
    }
    // A closed pipe must not turn the verdict into a pass.
    let printed = console::print_lines(lines);
    if undecided > 0 {
        console::warn(format!(
            "note: {undecided} places and actions were too costly to play through. `stag solve` searches for longer."
        ));
    }
    let verdict = match (count, undecided) {
        (0, 0) => "No problems found.",
        (0, _) => "No problems found in what could be checked.",
        _ => return Err(Stop::Reported),
    };
    printed.and(console::print_line(verdict))
}

/// Warns of triggers that hold a name or a built-in command, which the assignment forbids.
fn check_triggers(loaded: &Loaded, report: &mut Report) {
    for (trigger, at) in &loaded.positions.triggers {
        let words = loaded.vocabulary.read(trigger);
        if let Some(&entity) = words.entities.first()
            && !report.mentions(*at)
        {
            let name = &loaded.world[entity].name;
            report.warn(
                *at,
                &format!("this trigger contains the name of the entity `{name:.40}`"),
            );
        }
        if let Some((_, word)) = words.built_ins.first() {
            report.warn(
                *at,
                &format!("this trigger contains the reserved word `{}`", word.text),
            );
        }
    }
}

/// Warns of places and actions that play never gets to. Returns how many it could not be sure of.
fn check_play(loaded: &Loaded, [entities_report, actions_report]: &mut [Report; 2]) -> usize {
    let world = &loaded.world;
    let places = world
        .ids()
        .filter(|&e| world[e].kind == Kind::Location && e != World::STOREROOM);
    let Ok(outlook) = Outlook::at_start(loaded) else {
        return places.count() + loaded.actions.ids().count();
    };
    let mut explorer = Explorer::new(loaded);
    // The last actions tend to need the first, so one search vouches for many.
    for id in loaded.actions.ids().rev() {
        let subjects = &loaded.actions[id].subjects;
        let spots = outlook.meeting_spots(subjects);
        let why = if let Some(&lost) = subjects.iter().find(|&&e| !outlook.reaches(e)) {
            format!("no player can ever get to `{:.40}`", world[lost].name)
        } else if spots.is_empty() {
            "its subjects are never in one place".to_string()
        } else if let Some(why) = why_never_chosen(loaded, id, &spots) {
            why
        } else if !explorer.performed.contains(&id) && explorer.rules_out(subjects) {
            "a lone player always loses one of its subjects on the way to the others".to_string()
        } else {
            continue;
        };
        actions_report.warn(
            loaded.positions.actions[&id],
            &format!("this action can never run: {why}"),
        );
    }
    for place in places {
        let why = if !outlook.reaches(place) {
            "no path from the start leads there, even after every action that can run"
        } else if !explorer.visited.contains(&place) && explorer.rules_out(&BTreeSet::from([place]))
        {
            "a lone player always loses something that the way there needs"
        } else {
            continue;
        };
        let message = format!("`{:.40}` cannot be reached: {why}", world[place].name);
        entities_report.warn(loaded.positions.entities[&place], &message);
    }
    explorer.undecided
}

/// Why no command can choose an action, if none can: each has a rival that is possible whenever it is.
fn why_never_chosen(loaded: &Loaded, id: ActionId, spots: &[Spot]) -> Option<String> {
    let subjects = &loaded.actions[id].subjects;
    let is_always_there = |&entity: &EntityId| {
        let is_moved = |&other: &ActionId| loaded.actions[other].affected().any(|e| e == entity);
        let home = match (loaded.world[entity].kind, loaded.world.place_of(entity)) {
            (Kind::Location, _) => entity,
            (Kind::Furniture | Kind::Character, Some(Place::In(home)))
                if !loaded.actions.listing(entity).iter().any(is_moved) =>
            {
                home
            }
            _ => return false,
        };
        spots == [Spot::At(home)]
    };
    let mut twin = None;
    for phrasing in phrasing::plain(loaded, id) {
        let mut rivals = phrasing.rivals.into_iter();
        twin = Some(rivals.find(|&rival| {
            loaded.actions[rival]
                .subjects
                .difference(subjects)
                .all(is_always_there)
        })?);
    }
    Some(match twin {
        Some(twin) => format!(
            "no command of a trigger and subjects can tell it apart from the action on line {}",
            loaded.positions.actions[&twin].line
        ),
        None => "the command made of a trigger and its subjects does not match it".to_string(),
    })
}

/// A source line, and a line that points at one of its characters.
fn point_at(line: &str, column: usize) -> [String; 2] {
    let skipped = column.saturating_sub(MAX_SHOWN / 2);
    let mut characters = line.chars().skip(skipped);
    let [before, rest] = [column - skipped, MAX_SHOWN / 2].map(|count| {
        let part: String = characters.by_ref().take(count).collect();
        visible(&part.replace('\t', "    ")).into_owned()
    });
    let cut = if characters.next().is_some() {
        "..."
    } else {
        ""
    };
    let before = format!(
        "    {}{}",
        if skipped > 0 { "..." } else { "" },
        before.trim_start()
    );
    [
        format!("{before}{rest}{cut}"),
        format!("{}^", " ".repeat(before.chars().count())),
    ]
}
