//! Draws one moment of a race: the two ships, and the decoration around them.

use super::decoration::{Caption, Decoration};
use super::scene::Scene;
use super::ships::ShipImages;
use super::sprite::Sprite;
use crate::race::rules::{Arena, Race, Seat};

/// Draws races in one arena with one pair of ships.
pub struct RacePainter {
    pub scene: Scene,
    /// By seat.
    pub ships: [ShipImages; 2],
    decoration: Decoration,
}

impl RacePainter {
    /// A painter whose scene shows the empty arena.
    pub fn new(arena: &'static Arena, ships: [ShipImages; 2]) -> RacePainter {
        RacePainter {
            scene: Scene::arena(arena),
            decoration: Decoration::new(arena, &ships),
            ships,
        }
    }

    /// Draws a state of the race. The race's own clock stops when it ends, but an explosion goes on,
    /// so the caller counts the ticks since then.
    pub fn draw(&mut self, race: &Race, ticks_since_end: u32, caption: &Caption) {
        let mut sprites = self.decoration.behind_ships(race);
        for seat in Seat::BOTH {
            let ship = &race.ships[seat];
            sprites.push(Sprite::ship(&self.ships[seat], ship.centre(), ship.heading));
        }
        sprites.extend(self.decoration.over_ships(race, ticks_since_end, caption));
        self.scene.draw(sprites);
    }
}
