//! The colours of the text around the picture.

use crate::race::picture::Colour;

pub const NORMAL_TEXT: Colour = [215; 3];
pub const DIM_TEXT: Colour = [138; 3];
