//! The rules of the assignment that we write scenarios for. Each file has a table of rules, and then
//! the functions that play their tests.

mod actions;
mod built_ins;
mod flexibility;
mod health;
mod invalid;
mod players;
mod rule;

pub use rule::Rule;

/// Every rule.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    let tables = [
        built_ins::RULES,
        actions::RULES,
        flexibility::RULES,
        invalid::RULES,
        players::RULES,
        health::RULES,
    ];
    tables.into_iter().flatten()
}
