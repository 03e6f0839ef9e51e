//! One rule of the assignment, and how to write scenarios for it.

use crate::stag::tools::scenarios::examples::{Example, Examples};
use crate::stag::tools::scenarios::finish::finish;
use crate::stag::tools::scenarios::play::Play;
use crate::stag::tools::scenarios::scenario::{Group, Scenario};

/// A function that plays a test of a rule. It returns `None` if its game or example is unsuitable.
/// We call it with each one in turn, nearest first, until it works.
pub enum Test {
    /// It continues a game.
    Game(for<'a> fn(Play<'a>) -> Option<Play<'a>>),
    /// It uses one action.
    Action(ActionTest),
    /// The same, but we write two scenarios, each with a different action.
    ActionTwice(ActionTest),
    /// It uses two actions together.
    Pair(for<'a> fn(&Example<'a>, &Example<'a>) -> Option<Play<'a>>),
}

/// A test that uses one action.
type ActionTest = for<'a> fn(&Example<'a>) -> Option<Play<'a>>;

/// A rule of the assignment.
pub struct Rule {
    pub group: Group,
    pub title: &'static str,
    /// What a student is told after breaking it.
    pub text: &'static str,
    /// What the author could add to a world that cannot test it.
    pub needs: &'static str,
    pub test: Test,
}

impl Rule {
    /// The scenarios for this rule. There are none if the world cannot test it.
    pub fn write(&self, examples: &Examples) -> Vec<Scenario> {
        let all = &examples.all;
        let finish_with_command = |play: Play| {
            let title = format!("{}: {}", self.title, play.tested_command.as_ref()?);
            finish(play, self.group, title, self.text)
        };
        let on_each_action =
            |test: ActionTest| all.iter().filter_map(test).filter_map(finish_with_command);
        match self.test {
            Test::Game(test) => {
                let plays = examples.beginnings.iter().cloned().filter_map(test);
                let title = || self.title.to_string();
                let scenarios =
                    plays.filter_map(|play| finish(play, self.group, title(), self.text));
                self.best(scenarios, 1)
            }
            Test::Action(test) => self.best(on_each_action(test), 1),
            Test::ActionTwice(test) => self.best(on_each_action(test), 2),
            Test::Pair(test) => {
                let pairs = all
                    .iter()
                    .flat_map(|first| all.iter().map(move |second| (first, second)));
                let plays = pairs
                    .filter(|(first, second)| first.id != second.id)
                    .filter_map(|(first, second)| test(first, second));
                self.best(plays.filter_map(finish_with_command), 1)
            }
        }
    }

    /// The first `count` scenarios in the rule's own group. If every scenario needs health, and so
    /// belongs to another group, we keep just one.
    fn best(&self, scenarios: impl Iterator<Item = Scenario>, count: usize) -> Vec<Scenario> {
        let mut chosen = Vec::new();
        let mut in_other_group = None;
        for scenario in scenarios {
            if scenario.group != self.group {
                in_other_group.get_or_insert(scenario);
                continue;
            }
            chosen.push(scenario);
            if chosen.len() == count {
                break;
            }
        }
        if chosen.is_empty()
            && let Some(scenario) = in_other_group
        {
            chosen.push(scenario);
        }
        chosen
    }
}
