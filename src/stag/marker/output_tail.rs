//! The last part of what a server has printed. A server may print without end, so we cannot keep all.

use std::collections::VecDeque;

pub const TAIL_BYTES: usize = 4096;

/// At most `TAIL_BYTES` bytes.
#[derive(Default)]
pub struct OutputTail(VecDeque<u8>);

impl OutputTail {
    /// Adds some output, and forgets the oldest.
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(TAIL_BYTES));
    }

    /// The output as text.
    pub fn text(&mut self) -> String {
        String::from_utf8_lossy(self.0.make_contiguous()).into_owned()
    }
}
