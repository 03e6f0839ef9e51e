//! A small terminal emulator that can show sixel and kitty images. It follows the two protocols'
//! specifications, and shares no code with our encoders.

use std::collections::{BTreeMap, HashMap};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, Rgb, RgbImage, RgbaImage, imageops};

use crate::race::terminal::ScreenInfo;

/// A position in pixels.
#[derive(Clone, Copy, Default)]
struct Position {
    x: u32,
    y: u32,
}

/// Where one of kitty's images is shown.
struct Placement {
    layer: i64,
    x: i64,
    y: i64,
}

/// A kitty command, which may arrive in several chunks.
#[derive(Default)]
struct KittyCommand {
    keys: HashMap<String, String>,
    data: String,
}

/// The state of the emulated terminal.
pub struct Emulator {
    cell_width: u32,
    cell_height: u32,
    cursor: Position,
    /// What sixel images and text have painted.
    painted: RgbImage,
    /// Kitty's images and their placements, by image number.
    images: HashMap<i64, RgbaImage>,
    placements: BTreeMap<i64, Placement>,
    unfinished: KittyCommand,
}

/// The emulator has no font, so it fills a cell of text with this colour.
const TEXT: Rgb<u8> = Rgb([1, 0, 1]);

impl Emulator {
    /// An empty screen.
    pub fn new(ScreenInfo { size, cell, .. }: ScreenInfo) -> Emulator {
        Emulator {
            cell_width: cell.width as u32,
            cell_height: cell.height as u32,
            cursor: Position::default(),
            painted: RgbImage::new(
                (size.columns * cell.width) as u32,
                (size.rows * cell.height) as u32,
            ),
            images: HashMap::new(),
            placements: BTreeMap::new(),
            unfinished: Default::default(),
        }
    }

    /// Obeys everything that the game has sent.
    pub fn process(&mut self, text: &str) {
        for sequence in text.split('\x1b').skip(1) {
            match sequence.split_at(1) {
                ("[", rest) => self.control(rest),
                ("P", rest) => self.sixel(rest.strip_prefix("0;1q").unwrap()),
                ("_", rest) => self.kitty(rest.strip_prefix('G').unwrap()),
                other => assert_eq!(other, ("\\", "")),
            }
        }
    }

    /// Erases the sixel images, as covering a real window can.
    pub fn lose_sixels(&mut self) {
        self.painted.fill(0);
    }

    /// Kitty's images that are on the screen, except the one in the lowest layer.
    pub fn overlays(&self) -> Vec<RgbaImage> {
        let lowest = self.placements.values().map(|place| place.layer).min();
        let mut overlays = Vec::new();
        for (id, placement) in &self.placements {
            if Some(placement.layer) != lowest {
                overlays.push(self.images[id].clone());
            }
        }
        overlays
    }

    /// What a user would see.
    pub fn screenshot(&self) -> RgbImage {
        let mut shot = DynamicImage::from(self.painted.clone()).into_rgba8();
        let mut layers: Vec<_> = self.placements.iter().collect();
        layers.sort_by_key(|(_, placement)| placement.layer);
        for (id, &Placement { x, y, .. }) in layers {
            imageops::overlay(&mut shot, &self.images[id], x, y);
        }
        DynamicImage::from(shot).into_rgb8()
    }

    /// Obeys a sequence that starts with `ESC [`, and prints any text that follows it.
    fn control(&mut self, sequence: &str) {
        let end = sequence.find(char::is_alphabetic).unwrap();
        match &sequence[end..=end] {
            "H" => {
                let (row, column) = sequence[..end].split_once(';').unwrap();
                let [row, column] = [row, column].map(|number| number.parse::<u32>().unwrap() - 1);
                self.cursor = Position {
                    x: column * self.cell_width,
                    y: row * self.cell_height,
                };
            }
            "J" => {
                self.painted.fill(0);
                self.placements.clear();
            }
            _ => {}
        }
        let width = sequence[end + 1..].chars().count() as u32 * self.cell_width;
        let text = RgbImage::from_pixel(width, self.cell_height, TEXT);
        imageops::replace(
            &mut self.painted,
            &text,
            self.cursor.x.into(),
            self.cursor.y.into(),
        );
        self.cursor.x += width;
    }

