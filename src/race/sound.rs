//! Sound effects. Each one is generated as a WAV file in memory, and piped to an audio program such
//! as `aplay`. A separate thread does this, so sound never delays a frame.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::rules::{Outcome, Race, Seat};
use super::terminal::SPAWN_LOCK;
use crate::common::sync::lock;

/// Samples in each second.
const SAMPLE_RATE: u32 = 22_050;
/// A sample is one byte, and a wave goes above and below this middle value.
const SILENT_SAMPLE: u8 = 128;
const MAX_AMPLITUDE: u32 = 30;
/// An effect sounds again only after this many ticks without it. So a ship that keeps pushing against
/// a wall makes one thud. The beeps of the countdown are further apart than this.
const REPEAT_GAP_TICKS: u32 = 45;
const BELL: &[u8] = b"\x07";

/// Commands that play a WAV from standard input. `afplay` can only read a file, so it needs a script.
const AUDIO_PROGRAMS: [&[&str]; 3] = [
    &["paplay"],
    &["aplay", "-q"],
    &[
        "sh",
        "-c",
        r#"d=$(mktemp -d) && cat >"$d/s.wav" && afplay "$d/s.wav"; e=$?; rm -rf "$d"; exit $e"#,
    ],
];

/// One part of a sound effect.
#[derive(Clone, Copy)]
enum Note {
    Tone { hertz: u32, ms: u32 },
    Noise { ms: u32 },
}

impl Note {
    /// Adds the note's samples. A tone is a square wave, and every note fades out.
    fn add_samples(self, samples: &mut Vec<u8>) {
        let (Note::Tone { ms, .. } | Note::Noise { ms }) = self;
        let count = SAMPLE_RATE * ms / 1000;
        for index in 0..count {
            let is_high = match self {
                // The wave changes between high and low twice in each cycle.
                Note::Tone { hertz, .. } => (2 * index * hertz / SAMPLE_RATE).is_multiple_of(2),
                Note::Noise { .. } => rand::random(),
            };
            let amplitude = (MAX_AMPLITUDE * (count - index) / count) as u8;
            if is_high {
                samples.push(SILENT_SAMPLE + amplitude);
            } else {
                samples.push(SILENT_SAMPLE - amplitude);
            }
        }
    }
}

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Countdown,
    Go,
    WallHit,
    Lap,
    /// A crash that nobody wins.
    Crash,
    Win {
        is_crash: bool,
    },
    Defeat {
        is_crash: bool,
    },
}

impl Effect {
    /// The sound for what happened between two states of a race. The most important thing wins.
    /// If one player is `alone` at this machine, the sounds are about their ship.
    fn between(before: &Race, after: &Race, alone: Option<Seat>) -> Option<Effect> {
        // The race has been restarted, so compare with the start of a race.
        if after.tick < before.tick {
            return Effect::between(&Race::new(), after, alone);
        }
        // The race is paused, or has ended.
        if after.tick == before.tick {
            return None;
        }
        let mut has_new_lap = false;
        let mut has_hit_wall = false;
        for seat in Seat::BOTH {
            if alone != Some(seat.other()) {
                has_new_lap |= after.ships[seat].laps > before.ships[seat].laps;
                has_hit_wall |= after.ships[seat].wall_hits > before.ships[seat].wall_hits;
            }
        }
        let is_crash = after.outcome == Some(Outcome::Crash);
        if is_crash && after.winner().is_none() {
            Some(Effect::Crash)
        } else if alone.is_some_and(|seat| after.winner() == Some(seat.other())) {
            Some(Effect::Defeat { is_crash })
        } else if after.outcome.is_some() {
            Some(Effect::Win { is_crash })
        } else if after.countdown() == 0 && before.countdown() > 0 {
            Some(Effect::Go)
        } else if after.countdown() < before.countdown() || before.tick == 0 {
            Some(Effect::Countdown)
        } else if has_new_lap {
            Some(Effect::Lap)
        } else if has_hit_wall {
            Some(Effect::WallHit)
        } else {
            None
        }
    }

