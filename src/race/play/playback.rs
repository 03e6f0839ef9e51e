//! A recorded race, played back on the stage that it was raced on.

use super::cockpit::{announcement, result};
use super::stage::{self, Captions, Stage};
use crate::common::stop::Stop;
use crate::race::replay::Replay;
use crate::race::rules::Race;
use crate::race::sound::{Effect, Speaker};
use crate::race::terminal::{Key, Terminal};

/// Plays until the user quits. A pause puts no box over the picture.
pub fn run(mut terminal: Terminal, replay: &Replay, muted: bool) -> Result<(), Stop> {
    let (mut stage, mut speaker) = (
        Stage::new(replay.arena, replay.ships.clone()),
        Speaker::start(muted),
    );
    let (mut states, mut race) = (replay.states().peekable(), Race::new());
    let mut is_paused = false;
    loop {
        for key in terminal.tick()? {
            match key {
                Key::Enter => is_paused = !is_paused,
                Key::Mute => speaker.muted = !speaker.muted,
                Key::Restart => (states, is_paused) = (replay.states().peekable(), false),
                _ => {}
            }
        }
        if let Some(next) = states.next_if(|_| !is_paused && stage::fits(terminal.screen.size)) {
            if let Some(effect) = Effect::between(&race, &next) {
                speaker.play(effect);
            }
            race = next;
        }
        let captions = Captions {
            pilots: [&["Replay"]; 2],
            notice: match states.peek() {
                Some(_) => announcement(&race),
                None => vec![result(&race), "R plays it again".to_string()],
            },
            footer: match is_paused {
                true => "Paused: Enter goes on   P picture   Q quit",
                false => "Enter pause   R restart   M mute   P picture   Q quit",
            },
        };
        stage.show(&race, &captions, &mut terminal);
    }
}
