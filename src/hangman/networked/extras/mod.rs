//! What Networked Hangman has beyond its assignment.
//!
//! | Extra | Where it is |
//! |---|---|
//! | Accounts in a file, so that the game runs with no database | `file_store/` |
//! | The `server accounts` command | `admin/` |
//! | Extensions to the protocol: a list of games, and a warning that time is short | `extensions.rs` |
//! | The client's comforts on a terminal | `comforts/` |
//! | Clear messages for MySQL's errors | `mysql_errors.rs` |
//! | A server inside the `demo` program | `hosting.rs` |

pub mod admin;
pub mod comforts;
pub mod extensions;
pub mod file_store;
pub mod hosting;
pub mod mysql_errors;
