//! Chooses among the actions that a command matches, by the state of the game, or says why it cannot.

use super::GameServer;
use crate::stag::action::ActionId;
use crate::stag::command::Command;
use crate::stag::player::PlayerId;
use crate::stag::refusal::Refusal;
use crate::stag::replies;

/// An ambiguous command is answered with at most this many alternatives.
const MAX_ALTERNATIVES: usize = 10;

impl GameServer {
    /// Picks the one matching action that can be performed just now.
    pub(super) fn choose(
        &self,
        player: PlayerId,
        command: &Command,
        matches: &[ActionId],
    ) -> Result<ActionId, Refusal> {
        let can_perform = |id: &ActionId| self.game.can_perform(player, &self.actions[*id]);
        let possible = matches.iter().copied().filter(can_perform);
        match possible.take(MAX_ALTERNATIVES).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(self.why_not(player, command, matches)),
            ref several => Err(Refusal::Ambiguous(self.alternatives(command, several))),
        }
    }

    /// A full command for each of several actions, with a trigger that only it has if there is one.
    fn alternatives(&self, command: &Command, several: &[ActionId]) -> Vec<String> {
        let mut commands = Vec::new();
        for &id in several {
            let action = &self.actions[id];
            let is_rivalled = |trigger: &str| {
                let rivals = several
                    .iter()
                    .filter(|&&other| other != id)
                    .map(|&other| &self.actions[other]);
                rivals
                    .filter(|rival| rival.subjects.is_superset(&action.subjects))
                    .any(|rival| rival.triggers.contains(trigger))
            };
            let typed = command
                .triggers
                .iter()
                .map(|phrase| phrase.text)
                .filter(|&text| action.triggers.contains(text));
            let triggers = typed
                .take(1)
                .chain(action.triggers.iter().map(String::as_str));
            let best = triggers.min_by_key(|trigger| is_rivalled(trigger));
            let full = best.map(|trigger| replies::full_command(&self.game.world, trigger, action));
            commands.extend(full.filter(|full| !commands.contains(full)));
        }
        commands
    }

    /// Explains the match that came closest to being possible.
    fn why_not(&self, player: PlayerId, command: &Command, matches: &[ActionId]) -> Refusal {
        let mut refusal = None;
        for &id in matches {
            let subjects = self.actions[id].subjects.iter();
            let mut missing = subjects
                .filter(|&&e| !self.game.is_available(player, e))
                .peekable();
            if missing.peek().is_none() {
                return Refusal::OutOfBounds;
            }
            match missing.find(|subject| command.entities.contains(subject)) {
                Some(&named) => refusal = refusal.or(Some(Refusal::NotHere(named))),
                None => refusal = Some(Refusal::SomethingMissing),
            }
        }
        refusal.unwrap_or(Refusal::SomethingMissing)
    }
}