    /// The notes to play, in order.
    fn notes(self) -> Vec<Note> {
        let tone = |hertz, ms| Note::Tone { hertz, ms };
        let ending = |is_crash, [a, b, c, last]: [u32; 4]| {
            let mut notes = Vec::new();
            if is_crash {
                notes = Effect::Crash.notes();
            }
            notes.extend([tone(a, 130), tone(b, 130), tone(c, 130), tone(last, 450)]);
            notes
        };
        match self {
            Effect::Countdown => vec![tone(440, 150)],
            Effect::Go => vec![tone(880, 400)],
            Effect::WallHit => vec![tone(90, 120)],
            Effect::Lap => vec![tone(660, 80), tone(990, 140)],
            Effect::Crash => vec![Note::Noise { ms: 700 }],
            Effect::Win { is_crash } => ending(is_crash, [523, 659, 784, 1047]),
            Effect::Defeat { is_crash } => ending(is_crash, [392, 370, 349, 262]),
        }
    }

    /// The effect as a WAV file: a header of 44 bytes, and then the samples.
    fn wav(self) -> Vec<u8> {
        let mut samples = Vec::new();
        for note in self.notes() {
            note.add_samples(&mut samples);
        }
        // The format requires an even number of bytes.
        samples.resize(samples.len().next_multiple_of(2), SILENT_SAMPLE);
        let length = samples.len() as u32;

        let mut wav = Vec::new();
        wav.extend(b"RIFF");
        wav.extend((36 + length).to_le_bytes()); // The size of the rest of the file.
        wav.extend(b"WAVEfmt ");
        wav.extend(16_u32.to_le_bytes()); // The size of the next six fields.
        wav.extend(1_u16.to_le_bytes()); // Not compressed (PCM).
        wav.extend(1_u16.to_le_bytes()); // One channel.
        wav.extend(SAMPLE_RATE.to_le_bytes()); // Samples in a second.
        wav.extend(SAMPLE_RATE.to_le_bytes()); // Bytes in a second.
        wav.extend(1_u16.to_le_bytes()); // Bytes in a sample.
        wav.extend(8_u16.to_le_bytes()); // Bits in a sample.
        wav.extend(b"data");
        wav.extend(length.to_le_bytes());
        wav.extend(samples);
        wav
    }
}

/// Follows a race, and sends its sound effects to the sound thread. A program has only one, which all
/// its screens share. So the sound stays off when the player goes from one screen to another.
pub struct Speaker {
    effects: SyncSender<Effect>,
    is_muted: bool,
    /// The state that `play_changes` was last given.
    previous: Race,
    /// The latest effect, whether it was played or not.
    latest: Option<Effect>,
    ticks_since_latest: u32,
}

impl Speaker {
    /// Starts the sound thread.
    pub fn start(is_muted: bool) -> Speaker {
        let (effects, queue) = mpsc::sync_channel(1);
        thread::spawn(move || play_effects(&queue));
        Speaker::new(effects, is_muted)
    }

    /// A speaker that sends its effects to a channel.
    fn new(effects: SyncSender<Effect>, is_muted: bool) -> Speaker {
        Speaker {
            effects,
            is_muted,
            previous: Race::new(),
            latest: None,
            ticks_since_latest: 0,
        }
    }

    /// Plays the sound for whatever has happened since the last call. Call this once for each tick.
    /// `alone` is the seat of a player who has the keyboard to themselves.
    pub fn play_changes(&mut self, race: &Race, alone: Option<Seat>) {
        self.ticks_since_latest += 1;
        if let Some(effect) = Effect::between(&self.previous, race, alone) {
            let is_repeat =
                self.latest == Some(effect) && self.ticks_since_latest < REPEAT_GAP_TICKS;
            if !is_repeat && !self.is_muted {
                // If another effect is already waiting, this one is dropped. It would be heard too late.
                let _ = self.effects.try_send(effect);
            }
            self.latest = Some(effect);
            self.ticks_since_latest = 0;
        }
        self.previous = *race;
    }

