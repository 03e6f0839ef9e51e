//! The arenas' walls. All share the assignment's outer barrier and start line.

use super::geometry::{Point, Rect};

/// The space inside the force field.
pub const SPACE: Rect = Rect::new(50, 100, 750, 500);
/// From (425, 500) to (425, 600), both ends included.
pub const START_LINE: Rect = Rect::new(425, 500, 1, 101);
/// A wall covers this point in every arena, so a lap is one turn around it.
pub const HUB: Point = Point::new(425, 350);

/// Against walls a ship is a circle, so that it is free to turn wherever it has stopped.
const SHIP_RADIUS: i32 = 24;

/// A track.
pub struct Arena {
    pub name: &'static str,
    pub walls: &'static [Rect],
    /// The corners of the middle of the lane, anticlockwise, for the autopilot.
    pub corners: &'static [(i32, i32)],
}

/// The assignment's arena, and then ours.
pub static ARENAS: [Arena; 3] = [
    Arena {
        name: "classic",
        walls: &[Rect::new(150, 200, 550, 300)],
        corners: &[(750, 550), (750, 150), (100, 150), (100, 550)],
    },
    Arena {
        name: "glacier",
        walls: &[
            Rect::new(150, 345, 550, 155),
            Rect::new(150, 210, 130, 135),
            Rect::new(570, 210, 130, 135),
            Rect::new(400, 100, 50, 125),
        ],
        corners: &[
            (750, 550),
            (750, 155),
            (510, 155),
            (510, 285),
            (340, 285),
            (340, 155),
            (100, 155),
            (100, 550),
        ],
    },
    Arena {
        name: "station",
        walls: &[
            Rect::new(230, 240, 390, 260),
            Rect::new(730, 300, 70, 60),
            Rect::new(160, 330, 70, 60),
            Rect::new(50, 100, 130, 50),
            Rect::new(730, 530, 70, 70),
        ],
        corners: &[
            (640, 550),
            (675, 480),
            (675, 170),
            (260, 170),
            (105, 260),
            (105, 480),
            (180, 550),
        ],
    },
];

/// The place in `ARENAS` of the one with a name.
pub fn find_arena(name: &str) -> Option<usize> {
    ARENAS.iter().position(|arena| arena.name == name)
}

impl Arena {
    /// Whether a ship centred on this pixel is clear of every wall and of the force field.
    pub fn has_room_at(&self, centre: Point) -> bool {
        let is_clear =
            |wall: &Rect| wall.nearest(centre).distance_squared(centre) >= SHIP_RADIUS.pow(2);
        SPACE.grown(-SHIP_RADIUS).nearest(centre) == centre && self.walls.iter().all(is_clear)
    }

    /// Points about ten pixels apart, all the way round the middle of the lane.
    pub fn route(&self) -> Vec<Point> {
        let mut route = Vec::new();
        let next_corners = self.corners.iter().cycle().skip(1);
        for (&(x, y), &(to_x, to_y)) in self.corners.iter().zip(next_corners) {
            let steps = Point::new(x, y)
                .distance_squared(Point::new(to_x, to_y))
                .isqrt()
                / 10;
            route.extend(
                (0..steps)
                    .map(|n| Point::new(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps)),
            );
        }
        route
    }
}
