//! A first version of Space Race, parts 1 and 2, in one file. It needs Unix, and a terminal of 80 by 24.
//!
//! ```text
//! cargo run --example first_race spin     part 1: one ship spins
//! cargo run --example first_race          part 2: two ships race
//! ```
//!
//! Player 1 steers with W, A, S and D, and player 2 with I, J, K and L. P saves the picture as
//! `first_race.ppm`, R starts again, and Q quits.
//!
//! It leaves out: the assignment's 850 by 650 pixels, image files, laps, a menu, sound, the arrow keys,
//! terminals that are small or lack true colour, and all of part 3. `src/race/` has all of those.

use std::f64::consts::TAU;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

// ---------- Stage 1: a framebuffer ----------

const WIDTH: usize = 80;
const HEIGHT: usize = 44;

/// Red, green and blue, each from 0 to 255.
type Colour = [u8; 3];

const BLACK: Colour = [0, 0, 0];
const WHITE: Colour = [255, 255, 255];

/// A picture in memory. Drawing only changes these numbers: nothing appears until we show it.
struct Framebuffer {
    /// `pixels[y][x]`, where y grows downwards.
    pixels: [[Colour; WIDTH]; HEIGHT],
}

impl Framebuffer {
    /// A picture of one colour.
    fn new(colour: Colour) -> Framebuffer {
        let pixels = [[colour; WIDTH]; HEIGHT];
        Framebuffer { pixels }
    }

    /// Paints a rectangle.
    fn fill(&mut self, rect: Rect, colour: Colour) {
        for row in &mut self.pixels[rect.rows] {
            row[rect.columns.clone()].fill(colour);
        }
    }

    /// The bytes of a PPM file: a short text header, and then three bytes for each pixel.
    fn to_ppm(&self) -> Vec<u8> {
        let mut bytes = format!("P6\n{WIDTH} {HEIGHT}\n255\n").into_bytes();
        for pixel in self.pixels.iter().flatten() {
            bytes.extend(pixel);
        }
        bytes
    }

    /// Shows the picture in the terminal, with a line of text under it.
    ///
    /// A character is twice as tall as it is wide, so it can show two square pixels. `▀` has the upper
    /// pixel's colour, and its background has the lower pixel's. Colours are set by escape sequences:
    /// text that a terminal obeys and does not show. Each starts with `\x1b`, the character Escape.
    fn show(&self, status: &str) -> io::Result<()> {
        // Move the cursor to the top left corner, so that this frame covers the last one.
        let mut text = String::from("\x1b[H");
        for y in (0..HEIGHT).step_by(2) {
            let mut last_colours = None;
            for x in 0..WIDTH {
                let colours = (self.pixels[y][x], self.pixels[y + 1][x]);
                if last_colours != Some(colours) {
                    let ([r1, g1, b1], [r2, g2, b2]) = colours;
                    text += &format!("\x1b[38;2;{r1};{g1};{b1}m\x1b[48;2;{r2};{g2};{b2}m");
                    last_colours = Some(colours);
                }
                text.push('▀');
            }
            // Go back to the normal colours, and start a new line.
            text += "\x1b[0m\r\n";
        }
        // `\x1b[K` clears the rest of the line.
        write!(io::stdout(), "{text}{status}\x1b[K\r\n")
    }
}

/// A rectangle of pixels. A range such as `2..5` holds 2, 3 and 4.
struct Rect {
    columns: Range<usize>,
    rows: Range<usize>,
}

// ---------- Stage 2: the terminal, and keys ----------

const CTRL_C: u8 = 3;

/// Runs the Unix program `stty`, because std cannot change a terminal's mode. Returns what it prints.
fn stty(settings: &[&str]) -> io::Result<String> {
    let output = Command::new("stty")
        .args(settings)
        .stdin(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(io::Error::other("this needs a terminal"));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_string())
}

/// While this exists, the terminal is in raw mode: each key arrives at once, with no Enter and no echo.
struct RawMode {
    old_settings: String,
}

// Rust calls `drop` when the value goes out of scope, even after an error or a panic, like Java's `finally`.
impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = stty(&[&self.old_settings]);
    }
}

