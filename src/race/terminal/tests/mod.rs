//! Tests what is read from a terminal, and what each display puts on its screen.

mod bindings;
mod cells;
mod emulated_screen;
mod emulator;
mod input;
mod keyboard;
mod pixels;
mod real_terminals;
mod scaling;
