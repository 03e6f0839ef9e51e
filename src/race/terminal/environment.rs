//! What environment variables say about the terminal, before it is asked anything.

use std::env;

use super::grid::Inks;
use super::view::Display;

/// Whether it cannot even move its cursor.
pub fn is_dumb() -> bool {
    variable("TERM") == "dumb"
}

/// Whether it is worth asking about images. tmux and screen would hide them, and take a question for a title.
pub fn may_show_images() -> bool {
    let is_multiplexed = ["tmux", "screen"]
        .iter()
        .any(|name| variable("TERM").starts_with(name));
    !is_multiplexed
        && ["TMUX", "STY", "NO_COLOR"]
            .into_iter()
            .all(|name| variable(name).is_empty())
}

/// The best display that is made of characters.
pub fn text_display() -> Display {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .map(variable)
        .into_iter()
        .find(|value| !value.is_empty());
    let has_blocks = locale.is_some_and(|locale| locale.to_lowercase().contains("utf"));
    if has_blocks && variable("NO_COLOR").is_empty() {
        Display::Cells
    } else {
        Display::Ascii
    }
}

/// The colours for a display's text.
pub fn inks(display: Display) -> Inks {
    match (display, variable("COLORTERM").as_str()) {
        (Display::Ascii, _) => Inks::None,
        (_, "truecolor" | "24bit") => Inks::TrueColour,
        _ => Inks::Indexed,
    }
}

/// An environment variable, or nothing.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
