//! Tests of what goes beyond the assignment.

#[cfg(unix)]
mod on_a_terminal;
