//! A framebuffer in a terminal: an array of pixels, saved as a PPM file and shown as text.
//!
//! ```text
//! cargo run --example framebuffer
//! ```
//!
//! W, A, S and D move the square, P saves `framebuffer.ppm`, and Q quits. Space Race does the same
//! with a larger picture: see `src/race/picture/framebuffer.rs` and `src/race/terminal/`.

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const WIDTH: usize = 64;
const HEIGHT: usize = 40;
const SQUARE_SIDE: usize = 6;

/// Red, green and blue, each from 0 to 255.
type Colour = [u8; 3];

const YELLOW: Colour = [255, 220, 0];

/// A picture in memory. The pixels are stored row by row.
struct Framebuffer {
    pixels: Vec<Colour>,
}

impl Framebuffer {
    /// A background that gets redder towards the right, and bluer towards the bottom.
    fn with_background() -> Framebuffer {
        let mut pixels = Vec::new();
        for y in 0..HEIGHT {
            for x in 0..WIDTH {
                pixels.push([(2 * x) as u8, 0, (4 * y) as u8]);
            }
        }
        Framebuffer { pixels }
    }

    /// Paints a square. Drawing only changes numbers in the array: nothing appears yet.
    fn fill_square(&mut self, left: usize, top: usize, colour: Colour) {
        for y in top..top + SQUARE_SIDE {
            for x in left..left + SQUARE_SIDE {
                self.pixels[y * WIDTH + x] = colour;
            }
        }
    }

    /// The bytes of a PPM file: a short text header, and then three bytes for each pixel.
    fn to_ppm(&self) -> Vec<u8> {
        let mut bytes = format!("P6\n{WIDTH} {HEIGHT}\n255\n").into_bytes();
        for pixel in &self.pixels {
            bytes.extend(pixel);
        }
        bytes
    }

    /// The text that makes a terminal show the picture.
    ///
    /// A character cell is about twice as tall as it is wide, so it can show two square pixels. The
    /// character `▀` fills its top half. We make that the upper pixel's colour, and the cell's
    /// background the lower pixel's.
    ///
    /// Colours are set by *escape sequences*: text that a terminal obeys and does not show. Each
    /// starts with the character Escape, which Rust writes as `\x1b`.
    fn to_text(&self) -> String {
        // Move the cursor to the top left corner, so that this frame covers the last one.
        let mut text = String::from("\x1b[H");
        for y in (0..HEIGHT).step_by(2) {
            for x in 0..WIDTH {
                let [red, green, blue] = self.pixels[y * WIDTH + x];
                text += &format!("\x1b[38;2;{red};{green};{blue}m");
                let [red, green, blue] = self.pixels[(y + 1) * WIDTH + x];
                text += &format!("\x1b[48;2;{red};{green};{blue}m");
                text.push('▀');
            }
            // Go back to the normal colours, and start a new line.
            text += "\x1b[0m\r\n";
        }
        text + "W A S D move   P saves framebuffer.ppm   Q quits\r\n"
    }
}

/// Changes the terminal's mode with the Unix program `stty`, because std has no way to do it.
fn set_terminal_mode(settings: &[&str]) -> io::Result<()> {
    if io::stdin().is_terminal() {
        let mut stty = Command::new("stty");
        stty.args(settings).stdin(Stdio::inherit()).status()?;
    }
    Ok(())
}

/// The game loop: draw, show, read a key, update.
pub fn play(mut keys: impl Read, mut screen: impl Write, file: &Path) -> io::Result<()> {
    const CTRL_C: u8 = 3;
    let (mut left, mut top) = (WIDTH / 2, HEIGHT / 2);
    // Clear the screen.
    write!(screen, "\x1b[2J")?;
    loop {
        let mut picture = Framebuffer::with_background();
        picture.fill_square(left, top, YELLOW);
        screen.write_all(picture.to_text().as_bytes())?;

        let mut key = [0];
        if keys.read(&mut key)? == 0 {
            return Ok(());
        }
        match key[0].to_ascii_lowercase() {
            b'w' if top > 0 => top -= 1,
            b'a' if left > 0 => left -= 1,
            b's' if top + SQUARE_SIDE < HEIGHT => top += 1,
            b'd' if left + SQUARE_SIDE < WIDTH => left += 1,
            b'p' => fs::write(file, picture.to_ppm())?,
            b'q' | CTRL_C => return Ok(()),
            _ => {}
        }
    }
}

/// Plays in *raw mode*, where each key arrives at once, with no Enter and no echo.
fn main() -> io::Result<()> {
    set_terminal_mode(&["raw", "-echo"])?;
    // There is no `?` here, because the terminal must be restored even after an error.
    let result = play(io::stdin(), io::stdout(), Path::new("framebuffer.ppm"));
    set_terminal_mode(&["-raw", "echo"])?;
    result
}