/// Starts a thread that sends each key into a channel. Reading a key blocks, and the game must not wait.
fn read_keys() -> Receiver<u8> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut key = [0];
        while io::stdin().read_exact(&mut key).is_ok() {
            let _ = sender.send(key[0].to_ascii_lowercase());
        }
    });
    receiver
}

/// Sets the terminal up, and runs the game loop.
fn main() -> io::Result<()> {
    let old_settings = stty(&["-g"])?;
    let _raw_mode = RawMode { old_settings };
    stty(&["raw", "-echo"])?;
    // Clear the screen.
    print!("\x1b[2J");
    let is_spinning = env::args().nth(1).is_some_and(|word| word == "spin");
    game_loop(&read_keys(), is_spinning)
}

// ---------- Stage 3: sixteen images of a ship ----------

const HEADINGS: usize = 16;

/// The ship, flying east: `#` is its body, `o` its nose, and `.` is transparent.
const DRAWING: [&[u8; 7]; 7] = [
    b".......", b".##....", b"..###..", b"..###oo", b"..###..", b".##....", b".......",
];
/// How far an image reaches from its centre.
const RADIUS: usize = 3;

/// One image of a ship. `image[y][x]` is `None` where it is transparent.
type Image = [[Option<Colour>; 7]; 7];

/// The angle of a heading in radians. Heading 0 is east, and each step turns 22.5 degrees clockwise.
fn angle(heading: usize) -> f64 {
    TAU * heading as f64 / HEADINGS as f64
}

/// Makes an image for each heading. Each is rotated from the drawing itself, so errors do not add up.
fn make_images(body: Colour) -> Vec<Image> {
    let nearest = |place: f64| place.round().clamp(0.0, 6.0) as usize;
    let mut images = vec![[[None; 7]; 7]; HEADINGS];
    for (heading, image) in images.iter_mut().enumerate() {
        let (sin, cos) = angle(heading).sin_cos();
        for (y, row) in image.iter_mut().enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                // Turn this pixel backwards, to find the place in the drawing that it comes from.
                let (dx, dy) = (x as f64 - RADIUS as f64, y as f64 - RADIUS as f64);
                let from_x = RADIUS as f64 + dx * cos + dy * sin;
                let from_y = RADIUS as f64 - dx * sin + dy * cos;
                *pixel = match DRAWING[nearest(from_y)][nearest(from_x)] {
                    b'#' => Some(body),
                    b'o' => Some(WHITE),
                    _ => None,
                };
            }
        }
    }
    images
}

// ---------- Stage 4: flying, walls and a crash ----------

const SPACE: Rect = Rect {
    columns: 1..WIDTH - 1,
    rows: 1..HEIGHT - 1,
};
const ASTEROID: Rect = Rect {
    columns: 20..60,
    rows: 17..27,
};
const START_LINE: Rect = Rect {
    columns: 40..41,
    rows: 27..HEIGHT - 1,
};
/// How far a ship moves in one tick, for each unit of speed.
const PIXELS_PER_SPEED: f64 = 0.005;
/// Two ships have crashed if their centres are closer than this.
const CRASH_DISTANCE: f64 = 4.0;

/// One player's ship.
struct Ship {
    /// Its centre, in pixels. It needs fractions, since a ship moves less than a pixel in each tick.
    x: f64,
    y: f64,
    heading: usize,
    /// From 0 to 100.
    speed: i32,
    /// Its keys: left, right, faster and slower.
    keys: [u8; 4],
    images: Vec<Image>,
}

impl Ship {
    /// A ship at rest behind the start line.
    fn new(y: f64, keys: [u8; 4], colour: Colour) -> Ship {
        let images = make_images(colour);
        Ship {
            x: 35.0,
            y,
            heading: 0,
            speed: 0,
            keys,
            images,
        }
    }

    /// Obeys a key, if it is one of this ship's.
    fn steer(&mut self, key: u8) {
        let [left, right, faster, slower] = self.keys;
        if key == left {
            self.heading = (self.heading + HEADINGS - 1) % HEADINGS;
        } else if key == right {
            self.heading = (self.heading + 1) % HEADINGS;
        } else if key == faster {
            self.speed = (self.speed + 10).min(100);
        } else if key == slower {
            self.speed = (self.speed - 10).max(0);
        }
    }

