//! The colours of the text, and of the box around a notice.

use crate::race::picture::Colour;

pub const NORMAL_TEXT: Colour = [215; 3];
pub const DIM_TEXT: Colour = [138; 3];
pub const PANEL_COLOUR: Colour = [6, 12, 58];
pub const BORDER_COLOUR: Colour = [70, 170, 225];
pub const HIGHLIGHT: Colour = [255, 210, 80];
