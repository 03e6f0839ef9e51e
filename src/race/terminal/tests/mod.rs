//! Tests what is read from a terminal, and what each display puts on its screen.

mod bindings;
mod cells;
mod emulator;
mod input;
mod keyboard;
mod pixels;
