//! What each ship looks like: a table of parts, from the lowest to the highest.
//!
//! The pictures are 200 pixels high, with the nose at the top. A part may reach past the outline.
//!
//! The character view finds a ship's nose by looking for pixels with every channel above 200. So the
//! whole nose must be that white, even on its shaded side, and no other part may be.

use crate::parts::Paint::{Blend, Facet, Glass, Glow, Plain, Shade, Tube};
use crate::parts::Shape::{Ellipse, Line, Polygon};
use crate::parts::{Colour, Part};

pub const SHIPS: [(&str, &[Part]); 3] = [("dart", DART), ("comet", COMET), ("wasp", WASP)];

const WHITE: Colour = [255.0, 255.0, 255.0];
const SHADED_WHITE: Colour = [210.0, 216.0, 232.0];
const STEEL: Colour = [112.0, 122.0, 146.0];
const DARK_STEEL: Colour = [34.0, 40.0, 60.0];
const FLAME: Colour = [255.0, 150.0, 30.0];
const YELLOW: Colour = [255.0, 220.0, 60.0];
const CYAN: Colour = [0.0, 200.0, 255.0];
const BLUE: Colour = [0.0, 110.0, 235.0];
const ICE: Colour = [160.0, 240.0, 255.0];
const PINK: Colour = [255.0, 45.0, 150.0];
const PURPLE: Colour = [165.0, 15.0, 140.0];
const SKY: Colour = [50.0, 170.0, 255.0];
const GREEN: Colour = [120.0, 250.0, 30.0];
const DARK_GREEN: Colour = [20.0, 110.0, 35.0];

/// A flat, angular fighter with two engines.
#[rustfmt::skip]
const DART: &[Part] = &[
    // Wings, with a bright front edge, stripes and flaps.
    Part(Polygon(&[(0.0, 0.0), (70.0, 0.0), (70.0, 190.0), (0.0, 190.0)]), Facet(CYAN, 0.14)),
    Part(Polygon(&[(15.0, 62.0), (22.0, 58.0), (64.0, 180.0), (57.0, 176.0)]), Facet(CYAN, 0.36)),
    Part(Polygon(&[(24.0, 118.0), (48.0, 138.0), (51.0, 147.0), (24.0, 125.0)]), Facet(ICE, 0.12)),
    Part(Polygon(&[(24.0, 128.0), (52.0, 151.0), (54.0, 157.0), (24.0, 133.0)]), Facet(BLUE, 0.15)),
    Part(Polygon(&[(24.0, 148.0), (55.0, 168.0), (62.0, 182.0), (24.0, 166.0)]), Facet(BLUE, 0.2)),
    Part(Line(&[(24.0, 148.0), (55.0, 168.0)]), Shade(-0.5)),
    Part(Line(&[(39.0, 158.0), (39.0, 168.0)]), Shade(-0.5)),
    Part(Line(&[(15.0, 62.0), (57.0, 176.0)]), Shade(-0.3)),
    Part(Line(&[(20.0, 104.0), (30.0, 104.0)]), Shade(-0.35)),
    Part(Ellipse((56.0, 171.0), 4.0, 5.0), Glow(YELLOW)),
    // Engines.
    Part(Polygon(&[(11.0, 99.0), (22.0, 103.0), (27.0, 116.0), (27.0, 162.0), (8.0, 162.0)]), Shade(-0.35)),
    Part(Polygon(&[(12.0, 101.0), (21.0, 105.0), (24.0, 116.0), (24.0, 141.0), (10.0, 141.0)]), Tube(CYAN)),
    Part(Polygon(&[(13.0, 103.0), (20.0, 106.0), (22.0, 113.0), (12.0, 110.0)]), Plain(DARK_STEEL)),
    Part(Polygon(&[(10.0, 137.0), (24.0, 137.0), (24.0, 140.0), (10.0, 140.0)]), Tube(BLUE)),
    Part(Polygon(&[(10.0, 141.0), (24.0, 141.0), (25.0, 164.0), (9.0, 164.0)]), Tube(STEEL)),
    Part(Line(&[(10.0, 141.0), (24.0, 141.0)]), Shade(-0.6)),
    Part(Line(&[(10.0, 145.0), (24.0, 145.0)]), Shade(-0.5)),
    Part(Polygon(&[(10.0, 148.0), (24.0, 152.0), (24.0, 164.0), (10.0, 164.0)]), Plain(DARK_STEEL)),
    Part(Ellipse((17.0, 155.0), 8.0, 6.0), Glow(FLAME)),
    Part(Ellipse((17.0, 155.0), 4.0, 3.0), Glow(YELLOW)),
    // Body.
    Part(Polygon(&[(0.0, 56.0), (14.0, 56.0), (17.0, 92.0), (11.0, 148.0), (0.0, 150.0)]), Shade(-0.35)),
    Part(Polygon(&[(0.0, 50.0), (12.0, 50.0), (15.0, 92.0), (9.0, 148.0), (0.0, 150.0)]), Facet(CYAN, 0.32)),
    Part(Polygon(&[(0.0, 50.0), (6.0, 50.0), (9.0, 92.0), (5.0, 148.0), (0.0, 150.0)]), Facet(CYAN, 0.06)),
    Part(Polygon(&[(0.0, 118.0), (2.5, 120.0), (2.5, 148.0), (0.0, 148.0)]), Facet(BLUE, 0.3)),
    Part(Line(&[(3.0, 126.0), (11.0, 123.0)]), Shade(-0.35)),
    Part(Line(&[(3.0, 137.0), (10.0, 134.0)]), Shade(-0.35)),
    // Cockpit.
    Part(Polygon(&[(0.0, 69.0), (5.0, 75.0), (10.5, 100.0), (6.0, 114.0), (0.0, 117.0)]), Plain(DARK_STEEL)),
    Part(Polygon(&[(0.0, 72.0), (3.8, 76.0), (8.8, 100.0), (5.0, 112.5), (0.0, 115.0)]), Glass(SKY)),
    Part(Line(&[(0.0, 98.0), (9.0, 101.0)]), Facet(CYAN, 0.2)),
    // Nose.
    Part(Polygon(&[(0.0, 56.0), (24.0, 60.0), (24.0, 65.0), (0.0, 61.0)]), Facet(BLUE, 0.12)),
    Part(Polygon(&[(0.0, 0.0), (3.0, 0.0), (25.0, 62.0), (0.0, 58.0)]), Blend(WHITE, SHADED_WHITE)),
    Part(Polygon(&[(0.0, 4.0), (8.0, 59.0), (0.0, 58.0)]), Plain(WHITE)),
];

