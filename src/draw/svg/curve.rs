//! Curves, as lines and as arrows.

use super::Point;
use super::palette::PLAYER_STYLES;

/// The stroke of an edge that gains no layer.
pub const DOTTED: &str = r#"stroke-dasharray="2 4""#;

/// The length of the head of a player's arrow.
const MOVE_HEAD: f64 = 11.0;
/// How far a head reaches to each side, as a share of its length.
const HEAD_SPREAD: f64 = 0.45;
/// How far a shaft reaches into its head, so that no gap shows, as a share of the head's length.
const HEAD_OVERLAP: f64 = 0.1;
/// How far the ends of a curve follow its middle when it is bowed.
const END_SHARE: f64 = 0.35;
/// No length is divided by if it is less than a pixel.
const MIN_LENGTH: f64 = 1.0;

/// A quadratic Bézier curve. Its parameter runs from 0 at the start to 1 at the end.
#[derive(Clone, Copy)]
pub struct Curve {
    pub start: Point,
    pub control: Point,
    pub end: Point,
}

impl Curve {
    /// The curve whose middle lies `bend` to the left of the straight line.
    pub fn bent(start: Point, end: Point, bend: f64) -> Self {
        // The middle of a curve is half as far from the straight line as its control point.
        let scale = 2.0 * bend / start.distance(end).max(MIN_LENGTH);
        let middle = start.towards(end, 0.5);
        let control = middle.shifted((end.y - start.y) * scale, -(end.x - start.x) * scale);
        Self {
            start,
            control,
            end,
        }
    }

    /// The curve with its middle moved so far to the left, and its ends a little of that.
    pub fn bowed(self, distance: f64) -> Self {
        let scale = distance / self.start.distance(self.end).max(MIN_LENGTH);
        let right = (self.end.y - self.start.y) * scale;
        let down = (self.start.x - self.end.x) * scale;
        let moved = |point: Point, share: f64| point.shifted(right * share, down * share);
        Self {
            start: moved(self.start, END_SHARE),
            control: moved(self.control, 2.0 - END_SHARE),
            end: moved(self.end, END_SHARE),
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            start: self.end,
            control: self.control,
            end: self.start,
        }
    }

    pub fn at(self, parameter: f64) -> Point {
        self.blossom(parameter, parameter)
    }

    pub fn middle(self) -> Point {
        self.at(0.5)
    }

    /// The part between two parameters.
    pub fn between(self, from: f64, to: f64) -> Self {
        Self {
            start: self.at(from),
            control: self.blossom(from, to),
            end: self.at(to),
        }
    }

    /// De Casteljau's construction, with a parameter of its own for each of the two rounds.
    fn blossom(self, first: f64, second: f64) -> Point {
        let early = self.start.towards(self.control, first);
        let late = self.control.towards(self.end, first);
        early.towards(late, second)
    }

    /// The curve as a plain line.
    pub fn line(self, color: &str, attributes: &str) -> String {
        self.shaft(self.neck(0.0), color, attributes)
    }

    /// The curve with an arrowhead that is `head` long.
    pub fn line_with_head(self, color: &str, attributes: &str, head: f64) -> String {
        let neck = self.neck(head);
        self.shaft(neck, color, attributes) + &arrowhead(neck, self.end, color)
    }

    /// The curve as a player's move.
    pub fn arrow(self, player: usize) -> String {
        let style = &PLAYER_STYLES[player];
        self.line_with_head(style.arrow_color, style.arrow_stroke, MOVE_HEAD)
    }

    /// Where an arrowhead of this length begins.
    fn neck(self, head: f64) -> Point {
        let reach = self.end.distance(self.control).max(MIN_LENGTH);
        self.end.towards(self.control, head / reach)
    }

    fn shaft(self, neck: Point, color: &str, attributes: &str) -> String {
        let start = coordinates(self.start);
        let control = coordinates(self.control);
        let end = coordinates(neck.towards(self.end, HEAD_OVERLAP));
        format!(r#"<path d="M{start}Q{control} {end}" fill="none" stroke="{color}" {attributes}/>"#)
    }
}

pub fn arrowhead(neck: Point, tip: Point, color: &str) -> String {
    let right = (tip.y - neck.y) * HEAD_SPREAD;
    let down = (neck.x - tip.x) * HEAD_SPREAD;
    let one_wing = coordinates(neck.shifted(right, down));
    let other_wing = coordinates(neck.shifted(-right, -down));
    let tip = coordinates(tip);
    format!(r#"<path d="M{tip} {one_wing} {other_wing}z" fill="{color}"/>"#)
}

fn coordinates(Point { x, y }: Point) -> String {
    format!("{x:.1} {y:.1}")
}
