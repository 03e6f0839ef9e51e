//! Just enough of a terminal to show sixel and kitty images, written from the two protocols.

use std::collections::{BTreeMap, HashMap};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, Rgb, RgbImage, RgbaImage, imageops};

use crate::race::terminal::Screen;

pub struct Emulator {
    cell: (u32, u32),
    /// In pixels.
    cursor: (u32, u32),
    painted: RgbImage,
    images: HashMap<i64, RgbaImage>,
    /// By image: its layer and its position.
    placements: BTreeMap<i64, (i64, i64, i64)>,
    /// The keys and data of an image that is still arriving.
    arriving: (HashMap<String, String>, String),
}

/// What text leaves where it has wiped out a picture.
pub const TEXT: Rgb<u8> = Rgb([1, 0, 1]);

impl Emulator {
    pub fn new(Screen { size, cell, .. }: Screen) -> Emulator {
        Emulator {
            cell: (cell.width as u32, cell.height as u32),
            cursor: (0, 0),
            painted: RgbImage::new(
                (size.columns * cell.width) as u32,
                (size.rows * cell.height) as u32,
            ),
            images: HashMap::new(),
            placements: BTreeMap::new(),
            arriving: Default::default(),
        }
    }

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

    /// As covering the window does.
    pub fn lose_sixels(&mut self) {
        self.painted.fill(0);
    }

    pub fn screenshot(&self) -> RgbImage {
        let mut shot = DynamicImage::from(self.painted.clone()).into_rgba8();
        let mut layers: Vec<_> = self.placements.iter().collect();
        layers.sort_by_key(|(_, (layer, ..))| *layer);
        for (id, &(_, x, y)) in layers {
            imageops::overlay(&mut shot, &self.images[id], x, y);
        }
        DynamicImage::from(shot).into_rgb8()
    }

    fn control(&mut self, sequence: &str) {
        let end = sequence.find(char::is_alphabetic).unwrap();
        match &sequence[end..=end] {
            "H" => {
                let (row, column) = sequence[..end].split_once(';').unwrap();
                let [row, column] = [row, column].map(|number| number.parse::<u32>().unwrap() - 1);
                self.cursor = (column * self.cell.0, row * self.cell.1);
            }
            "J" => {
                self.painted.fill(0);
                self.placements.clear();
            }
            _ => {}
        }
        let width = sequence[end + 1..].chars().count() as u32 * self.cell.0;
        let text = RgbImage::from_pixel(width, self.cell.1, TEXT);
        imageops::replace(
            &mut self.painted,
            &text,
            self.cursor.0.into(),
            self.cursor.1.into(),
        );
        self.cursor.0 += width;
    }

    fn sixel(&mut self, mut data: &str) {
        let (mut colours, mut colour) = (HashMap::new(), 0);
        let (mut x, mut y, mut repeat, mut size) = (0, 0, 1, (0, 0));
        while let Some(command) = data.bytes().next() {
            let rest = data[1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            let numbers: Vec<u32> = data[1..data.len() - rest.len()]
                .split_terminator(';')
                .map(|n| n.parse().unwrap())
                .collect();
            match (command, &numbers[..]) {
                (b'"', &[1, 1, width, height]) => size = (width, height),
                (b'#', &[index @ 0..256, 2, red, green, blue]) => {
                    colours.insert(
                        index,
                        Rgb([red, green, blue].map(|percent| ((percent * 255 + 50) / 100) as u8)),
                    );
                }
                (b'#', &[index]) => colour = index,
                (b'!', &[count]) => repeat = count,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (b'?'..=b'~', []) => {
                    for bit in (0..6).filter(|bit| (command - b'?') >> bit & 1 == 1) {
                        assert!(x + repeat <= size.0 && y + bit < size.1);
                        for x in x..x + repeat {
                            self.painted[(self.cursor.0 + x, self.cursor.1 + y + bit)] =
                                colours[&colour];
                        }
                    }
                    (x, repeat) = (x + repeat, 1);
                }
                _ => panic!("not sixel: {data:.20}"),
            }
            data = rest;
        }
        let above_the_last_row = self.painted.height() - self.cell.1;
        assert!(
            self.cursor.1 + size.1 <= above_the_last_row,
            "the screen would scroll"
        );
    }

    fn kitty(&mut self, command: &str) {
        let (keys, data) = command.split_once(';').unwrap_or((command, ""));
        assert!(data.len() <= 4096 && keys.contains("q=2"));
        let pairs = keys.split(',').map(|pair| pair.split_once('=').unwrap());
        self.arriving
            .0
            .extend(pairs.map(|(key, value)| (key.into(), value.into())));
        self.arriving.1 += data;
        if keys.ends_with("m=1") {
            return;
        }
        let (keys, data) = std::mem::take(&mut self.arriving);
        let number = |key: &str| keys[key].parse::<i64>().unwrap();
        if keys["a"] == "d" {
            assert_eq!(keys["d"], "A");
            return self.placements.clear();
        }
        if keys["a"] == "T" {
            let png = BASE64_STANDARD.decode(data).unwrap();
            self.images.insert(
                number("i"),
                image::load_from_memory(&png).unwrap().into_rgba8(),
            );
        }
        assert!(number("X") < self.cell.0.into() && number("Y") < self.cell.1.into());
        let (x, y) = (
            i64::from(self.cursor.0) + number("X"),
            i64::from(self.cursor.1) + number("Y"),
        );
        self.placements.insert(number("i"), (number("z"), x, y));
    }
}
