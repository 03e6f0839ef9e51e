//! The floating-point maths that both the scenery and the decoration are drawn with.

pub mod noise;
pub mod rgb;
pub mod shapes;
pub mod vector;
