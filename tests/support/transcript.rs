//! Transcripts: all that a program prints, with what the user types between `«` and `»`.

use super::process::Process;

/// A program that has been given a transcript's answers.
pub struct TranscriptRun {
    pub process: Process,
    expected: String,
}

impl TranscriptRun {
    /// Types all the answers of a transcript.
    pub fn start(mut process: Process, transcript: &str) -> TranscriptRun {
        // The parts take turns: printed text, typed text, printed text, and so on.
        let parts: Vec<_> = transcript.split(['«', '»']).collect();
        let typed: Vec<_> = parts.iter().copied().skip(1).step_by(2).collect();
        process.answer(&typed);
        let expected = parts.into_iter().step_by(2).collect();
        TranscriptRun { process, expected }
    }

    /// Checks that the program prints exactly the rest of the transcript, and ends well.
    #[track_caller]
    pub fn check(mut self) {
        let ended = self.process.finish();
        assert_eq!(ended.out, self.expected);
        assert_eq!((ended.code, ended.err.as_str()), (Some(0), ""));
    }
}
