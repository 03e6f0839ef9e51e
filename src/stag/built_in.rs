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

/// The reserved words, and what each one means.
pub const RESERVED: [(&str, BuiltIn); 7] = [
    ("inventory", BuiltIn::Inventory),
    ("inv", BuiltIn::Inventory),
    ("get", BuiltIn::Get),
    ("drop", BuiltIn::Drop),
    ("goto", BuiltIn::Goto),
    ("look", BuiltIn::Look),
    ("health", BuiltIn::Health),
];
