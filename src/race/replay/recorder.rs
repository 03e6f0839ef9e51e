//! `--record`: follows the races that are played, and saves each to a file of its own.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::{MAX_TICKS, Replay, format};
use crate::common::stop::Stop;
use crate::common::{console, user_files};
use crate::race::picture::ShipImages;
use crate::race::rules::{Arena, COUNTDOWN_TICKS, Presses, Race};

/// Does nothing unless it has a file to write.
#[derive(Default)]
pub struct Recorder {
    file: Option<PathBuf>,
    race: Option<Replay>,
    /// Each file so far, and how writing it went. That is told once the terminal is free.
    saves: Vec<(PathBuf, io::Result<()>)>,
}

impl Recorder {
    /// A recorder for a file, which is tried now so that no race is played in vain.
    pub fn new(file: Option<PathBuf>) -> Result<Recorder, Stop> {
        if let Some(file) = &file {
            let is_new = !file.exists();
            OpenOptions::new()
                .append(true)
                .create(true)
                .open(file)
                .map_err(|error| cannot_save(file, &error))?;
            if is_new {
                let _ = fs::remove_file(file);
            }
        }
        Ok(Recorder {
            file,
            ..Recorder::default()
        })
    }

    /// Starts on a new race. One that is left unfinished is saved too, if anybody steered in it.
    pub fn begin(&mut self, arena: &'static Arena, ships: &[ShipImages; 2]) {
        if self.has_presses() {
            self.save();
        }
        self.race = self.file.as_ref().map(|_| Replay {
            arena,
            ships: ships.clone(),
            presses: Vec::new(),
        });
    }

    /// Notes the presses of one tick, and the state that they led to.
    pub fn note(&mut self, presses: Presses, state: &Race) {
        if let Some(race) = &mut self.race {
            race.presses.push(presses);
            if state.outcome.is_some() || race.presses.len() == MAX_TICKS {
                self.save();
            }
        }
    }

    /// Saves any race that is under way, and says what was saved. Passes on how the game ended.
    pub fn finish(mut self, mut ending: Result<(), Stop>) -> Result<(), Stop> {
        if self.has_presses() || (self.saves.is_empty() && !self.ticks_raced().is_empty()) {
            self.save();
        }
        if self.file.is_some() && self.saves.is_empty() {
            console::warn("No race began, so nothing was recorded.");
        }
        for (file, result) in &self.saves {
            match result {
                Ok(()) => console::warn(format!("Saved a replay in {}.", file.display())),
                Err(error) => ending = Err(cannot_save(file, error)),
            }
        }
        ending
    }

    /// Whether anybody has steered in the race that is under way.
    fn has_presses(&self) -> bool {
        self.ticks_raced()
            .iter()
            .any(|presses| *presses != [None; 2])
    }

    /// The presses since the countdown of the race that is under way.
    fn ticks_raced(&self) -> &[Presses] {
        let after_countdown = self
            .race
            .as_ref()
            .and_then(|race| race.presses.get(COUNTDOWN_TICKS as usize..));
        after_countdown.unwrap_or_default()
    }

    /// Writes the race that is under way: the first to the file, and later ones beside it.
    fn save(&mut self) {
        if let (Some(race), Some(file)) = (self.race.take(), &self.file) {
            let file = if self.saves.is_empty() {
                file.clone()
            } else {
                user_files::unused_name(file)
            };
            let result = fs::write(&file, format::encode(&race));
            self.saves.push((file, result));
        }
    }
}

/// The failure to write a file.
fn cannot_save(file: &Path, error: &io::Error) -> Stop {
    Stop::Failed(format!("cannot record to {}: {error}.", file.display()))
}
