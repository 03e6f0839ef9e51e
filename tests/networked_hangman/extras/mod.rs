//! Tests of what goes beyond the assignment.

mod accounts_command;
mod accounts_file_changes;
#[cfg(unix)]
mod comforts;
mod database_errors;
#[cfg(unix)]
mod in_a_lab;
#[cfg(unix)]
mod on_a_terminal;
mod protocol_extensions;
#[cfg(unix)]
mod special_keys;
