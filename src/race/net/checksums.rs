//! Checks that two machines really compute the same race. They would not if their rules differed.
//!
//! After each second of confirmed race, each machine sends a checksum of its state. Either machine
//! may get there first, so checksums wait in a queue until the other machine's has come too.

use std::collections::VecDeque;

use super::error::NetError;
use crate::race::rules::{Race, TICKS_PER_SECOND};

/// Neither machine can be a whole second ahead, so a longer queue means that something is wrong.
const MAX_WAITING: usize = 2;

/// The checksums that have not been compared yet, oldest first.
#[derive(Default)]
pub struct Checksums {
    ours: VecDeque<u32>,
    rivals: VecDeque<u32>,
}

impl Checksums {
    /// Takes each confirmed state in turn. Once a second, returns a checksum to send to the rival.
    pub fn add_our_state(&mut self, confirmed: &Race) -> Option<u32> {
        if !confirmed.tick.is_multiple_of(TICKS_PER_SECOND) || confirmed.outcome.is_some() {
            return None;
        }
        let checksum = confirmed.checksum();
        self.ours.push_back(checksum);
        Some(checksum)
    }

    /// Takes the rival's next checksum.
    pub fn add_rivals(&mut self, checksum: u32) {
        self.rivals.push_back(checksum);
    }

    /// Compares and removes the checksums that both machines have reached.
    pub fn compare(&mut self) -> Result<(), NetError> {
        while !self.ours.is_empty() && !self.rivals.is_empty() {
            if self.ours.pop_front() != self.rivals.pop_front() {
                return Err(NetError::ChecksumMismatch);
            }
        }
        if self.ours.len() > MAX_WAITING || self.rivals.len() > MAX_WAITING {
            return Err(NetError::ChecksumMismatch);
        }
        Ok(())
    }
}