/// A round rocket with swept fins and one large engine.
#[rustfmt::skip]
const COMET: &[Part] = &[
    // Fins, with a bright front edge, stripes and flaps.
    Part(Polygon(&[(0.0, 0.0), (70.0, 0.0), (70.0, 190.0), (0.0, 190.0)]), Facet(PINK, 0.14)),
    Part(Polygon(&[(24.0, 113.0), (28.0, 108.0), (64.0, 152.0), (56.0, 153.0)]), Facet(PINK, 0.36)),
    Part(Line(&[(24.0, 113.0), (56.0, 153.0)]), Shade(-0.3)),
    Part(Polygon(&[(38.0, 131.0), (44.0, 138.0), (44.0, 176.0), (38.0, 176.0)]), Facet(YELLOW, 0.12)),
    Part(Polygon(&[(46.5, 141.0), (49.0, 144.0), (49.0, 178.0), (46.5, 178.0)]), Facet(YELLOW, 0.12)),
    Part(Polygon(&[(20.0, 150.0), (56.0, 167.0), (56.0, 184.0), (20.0, 166.0)]), Facet(PURPLE, 0.18)),
    Part(Line(&[(20.0, 150.0), (54.0, 166.0)]), Shade(-0.5)),
    Part(Line(&[(38.0, 159.0), (38.0, 170.0)]), Shade(-0.5)),
    Part(Polygon(&[(57.0, 144.0), (63.0, 146.0), (60.0, 182.0), (53.0, 182.0), (53.0, 156.0)]), Tube(PINK)),
    Part(Line(&[(56.0, 146.0), (53.0, 156.0), (53.0, 176.0)]), Shade(-0.45)),
    Part(Ellipse((57.0, 156.0), 3.5, 5.0), Glow(YELLOW)),
    // Body.
    Part(Polygon(&[(0.0, 100.0), (28.0, 100.0), (31.0, 118.0), (27.0, 162.0), (0.0, 162.0)]), Shade(-0.35)),
    Part(Polygon(&[(0.0, 50.0), (25.0, 50.0), (28.0, 78.0), (28.0, 112.0), (23.0, 156.0), (0.0, 158.0)]), Tube(PINK)),
    Part(Line(&[(17.0, 70.0), (20.0, 96.0), (19.0, 126.0)]), Shade(-0.3)),
    Part(Line(&[(20.0, 96.0), (28.0, 95.0)]), Shade(-0.3)),
    Part(Line(&[(0.0, 129.0), (14.0, 128.0), (26.0, 125.0)]), Shade(-0.4)),
    Part(Polygon(&[(10.0, 133.0), (20.0, 131.5), (20.0, 134.0), (10.0, 135.5)]), Shade(-0.6)),
    Part(Polygon(&[(10.0, 138.0), (19.5, 136.5), (19.5, 139.0), (10.0, 140.5)]), Shade(-0.6)),
    Part(Polygon(&[(10.0, 143.0), (19.0, 141.5), (19.0, 144.0), (10.0, 145.5)]), Shade(-0.6)),
    // Engine.
    Part(Polygon(&[(0.0, 154.0), (23.0, 152.0), (23.0, 162.0), (0.0, 190.0)]), Tube(STEEL)),
    Part(Polygon(&[(0.0, 151.0), (23.6, 149.0), (23.0, 154.0), (0.0, 156.0)]), Tube(PURPLE)),
    Part(Line(&[(0.0, 161.0), (21.0, 159.0)]), Shade(-0.5)),
    Part(Line(&[(7.0, 161.0), (6.0, 168.0)]), Shade(-0.4)),
    Part(Line(&[(15.0, 160.0), (13.0, 167.0)]), Shade(-0.4)),
    Part(Polygon(&[(0.0, 167.0), (18.0, 166.0), (0.0, 190.0)]), Plain(DARK_STEEL)),
    Part(Ellipse((0.0, 176.0), 13.0, 10.0), Glow(FLAME)),
    Part(Ellipse((0.0, 176.0), 6.0, 6.0), Glow(YELLOW)),
    Part(Polygon(&[(0.0, 122.0), (3.5, 142.0), (2.5, 162.0), (0.0, 165.0)]), Facet(PINK, 0.28)),
    // Cockpit.
    Part(Ellipse((0.0, 96.0), 15.0, 25.0), Shade(-0.3)),
    Part(Ellipse((0.0, 95.0), 13.5, 23.0), Tube(STEEL)),
    Part(Ellipse((0.0, 95.0), 12.0, 21.5), Plain(DARK_STEEL)),
    Part(Ellipse((0.0, 95.0), 11.0, 20.5), Glass(SKY)),
    Part(Line(&[(0.0, 102.0), (6.0, 103.0), (10.0, 105.0)]), Plain(STEEL)),
    // Nose.
    Part(Polygon(&[(0.0, 58.0), (24.0, 58.0), (26.0, 65.0), (12.0, 67.0), (0.0, 67.5)]), Tube(PURPLE)),
    Part(Polygon(&[(0.0, 0.0), (3.0, 0.0), (25.0, 60.0), (12.0, 62.0), (0.0, 62.5)]), Blend(WHITE, SHADED_WHITE)),
    Part(Ellipse((0.0, 38.0), 9.0, 23.0), Glow(WHITE)),
];

