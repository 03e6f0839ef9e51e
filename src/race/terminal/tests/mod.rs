//! What is read from a terminal, and what each display leaves on its screen.

mod cells;
mod emulator;
mod input;
mod pixels;
