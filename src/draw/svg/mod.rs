//! SVG elements as text. Lengths are in pixels, and y grows downwards.

mod bitmap;
mod curve;
mod geometry;
mod palette;
mod shapes;
mod strokes;
mod text;

pub use bitmap::Bitmap;
pub use curve::{Curve, DOTTED, arrowhead};
pub use geometry::{Bounds, Frame, Point, Rect, Size};
pub use palette::{
    BLUE, BROWN, DARK, EMBER, FOREGROUND, GREEN, GREY, HEAT, MAP_WALL, PAIR, PAIR_EDGE,
    PLAYER_STYLES, RULE, SILVER, VERMILION, WALL, WHITE, fill,
};
pub use shapes::{badge, badge_size, flame, goal, rect, ring, shape, tag};
pub use strokes::Strokes;
pub use text::{
    BOLD, FONT, escape, label, max_escaped_len, short_label, short_name, shorten, text_from,
    text_width,
};