/// A striped ship with straight wings, and an engine on each wing.
#[rustfmt::skip]
const WASP: &[Part] = &[
    // Wings, with a bright front edge, stripes and flaps.
    Part(Polygon(&[(0.0, 0.0), (70.0, 0.0), (70.0, 200.0), (0.0, 200.0)]), Facet(GREEN, 0.14)),
    Part(Polygon(&[(18.0, 92.0), (68.0, 110.0), (68.0, 119.0), (18.0, 101.0)]), Facet(GREEN, 0.36)),
    Part(Line(&[(18.0, 101.0), (66.0, 118.0)]), Shade(-0.3)),
    Part(Polygon(&[(18.0, 131.0), (66.0, 134.0), (66.0, 146.0), (18.0, 146.0)]), Shade(-0.3)),
    Part(Line(&[(18.0, 131.0), (64.0, 134.0)]), Shade(-0.45)),
    Part(Polygon(&[(47.0, 104.0), (58.0, 108.0), (56.0, 146.0), (45.0, 146.0)]), Facet(DARK_GREEN, 0.08)),
    Part(Polygon(&[(50.0, 105.0), (55.0, 107.0), (53.0, 146.0), (48.0, 146.0)]), Facet(YELLOW, 0.12)),
    Part(Ellipse((61.0, 117.0), 3.5, 5.0), Glow(FLAME)),
    // Engines.
    Part(Polygon(&[(28.0, 104.0), (34.0, 99.0), (40.0, 104.0), (42.0, 144.0), (26.0, 144.0)]), Shade(-0.35)),
    Part(Polygon(&[(29.0, 104.0), (39.0, 104.0), (40.5, 112.0), (40.0, 127.0), (28.0, 127.0), (27.5, 112.0)]), Tube(GREEN)),
    Part(Ellipse((34.0, 105.0), 5.0, 3.0), Plain(DARK_STEEL)),
    Part(Polygon(&[(28.0, 127.0), (40.0, 127.0), (41.0, 144.0), (27.0, 144.0)]), Tube(STEEL)),
    Part(Line(&[(28.0, 127.0), (40.0, 127.0)]), Shade(-0.6)),
    Part(Line(&[(28.0, 131.0), (40.0, 131.0)]), Shade(-0.5)),
    Part(Polygon(&[(28.0, 135.0), (40.0, 135.0), (40.0, 144.0), (28.0, 144.0)]), Plain(DARK_STEEL)),
    Part(Ellipse((34.0, 139.0), 7.0, 5.0), Glow(FLAME)),
    Part(Ellipse((34.0, 139.0), 3.5, 3.0), Glow(YELLOW)),
    // Body, with a striped tail.
    Part(Polygon(&[(0.0, 96.0), (23.0, 96.0), (25.0, 142.0), (0.0, 142.0)]), Shade(-0.35)),
    Part(Polygon(&[(0.0, 50.0), (26.0, 50.0), (25.0, 72.0), (20.5, 98.0), (20.0, 118.0), (23.0, 140.0), (19.5, 167.0), (1.0, 198.0), (0.0, 198.0)]), Tube(GREEN)),
    Part(Line(&[(17.0, 70.0), (15.0, 98.0), (9.0, 116.0), (0.0, 119.0)]), Shade(-0.35)),
    Part(Line(&[(15.0, 98.0), (21.0, 98.0)]), Shade(-0.35)),
    Part(Polygon(&[(0.0, 129.0), (20.5, 122.0), (21.5, 130.0), (0.0, 137.0)]), Tube(DARK_GREEN)),
    Part(Polygon(&[(0.0, 146.0), (23.0, 139.0), (22.0, 147.0), (0.0, 154.0)]), Tube(DARK_GREEN)),
    Part(Polygon(&[(0.0, 162.0), (21.0, 155.0), (20.0, 163.0), (0.0, 170.0)]), Tube(DARK_GREEN)),
    Part(Polygon(&[(0.0, 178.0), (17.0, 172.0), (1.0, 198.0), (0.0, 198.0)]), Tube(STEEL)),
    Part(Line(&[(0.0, 178.0), (16.0, 172.5)]), Shade(-0.6)),
    Part(Polygon(&[(0.0, 183.0), (12.0, 179.0), (1.0, 198.0), (0.0, 198.0)]), Plain(DARK_STEEL)),
    Part(Ellipse((0.0, 189.0), 7.0, 8.0), Glow(FLAME)),
    Part(Ellipse((0.0, 189.0), 3.0, 4.0), Glow(YELLOW)),
    // Cockpit.
    Part(Ellipse((0.0, 92.0), 13.0, 22.0), Shade(-0.3)),
    Part(Ellipse((0.0, 91.0), 11.5, 20.0), Plain(DARK_STEEL)),
    Part(Ellipse((0.0, 91.0), 10.0, 18.5), Glass(FLAME)),
    Part(Line(&[(0.0, 98.0), (9.0, 96.0)]), Plain(DARK_STEEL)),
    // Nose.
    Part(Polygon(&[(0.0, 58.0), (26.0, 56.0), (26.0, 63.0), (0.0, 68.0)]), Tube(DARK_GREEN)),
    Part(Polygon(&[(0.0, 0.0), (3.0, 0.0), (25.0, 59.0), (0.0, 64.0)]), Blend(WHITE, SHADED_WHITE)),
    Part(Polygon(&[(0.0, 4.0), (10.0, 62.0), (0.0, 64.0)]), Shade(0.6)),
];
