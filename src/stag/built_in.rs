//! The commands that every world has.

/// A built-in command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuiltIn {
    Inventory,
    Get,
    Drop,
    Goto,
    Look,
    Health,
}

/// The words for the built-in commands. No entity may have one of them as its name.
pub const RESERVED_WORDS: &[(&str, BuiltIn)] = &[
    ("inventory", BuiltIn::Inventory),
    ("inv", BuiltIn::Inventory),
    ("get", BuiltIn::Get),
    ("drop", BuiltIn::Drop),
    ("goto", BuiltIn::Goto),
    ("look", BuiltIn::Look),
    ("health", BuiltIn::Health),
];
