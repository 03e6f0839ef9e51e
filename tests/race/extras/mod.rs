//! Tests of what goes beyond the assignment.

#[cfg(unix)]
mod a_match;
#[cfg(unix)]
mod held_keys;
mod own_drawings;
#[cfg(unix)]
mod real_pixels;
mod replays;
#[cfg(unix)]
mod title_screen;
