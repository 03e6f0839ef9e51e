//! Rollback with input prediction, in one small file. Run it with `cargo run --example rollback`.
//!
//! Two machines play a tiny game. Each player has a car on a straight road, and one key that adds 1
//! to its speed. A key press takes three ticks to reach the other machine.
//!
//! A machine does not wait for the rival's key. It predicts that the rival pressed nothing, and shows
//! the result. When the real key arrives, it goes back to the last certain state and plays forwards
//! again. The real game does the same in `src/race/net/rollback.rs`, with limits and checks added.

use std::collections::VecDeque;
use std::io::{self, Write};

/// How many ticks a message takes to arrive.
const LAG: usize = 3;
/// Each player's keys, one character for each tick. `F` means "faster", and `-` means no key.
const KEYS: [&[u8]; 2] = [b"F-----F-------", b"--F------F----"];

/// The whole state of the game. Each array has player 1 first.
#[derive(Clone, Copy, Default, PartialEq)]
struct Game {
    positions: [u32; 2],
    speeds: [u32; 2],
}

impl Game {
    /// Plays one tick. This is deterministic: the same presses always give the same game.
    fn step(&mut self, pressed: [bool; 2]) {
        for (player, has_pressed) in pressed.into_iter().enumerate() {
            if has_pressed {
                self.speeds[player] += 1;
            }
            self.positions[player] += self.speeds[player];
        }
    }
}

/// One player's computer.
#[derive(Default)]
struct Machine {
    /// 0 for player 1, and 1 for player 2.
    player: usize,
    /// The game after the last tick for which we know both players' keys. It is never wrong.
    confirmed: Game,
    /// Our own keys for the ticks after that, oldest first.
    unconfirmed: VecDeque<bool>,
}

impl Machine {
    /// Plays our key for the next tick, without waiting for the rival's.
    fn play(&mut self, pressed: bool) {
        self.unconfirmed.push_back(pressed);
    }

    /// Takes the rival's key for the oldest unconfirmed tick, and confirms that tick.
    fn receive(&mut self, rival_pressed: bool) {
        let we_pressed = self.unconfirmed.pop_front().expect("we played this tick");
        self.confirmed
            .step(self.in_player_order(we_pressed, rival_pressed));
    }

    /// The game to show. This is the rollback: start again from `confirmed`, and replay our keys.
    fn predicted(&self) -> Game {
        let mut game = self.confirmed;
        for &we_pressed in &self.unconfirmed {
            let rival_pressed = false; // The prediction.
            game.step(self.in_player_order(we_pressed, rival_pressed));
        }
        game
    }

    /// Puts the two keys in the order that `Game::step` needs.
    fn in_player_order(&self, ours: bool, rivals: bool) -> [bool; 2] {
        if self.player == 0 {
            [ours, rivals]
        } else {
            [rivals, ours]
        }
    }
}

/// Runs both machines, and writes a row for each tick.
pub fn simulate(out: &mut impl Write) -> io::Result<()> {
    let mut machines = [0, 1].map(|player| Machine {
        player,
        ..Machine::default()
    });
    writeln!(
        out,
        "A message takes {LAG} ticks. [a, b] are the positions of cars 1 and 2.\n"
    )?;
    writeln!(out, "tick  keys  machine 1  machine 2")?;
    let ticks = KEYS[0].len();
    // After the last tick, go on until the last messages have arrived.
    for tick in 0..ticks + LAG {
        let mut corrections = String::new();
        for machine in &mut machines {
            if tick < ticks {
                machine.play(KEYS[machine.player][tick] == b'F');
            }
            // This is the network: the key that arrives now was pressed `LAG` ticks ago.
            if tick >= LAG {
                let rival = 1 - machine.player;
                let guess = machine.predicted();
                machine.receive(KEYS[rival][tick - LAG] == b'F');
                let corrected = machine.predicted();
                if corrected != guess {
                    corrections += &format!(
                        "  machine {} predicted tick {} wrongly: {:?} becomes {:?}",
                        machine.player + 1,
                        tick - LAG,
                        guess.positions,
                        corrected.positions
                    );
                }
            }
        }
        let [key_1, key_2] = KEYS.map(|keys| char::from(*keys.get(tick).unwrap_or(&b' ')));
        let shown_1 = format!("{:?}", machines[0].predicted().positions);
        let shown_2 = format!("{:?}", machines[1].predicted().positions);
        let row = format!("{tick:4}  {key_1} {key_2}   {shown_1:9}  {shown_2:9}{corrections}");
        writeln!(out, "{}", row.trim_end())?;
    }

    let [first, second] = machines.map(|machine| machine.predicted());
    if first == second {
        writeln!(out, "\nBoth machines agree: {:?}.", first.positions)
    } else {
        writeln!(out, "\nThe machines disagree.")
    }
}

/// Prints the simulation.
fn main() -> io::Result<()> {
    simulate(&mut io::stdout())
}