    /// Moves for one tick. If that would take it into a wall, it stops instead.
    fn fly(&mut self) {
        let distance = f64::from(self.speed) * PIXELS_PER_SPEED;
        let x = self.x + distance * angle(self.heading).cos();
        let y = self.y + distance * angle(self.heading).sin();
        let margin = RADIUS as f64;
        if is_inside(x, y, SPACE, -margin) && !is_inside(x, y, ASTEROID, margin) {
            (self.x, self.y) = (x, y);
        } else {
            self.speed = 0;
        }
    }

    /// Copies the image for its heading into a picture, except for the transparent pixels.
    fn draw(&self, picture: &mut Framebuffer) {
        let (left, top) = (self.x as usize - RADIUS, self.y as usize - RADIUS);
        for (y, row) in self.images[self.heading].iter().enumerate() {
            for (x, pixel) in row.iter().enumerate() {
                if let Some(colour) = *pixel {
                    picture.pixels[top + y][left + x] = colour;
                }
            }
        }
    }
}

/// Whether a point is inside a rectangle that has been made larger by `margin` on each side.
fn is_inside(x: f64, y: f64, rect: Rect, margin: f64) -> bool {
    let widen = |range: Range<usize>| range.start as f64 - margin..range.end as f64 + margin;
    widen(rect.columns).contains(&x) && widen(rect.rows).contains(&y)
}

/// Whether the two ships are touching.
fn is_crash([first, second]: &[Ship; 2]) -> bool {
    (first.x - second.x).hypot(first.y - second.y) < CRASH_DISTANCE
}

/// Both ships at the start of a race.
fn new_race() -> [Ship; 2] {
    [
        Ship::new(31.0, *b"adws", [0, 200, 255]),
        Ship::new(38.0, *b"jlik", [255, 80, 160]),
    ]
}

/// Paints the force field, space, the asteroid, the start line and then the ships.
fn draw(ships: &[Ship; 2]) -> Framebuffer {
    let mut picture = Framebuffer::new([40, 80, 200]);
    picture.fill(SPACE, BLACK);
    picture.fill(ASTEROID, [210, 105, 30]);
    picture.fill(START_LINE, WHITE);
    for ship in ships {
        ship.draw(&mut picture);
    }
    picture
}

// ---------- Stage 5: the game loop ----------

const TICK: Duration = Duration::from_micros(1_000_000 / 60);
/// In part 1, the ship shows its next image after this many ticks.
const TICKS_PER_IMAGE: usize = 8;

/// Goes round sixty times a second: input, update, draw, and wait. It does the job of Swing's timer.
fn game_loop(keys: &Receiver<u8>, is_spinning: bool) -> io::Result<()> {
    let mut ships = new_race();
    let mut next_tick = Instant::now();
    for tick in 0.. {
        // Input. `try_iter` gives the keys that have arrived, and does not wait for more.
        for key in keys.try_iter() {
            match key {
                b'q' | CTRL_C => return Ok(()),
                b'p' => fs::write("first_race.ppm", draw(&ships).to_ppm())?,
                b'r' => ships = new_race(),
                _ => ships.iter_mut().for_each(|ship| ship.steer(key)),
            }
        }

        // Update. After a crash nothing moves, so the ships stay crashed.
        if is_spinning {
            ships[0].heading = tick / TICKS_PER_IMAGE % HEADINGS;
        } else if !is_crash(&ships) {
            ships.iter_mut().for_each(Ship::fly);
        }

        // Draw.
        let status = if is_crash(&ships) {
            "Crash! R starts again, and Q quits.".to_string()
        } else {
            format!(
                "WASD: speed {}   IJKL: speed {}   Q quits",
                ships[0].speed, ships[1].speed
            )
        };
        draw(&ships).show(&status)?;

        // Wait. We count from when the last tick was due, so the time that we took does not add up.
        next_tick += TICK;
        thread::sleep(next_tick.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