    /// Paints a sixel image at the cursor. It must paint every pixel of some whole cells.
    fn sixel(&mut self, mut data: &str) {
        let mut colours = HashMap::new();
        let mut colour = 0;
        let mut image_width = 0;
        let mut image_height = 0;
        let mut is_painted = Vec::new();
        // Where the next column of six pixels goes, and how many times it is repeated.
        let mut x = 0;
        let mut y = 0;
        let mut repeat = 1;
        while let Some(command) = data.bytes().next() {
            // A command is one character, and then any numbers with `;` between them.
            let rest = data[1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            let numbers: Vec<u32> = data[1..data.len() - rest.len()]
                .split_terminator(';')
                .map(|n| n.parse().unwrap())
                .collect();
            match (command, &numbers[..]) {
                (b'"', &[1, 1, width, height]) => {
                    image_width = width;
                    image_height = height;
                    is_painted = vec![false; (width * height) as usize];
                }
                (b'#', &[index @ 0..256, 2, red, green, blue]) => {
                    colours.insert(
                        index,
                        Rgb([red, green, blue].map(|percent| ((percent * 255 + 50) / 100) as u8)),
                    );
                }
                (b'#', &[index]) => colour = index,
                (b'!', &[count]) => repeat = count,
                (b'$', []) => x = 0,
                (b'-', []) => {
                    x = 0;
                    y += 6;
                }
                (b'?'..=b'~', []) => {
                    for bit in (0..6).filter(|bit| (command - b'?') >> bit & 1 == 1) {
                        assert!(x + repeat <= image_width && y + bit < image_height);
                        for x in x..x + repeat {
                            is_painted[((y + bit) * image_width + x) as usize] = true;
                            self.painted[(self.cursor.x + x, self.cursor.y + y + bit)] =
                                colours[&colour];
                        }
                    }
                    x += repeat;
                    repeat = 1;
                }
                _ => panic!("not sixel: {data:.20}"),
            }
            data = rest;
        }
        assert!(image_width % self.cell_width == 0 && image_height % self.cell_height == 0);
        assert!(!is_painted.contains(&false), "the image has a hole");
        let above_the_last_row = self.painted.height() - self.cell_height;
        assert!(
            self.cursor.y + image_height <= above_the_last_row,
            "the screen would scroll"
        );
    }

    /// Obeys one chunk of a kitty command.
    fn kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        assert!(data.len() <= 4096 && keys.contains("q=2"));
        let pairs = keys.split(',').map(|pair| pair.split_once('=').unwrap());
        self.unfinished
            .keys
            .extend(pairs.map(|(key, value)| (key.into(), value.into())));
        self.unfinished.data += data;
        if keys.ends_with("m=1") {
            return;
        }
        let KittyCommand { keys, data } = std::mem::take(&mut self.unfinished);
        let number = |key: &str| keys[key].parse::<i64>().unwrap();
        if keys["a"] == "d" && keys["d"] == "I" {
            self.placements.remove(&number("i"));
            return;
        }
        if keys["a"] == "d" {
            assert_eq!(keys["d"], "A");
            return self.placements.clear();
        }
        assert_eq!(keys["a"], "T");
        let png = BASE64_STANDARD.decode(data).unwrap();
        let image = image::load_from_memory(&png).unwrap().into_rgba8();
        self.images.insert(number("i"), image);
        assert!(number("X") < self.cell_width.into() && number("Y") < self.cell_height.into());
        let placement = Placement {
            layer: number("z"),
            x: i64::from(self.cursor.x) + number("X"),
            y: i64::from(self.cursor.y) + number("Y"),
        };
        self.placements.insert(number("i"), placement);
    }
}
