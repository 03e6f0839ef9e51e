//! Our own scenarios and their worlds, which are compiled into the program.

/// Makes a list of `(name, text)` pairs from the names of files in `res/scenarios`.
macro_rules! bundle {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../res/scenarios/", $name)))),*] };
}

/// The name and the text of each file that is compiled into the program.
pub const BUNDLED_FILES: &[(&str, &str)] = bundle![
    "1-built-in-commands.txt",
    "2-entities.txt",
    "3-actions.txt",
    "3-more-actions.txt",
    "4-command-flexibility.txt",
    "5-invalid-commands.txt",
    "6-multiple-players.txt",
    "7-health.txt",
    "8-players-and-health.txt",
    "abbey.dot",
    "abbey.xml",
    "apiary.dot",
    "apiary.xml",
    "carnival.dot",
    "carnival.xml",
    "cottage.dot",
    "cottage.xml",
    "desert.dot",
    "desert.xml",
    "embassy.dot",
    "embassy.xml",
    "gallery.dot",
    "gallery.xml",
    "manor.dot",
    "manor.xml",
    "smithy.dot",
    "smithy.xml",
    "swamp.dot",
    "swamp.xml",
    "theatre.dot",
    "theatre.xml"
];
