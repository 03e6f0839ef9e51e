//! Sound effects, synthesised as WAV and piped to whichever player works. That happens on a thread
//! of its own, so it never delays a frame.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::rules::{Outcome, Race};
use super::terminal::STARTING_A_PROGRAM;
use crate::common::sync::lock;

const SAMPLE_RATE: u32 = 22_050;

/// Commands that play a WAV from standard input. `afplay` reads only files.
const PLAYERS: [&[&str]; 3] = [
    &["paplay"],
    &["aplay", "-q"],
    &[
        "sh",
        "-c",
        r#"d=$(mktemp -d) && cat >"$d/s.wav" && afplay "$d/s.wav"; e=$?; rm -rf "$d"; exit $e"#,
    ],
];

/// Something to hear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Count,
    Go,
    Bump,
    Lap,
    Crash,
    Finish,
}

impl Effect {
    /// The sound, if any, of going from one state of a race to a later one.
    pub fn between(before: &Race, after: &Race) -> Option<Effect> {
        let pairs = || before.ships.iter().zip(&after.ships);
        match after.outcome {
            _ if after.tick <= before.tick => None,
            Some(Outcome::Crash) => Some(Effect::Crash),
            Some(_) => Some(Effect::Finish),
            None if after.countdown() == 0 && before.countdown() > 0 => Some(Effect::Go),
            None if after.countdown() < before.countdown() || before.tick == 0 => {
                Some(Effect::Count)
            }
            None if pairs().any(|(old, new)| new.laps > old.laps) => Some(Effect::Lap),
            None => pairs()
                .any(|(old, new)| new.bumps > old.bumps)
                .then_some(Effect::Bump),
        }
    }

    /// Its notes, as hertz and milliseconds; 0 hertz is noise.
    fn notes(self) -> &'static [(u32, u32)] {
        match self {
            Effect::Count => &[(440, 150)],
            Effect::Go => &[(880, 400)],
            Effect::Bump => &[(90, 120)],
            Effect::Lap => &[(660, 80), (990, 140)],
            Effect::Crash => &[(0, 700)],
            Effect::Finish => &[(523, 130), (659, 130), (784, 130), (1047, 450)],
        }
    }

    /// The effect as an 8-bit mono WAV file: square waves or noise, each fading out.
    fn wav(self) -> Vec<u8> {
        let mut samples = Vec::new();
        for &(hertz, milliseconds) in self.notes() {
            let count = SAMPLE_RATE * milliseconds / 1000;
            for index in 0..count {
                let is_high = if hertz == 0 {
                    rand::random()
                } else {
                    (2 * index * hertz / SAMPLE_RATE).is_multiple_of(2)
                };
                let loudness = (30 * (count - index) / count) as u8;
                samples.push(if is_high {
                    128 + loudness
                } else {
                    128 - loudness
                });
            }
        }
        // A RIFF chunk has an even length.
        samples.resize(samples.len().next_multiple_of(2), 128);
        let [riff_size, format_size, rate, data_size] = [
            36 + samples.len() as u32,
            16,
            SAMPLE_RATE,
            samples.len() as u32,
        ]
        .map(u32::to_le_bytes);
        let [pcm, channels, frame_bytes, bits] = [1, 1, 1, 8].map(u16::to_le_bytes);
        let parts: [&[u8]; 13] = [
            b"RIFF",
            &riff_size,
            b"WAVEfmt ",
            &format_size,
            &pcm,
            &channels,
            &rate,
            &rate,
            &frame_bytes,
            &bits,
            b"data",
            &data_size,
            &samples,
        ];
        parts.concat()
    }
}

/// A way to reach the sound thread.
pub struct Speaker {
    effects: SyncSender<Effect>,
    pub muted: bool,
}

impl Speaker {
    /// Starts the sound thread.
    pub fn start(muted: bool) -> Speaker {
        let (effects, queue) = mpsc::sync_channel(1);
        thread::spawn(move || play_all(&queue));
        Speaker { effects, muted }
    }

    /// Plays an effect, unless muted or too far behind.
    pub fn play(&self, effect: Effect) {
        if !self.muted {
            let _ = self.effects.try_send(effect);
        }
    }
}

/// The sound thread. It gives up on each player that fails, and in the end rings the bell.
fn play_all(queue: &Receiver<Effect>) {
    let mut players = PLAYERS.into_iter().peekable();
    for effect in queue {
        let wav = effect.wav();
        while players
            .next_if(|player| !pipe_to(player, &wav).unwrap_or(false))
            .is_some()
        {}
        if players.peek().is_none() {
            let _ = io::stdout()
                .write_all(b"\x07")
                .and_then(|()| io::stdout().flush());
        }
    }
}

/// Runs a player to the end, and says whether it succeeded.
fn pipe_to(player: &[&str], wav: &[u8]) -> io::Result<bool> {
    let mut command = Command::new(player[0]);
    command
        .args(&player[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let not_during_ctrl_z = lock(&STARTING_A_PROGRAM);
    let mut child = command.spawn()?;
    drop(not_during_ctrl_z);
    if let Some(mut input) = child.stdin.take() {
        let _ = input.write_all(wav);
    }
    Ok(child.wait()?.success())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::picture::ShipImages;
    use crate::race::rules::{ARENAS, Course, Press};

    #[test]
    fn each_event_of_a_race_sounds_once() {
        let course = Course::new(
            &ARENAS[0],
            [0, 1].map(|index| ShipImages::built_in(index).hull()),
        );
        let (mut race, mut heard) = (Race::new(), Vec::new());
        for tick in 0..400 {
            let before = race;
            let press = [(200, Press::Left), (201, Press::Faster)]
                .into_iter()
                .find(|(at, _)| *at == tick);
            race.step(&course, [press.map(|(_, press)| press), None]);
            heard.extend(Effect::between(&before, &race));
        }
        assert_eq!(
            heard,
            [
                Effect::Count,
                Effect::Count,
                Effect::Count,
                Effect::Go,
                Effect::Bump
            ]
        );
        let crashed = Race {
            tick: 401,
            outcome: Some(Outcome::Crash),
            ..race
        };
        assert_eq!(Effect::between(&race, &crashed), Some(Effect::Crash));
        assert_eq!(Effect::between(&crashed, &crashed), None);
    }
}
