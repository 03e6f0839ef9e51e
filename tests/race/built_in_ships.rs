//! What must stay true of the built-in ships when they are repainted.

use image::RgbaImage;

/// Reads one of the files in `res/ships/`.
fn open(ship: &str, name: &str) -> RgbaImage {
    image::open(format!("res/ships/{ship}/{name}.png"))
        .unwrap()
        .into_rgba8()
}

/// The FNV-1a hash of which pixels are opaque, in all sixteen sprites.
fn outline_hash(ship: &str) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for number in 0..16 {
        for pixel in open(ship, &format!("{number:02}")).pixels() {
            hash = (hash ^ u64::from(pixel[3] >= 128)).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

/// Ships collide on their opaque pixels, so replays and networked races depend on every one of them.
#[test]
fn the_outlines_never_change() {
    assert_eq!(outline_hash("dart"), 0x4e73_5d9f_b5fd_7b71);
    assert_eq!(outline_hash("comet"), 0x41c3_3f8c_1c0b_5989);
    assert_eq!(outline_hash("wasp"), 0x8bc6_85c3_d531_b551);
}

/// The character view shows which way a ship points by finding its white pixels.
#[test]
fn the_nose_is_white_and_nothing_else_is() {
    for ship in ["dart", "comet", "wasp"] {
        for (x, y, pixel) in open(ship, "original").enumerate_pixels() {
            // The nose ends somewhere in these rows.
            if pixel[3] > 0 && !(58..65).contains(&y) {
                let is_white = pixel.0[..3].iter().all(|&channel| channel > 200);
                assert_eq!(is_white, y < 58, "{ship} at {x}, {y}");
            }
        }
    }
}
