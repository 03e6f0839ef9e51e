//! What STAG has beyond its assignment.
//!
//! | Extra | Where it is |
//! |---|---|
//! | `help`, and "Did you mean ...?" after a refused command | `hints.rs`, `typo.rs` |
//! | `stag check`, `solve`, `map` and `scenarios`, for people who write worlds | `tools/` |
//! | `stag mark`, for teachers | `marker/` |
//! | A server inside the `demo` program | `hosting.rs` |

pub mod hints;
pub mod hosting;
pub mod marker;
pub mod tools;
mod typo;
