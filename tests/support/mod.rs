//! Tools for tests that drive the real programs.

#![allow(dead_code, reason = "each assignment's tests use only some of these")]

pub mod mariadb;
pub mod process;
#[cfg(unix)]
pub mod terminal;
pub mod transcript;