    /// Whether the sound is off.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Turns the sound on or off.
    pub fn toggle_mute(&mut self) {
        self.is_muted = !self.is_muted;
    }
}

/// The sound thread. A program that fails is not tried again. If all fail, it rings the terminal's bell.
fn play_effects(queue: &Receiver<Effect>) {
    let mut programs = AUDIO_PROGRAMS.to_vec();
    for effect in queue {
        let wav = effect.wav();
        while !programs.is_empty() && !play_with(programs[0], &wav).unwrap_or(false) {
            programs.remove(0);
        }
        if programs.is_empty() {
            let _ = io::stdout().write_all(BELL);
            let _ = io::stdout().flush();
        }
    }
}

/// Runs an audio program until it ends, and returns whether it succeeded.
fn play_with(program: &[&str], wav: &[u8]) -> io::Result<bool> {
    let mut command = Command::new(program[0]);
    command
        .args(&program[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let spawn_guard = lock(&SPAWN_LOCK);
    let mut child = command.spawn()?;
    drop(spawn_guard);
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
            [0, 1].map(|index| ShipImages::built_in(index).collision_mask()),
        );
        let mut race = Race::new();
        let (sender, queue) = mpsc::sync_channel(400);
        let mut speaker = Speaker::new(sender, false);
        for tick in 0..400 {
            // Player 1 turns towards the asteroid, and holds the throttle against it.
            let press = match tick {
                200 => Some(Press::Left),
                201.. => Some(Press::Faster),
                _ => None,
            };
            race.step(&course, [press, None]);
            speaker.play_changes(&race, None);
        }
        assert!(race.ships[0].wall_hits > 30);
        let effects: Vec<_> = queue.try_iter().collect();
        assert_eq!(
            effects,
            [
                Effect::Countdown,
                Effect::Countdown,
                Effect::Countdown,
                Effect::Go,
                Effect::WallHit
            ]
        );
        let crashed = Race {
            tick: 401,
            outcome: Some(Outcome::Crash),
            ..race
        };
        assert_eq!(Effect::between(&race, &crashed, None), Some(Effect::Crash));
        assert_eq!(Effect::between(&crashed, &crashed, None), None);
    }

    #[test]
    fn a_held_restart_key_beeps_once() {
        let (sender, queue) = mpsc::sync_channel(60);
        let mut speaker = Speaker::new(sender, false);
        for tick in [1, 2].repeat(30) {
            speaker.play_changes(
                &Race {
                    tick,
                    ..Race::new()
                },
                None,
            );
        }
        assert_eq!(queue.try_iter().count(), 1);
    }

    #[test]
    fn a_restarted_race_keeps_the_first_beep_of_its_countdown() {
        let at_tick = |tick| Race {
            tick,
            ..Race::new()
        };
        let effect = Effect::between(&at_tick(400), &at_tick(1), None);
        assert_eq!(effect, Some(Effect::Countdown));
        // Behind the menu, the new race has not started yet.
        assert_eq!(Effect::between(&at_tick(400), &at_tick(0), None), None);
    }

    #[test]
    fn a_player_who_is_alone_hears_their_own_laps_and_whether_they_won() {
        let before = Race {
            tick: 500,
            ..Race::new()
        };
        let mut after = Race {
            tick: 501,
            ..before
        };
        after.ships[Seat::Two].laps = 1;
        let heard = |after: &Race| {
            [None, Some(Seat::One), Some(Seat::Two)]
                .map(|alone| Effect::between(&before, after, alone))
        };
        assert_eq!(heard(&after), [Some(Effect::Lap), None, Some(Effect::Lap)]);
        after.outcome = Some(Outcome::Won(Seat::Two));
        let (win, defeat) = (
            Effect::Win { is_crash: false },
            Effect::Defeat { is_crash: false },
        );
        assert_eq!(heard(&after), [win, defeat, win].map(Some));
    }
}
