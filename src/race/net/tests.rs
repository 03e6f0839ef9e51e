//! Two peers joined by a simulated network, with seeded delay and jitter.

use std::collections::VecDeque;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::peer::Peer;
use super::protocol::{Choice, Message};
use crate::race::rules::{Outcome, Press, Race, autopilot};

/// 200 ms.
const MAX_DELAY: u32 = 12;

/// Two peers, and the lines on their way from each, with the tick at which each arrives.
struct Network {
    peers: [Peer; 2],
    in_flight: [VecDeque<(u32, String)>; 2],
    now: u32,
    delays: std::ops::RangeInclusive<u32>,
    random: StdRng,
}

impl Network {
    fn new(seed: u64, delays: std::ops::RangeInclusive<u32>) -> Network {
        let mut random = StdRng::seed_from_u64(seed);
        let mut choice = || Choice {
            ship: random.random_range(0..3),
            arena: random.random_range(0..3),
        };
        let mut peers = [0, 1].map(|seat| Peer::new(seat, choice()));
        peers.iter_mut().for_each(Peer::get_ready);
        Network {
            peers,
            in_flight: Default::default(),
            now: 0,
            delays,
            random,
        }
    }

    /// One tick on both machines. As in TCP, a late line holds up those behind it.
    fn tick(&mut self, presses: [Option<Press>; 2]) -> [bool; 2] {
        self.now += 1;
        [0, 1].map(|seat| {
            while let Some((_, line)) =
                self.in_flight[1 - seat].pop_front_if(|(due, _)| *due <= self.now)
            {
                self.peers[seat]
                    .hear(Message::decode(line.trim_end()).unwrap())
                    .unwrap();
            }
            let played = self.peers[seat].tick(presses[seat]);
            for message in self.peers[seat].outbox.drain(..) {
                let due = self.now + self.random.random_range(self.delays.clone());
                self.in_flight[seat].push_back((due, message.encode()));
            }
            played
        })
    }

    fn idle(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.tick([None; 2]));
    }

    fn confirmed(&self) -> [Option<Race>; 2] {
        self.peers
            .each_ref()
            .map(|peer| Some(peer.race.as_ref()?.confirmed))
    }
}

/// Races autopilots that sometimes press a key at random, and checks that both sides end alike.
fn race_many(seeds: std::ops::Range<u64>) {
    let mut outcomes = Vec::new();
    for seed in seeds {
        let slowest = (seed % u64::from(MAX_DELAY + 1)) as u32;
        let mut network = Network::new(seed, slowest * (seed % 3) as u32 / 2..=slowest);
        let clumsiness = [0.0, 0.01, 0.04, 0.08][seed as usize % 4];
        while network
            .confirmed()
            .iter()
            .any(|race| race.is_none_or(|race| race.outcome.is_none()))
        {
            let presses = [0, 1].map(|seat| {
                if network.random.random_bool(clumsiness) {
                    return [Press::Left, Press::Right, Press::Faster, Press::Faster]
                        .choose(&mut network.random)
                        .copied();
                }
                let rollback = network.peers[seat].race.as_ref()?;
                autopilot::press(&rollback.predicted(), &rollback.course, seat)
            });
            network.tick(presses);
            assert!(
                network.now < 60 * 600,
                "seed {seed} never ends: {:?}",
                network.confirmed()
            );
        }
        network.idle(2 * MAX_DELAY);
        let [first, second] = network.confirmed();
        assert_eq!(first, second, "seed {seed}");
        outcomes.extend(first.unwrap().outcome);
    }
    for expected in [Outcome::Crash, Outcome::Won(0), Outcome::Won(1)] {
        assert!(
            outcomes.contains(&expected),
            "no race ended in {expected:?}"
        );
    }
}

#[test]
fn twenty_races_with_lag_end_identically_on_both_sides() {
    race_many(0..20);
}

#[test]
#[ignore = "takes a minute or two; run with `cargo test -- --ignored`"]
fn a_thousand_races_with_lag_end_identically_on_both_sides() {
    race_many(20..1050);
}

#[test]
fn a_players_own_key_acts_on_the_next_frame_with_200_ms_of_lag() {
    let mut network = Network::new(1, MAX_DELAY..=MAX_DELAY);
    network.idle(300);
    let headings = |network: &Network| {
        [0, 1]
            .map(|seat| network.peers[seat].race.as_ref().unwrap().predicted().ships[seat].heading)
    };
    for _ in 0..100 {
        let before = headings(&network);
        assert_eq!(network.tick([Some(Press::Right); 2]), [true; 2]);
        assert_eq!(headings(&network), before.map(|heading| heading.turned(1)));
    }
}

#[test]
fn a_side_that_hears_nothing_waits_and_the_leader_then_eases_off() {
    let mut network = Network::new(1, 0..=0);
    network.idle(10);
    let played = (0..100).filter(|_| network.peers[0].tick(None)).count();
    assert!(played <= 20 && network.peers[0].race.as_ref().unwrap().is_stalled());
    network.idle(200);
    assert!(
        network
            .peers
            .iter()
            .all(|peer| peer.race.as_ref().unwrap().lead().abs() <= 2)
    );
}

#[test]
fn either_side_restarts_in_its_own_arena_and_two_requests_at_once_merge() {
    for (askers, arena) in [(&[0][..], 1), (&[1], 2), (&[0, 1], 1)] {
        let mut network = Network::new(1, 5..=MAX_DELAY);
        network.idle(300);
        for &seat in askers {
            network.peers[seat].choice = Choice {
                ship: 2,
                arena: seat + 1,
            };
            network.peers[seat].get_ready();
        }
        network.idle(100);
        let [first, second] = &network.peers;
        assert_eq!((first.number, second.number), (2, 2));
        assert_ne!(first.chosen[0].ship, first.chosen[1].ship);
        assert_eq!(
            (first.chosen, first.chosen[0].arena),
            (second.chosen, arena)
        );
        assert!(
            network
                .confirmed()
                .iter()
                .all(|race| (1..100).contains(&race.unwrap().tick))
        );
    }
}

#[test]
fn the_first_race_waits_for_both_and_nonsense_or_a_wrong_checksum_ends_the_game() {
    let peer_after = |lines: &[&str]| {
        let mut peer = Peer::new(0, Choice { ship: 0, arena: 0 });
        peer.hear(Message::decode("READY 1 wasp glacier").unwrap())
            .unwrap();
        assert!(peer.race.is_none());
        peer.get_ready();
        for tick in 0..60 {
            peer.tick(Some(Press::Left));
            peer.hear(Message::decode(&format!("TICK 1 {tick} - 0")).unwrap())
                .unwrap();
        }
        lines
            .iter()
            .try_for_each(|line| peer.hear(Message::decode(line).unwrap()))
    };
    assert_eq!(peer_after(&["TICK 1 60 F 0", "TICK 0 9 F 0"]), Ok(()));
    for line in [
        "TICK 1 61 F 0",
        "TICK 2 0 F 0",
        "READY 7 dart classic",
        "SEAT 1",
    ] {
        assert!(peer_after(&[line]).unwrap_err().contains("no sense"));
    }
    assert!(peer_after(&["CHECK 1 5"]).unwrap_err().contains("disagree"));
}
