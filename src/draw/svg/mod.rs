//! SVG elements as text. Lengths are in pixels, and y grows downwards.

mod curve;
mod geometry;
mod palette;
mod shapes;
mod text;

pub use curve::{Curve, DOTTED};
pub use geometry::{Bounds, Frame, Point, Rect, Size};
pub use palette::{DARK, FOREGROUND, GREY, RULE, VERMILION, WHITE, fill};
pub use shapes::{badge, badge_size, rect, ring, shape};
pub use text::{
    BOLD, FONT, escape, label, max_escaped_len, short_label, short_name, shorten, text_from,
    text_width,
};
