//! What is put on the cells of a maze, and on the samples of its legend.

use crate::answer::Tone;
use crate::draw::grid::ShrinkingFont;
use crate::draw::svg::{self, BLUE, BOLD, BROWN, DARK, EMBER, PAIR, PAIR_EDGE, SILVER, WHITE};
use crate::draw::svg::{Point, Rect};

pub const GOAL_RADIUS: f64 = 12.0;
/// The width of the tile on a pair of cells, with its border.
pub const TILE_WIDTH: f64 = 22.0;
const TILE_BORDER: f64 = 1.5;

/// As shares of a cell's side: the legs of a folded corner, and a flame's height.
const FOLD: f64 = 0.26;
const FLAME: f64 = 0.55;
/// From a corner to the middle of its dot.
const DOT_INSET: f64 = 5.0;
/// The height of a small flame, and how far its middle is from a corner.
const EMBER_HEIGHT: f64 = 11.0;
const EMBER_INSET: f64 = 8.0;
/// A piece is a badge, enlarged.
const PIECE_SCALE: f64 = 1.2;

const CORNER_FONT: ShrinkingFont = ShrinkingFont {
    max_size: 11.0,
    room: 48.0,
};
/// From the border of a cell to its numbers.
const CORNER_INSET: f64 = 2.0;
/// The height of a digit.
const DIGIT_HEIGHT: f64 = 9.0;

/// What tells a tone apart without its colour.
pub fn of_tone(tone: Tone, square: Rect) -> String {
    let side = square.size.width;
    let right = square.right();
    let top = square.top();
    match tone {
        Tone::Won => {
            let x = right - DOT_INSET;
            let y = top + DOT_INSET;
            format!(r#"<circle cx="{x}" cy="{y}" r="2" fill="{BLUE}"/>"#)
        }
        Tone::Lost => {
            let leg = (side * FOLD).round();
            format!(r#"<path d="M{right} {top}v{leg}l-{leg} -{leg}z" fill="{BROWN}"/>"#)
        }
        Tone::Away => format!(r#"<path d="M{right} {top}l-{side} {side}" stroke="{SILVER}"/>"#),
        Tone::Spent => svg::flame(square.center, side * FLAME),
        _ => String::new(),
    }
}

/// The sign of a cell that the spread has passed. It keeps out of the route's way.
pub fn ember(square: Rect) -> String {
    let corner = Point::new(square.right(), square.bottom());
    svg::flame(corner.shifted(-EMBER_INSET, -EMBER_INSET), EMBER_HEIGHT)
}

/// Where a cell has a number.
#[derive(Clone, Copy)]
pub enum Corner {
    /// At the top left: when the spread reaches it.
    Time,
    /// At the bottom right: that of its mark.
    Number,
}

impl Corner {
    /// An element for this corner's `group`.
    pub fn text(self, square: Rect, text: &str) -> String {
        let Point { x, y } = match self {
            Self::Time => Point::new(
                square.left() + CORNER_INSET,
                square.top() + CORNER_INSET + DIGIT_HEIGHT,
            ),
            Self::Number => Point::new(
                square.right() - CORNER_INSET,
                square.bottom() - CORNER_INSET,
            ),
        };
        let size = CORNER_FONT.size_for(text).floor();
        let text = svg::escape(text);
        if size == CORNER_FONT.max_size {
            return format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        }
        format!(r#"<text x="{x}" y="{y}" font-size="{size}">{text}</text>"#)
    }

    /// Gives some texts their font, and a halo for where they cross the route.
    pub fn group(self, texts: &str) -> String {
        if texts.is_empty() {
            return String::new();
        }
        let font = match self {
            Self::Time => format!(r#"fill="{EMBER}""#),
            Self::Number => format!(r#"fill="{DARK}" text-anchor="end" {BOLD}"#),
        };
        let size = CORNER_FONT.max_size;
        let halo = format!(
            r#"stroke="{WHITE}" stroke-opacity=".7" stroke-width="2" paint-order="stroke""#
        );
        format!(r#"<g font-size="{size}" {font} {halo}>{texts}</g>"#)
    }
}

/// The path data of a straight line.
pub fn segment(one_end: Point, other_end: Point) -> String {
    format!(
        "M{} {} {} {}",
        one_end.x, one_end.y, other_end.x, other_end.y
    )
}

/// Tiles with round ends, from their path data.
pub fn tiles(data: &str, width: f64) -> String {
    if data.is_empty() {
        return String::new();
    }
    let layer = |color: &str, width: f64| {
        format!(
            r#"<path d="{data}" stroke="{color}" stroke-width="{width}" stroke-linecap="round"/>"#
        )
    };
    layer(PAIR_EDGE, width) + &layer(PAIR, width - 2.0 * TILE_BORDER)
}

/// A piece, or a pile of them.
pub fn piece(center: Point, player: usize, text: &str) -> String {
    let badge = svg::badge(Point::new(0.0, 0.0), player, text);
    let Point { x, y } = center;
    format!(r#"<g transform="translate({x:.0} {y:.0}) scale({PIECE_SCALE})">{badge}</g>"#)
}
