//! Colours, shapes and text in SVG. The colours are tints of Okabe and Ito's, and each comes with a shape or a sign.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::answer::Tone;
use crate::error::printable;

pub type Point = [f64; 2];

pub const DARK: &str = "#1d2330";
pub const FIRE: &str = "#d55e00";
pub const FONT: &str = r#"font-family="Helvetica,Arial,sans-serif""#;
/// The stroke of an edge that gains no layer.
pub const IDLE: &str = r#"stroke-dasharray="2 4""#;
/// For each player: the colour of arrows, and of labels.
const PLAYERS: [(&str, &str); 2] = [("currentColor", DARK), ("#c2478f", "#a32d73")];

pub fn escape(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(printable(text))
}

/// About how wide `text` is in a font of this size.
pub fn width(text: &str, size: f64) -> f64 {
    let extra = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.6,
        'A'..='Z' => 0.25,
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '\'' => -0.4,
        _ => 0.0,
    };
    (text.width() as f64 + text.chars().map(extra).sum::<f64>()) * size * 0.58
}

/// `text`, cut to about `most` columns. Its end is kept, since similar names differ there.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    let fits = |part: &str, columns: usize| part.len() <= 16 * columns && part.width() <= columns;
    if fits(text, most) {
        return text.into();
    }
    let cuts = || text.char_indices().map(|(at, _)| at);
    let head = cuts()
        .take_while(|&at| fits(&text[..at], most * 5 / 8))
        .last()
        .unwrap_or(0);
    let tail = cuts()
        .rev()
        .take_while(|&at| fits(&text[at..], most / 3))
        .last()
        .unwrap_or(text.len());
    format!("{}…{}", &text[..head], &text[tail..]).into()
}

/// Text whose middle is at a point.
pub fn label([x, y]: Point, size: f64, more: &str, text: &str) -> String {
    let y = y + 0.35 * size;
    format!(
        r#"<text x="{x:.0}" y="{y:.0}" font-size="{size:.0}" text-anchor="middle" {more}>{}</text>"#,
        escape(text)
    )
}

pub fn rect([x, y]: Point, [width, height]: Point, more: &str) -> String {
    format!(
        r#"<rect x="{:.0}" y="{:.0}" width="{width:.0}" height="{height:.0}" {more}/>"#,
        x - width / 2.0,
        y - height / 2.0
    )
}

pub fn fill(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain | Tone::Drawn | Tone::Open => "#ffffff",
        Tone::Won | Tone::Inner => "#bfe1f6",
        Tone::Lost => "#fcd98f",
        Tone::Away => "#e4e6ea",
        Tone::Filled => "#c9cdd4",
        Tone::Idle => "#6b7280",
        Tone::Critical => "#f0a81e",
        Tone::Goal => "#0072b2",
    }
}

/// A vertex or a cell, without its words.
pub fn shape(tone: Tone, at @ [x, y]: Point, size @ [width, height]: Point) -> String {
    let outline = match tone {
        Tone::Won => format!(
            r##"rx="{:.0}" stroke="#0072b2" stroke-width="1.5""##,
            height * 0.42
        ),
        Tone::Lost => r##"stroke="#9a5b00" stroke-width="2.5""##.into(),
        Tone::Plain => r##"rx="5" stroke="#6b7280""##.into(),
        Tone::Drawn => {
            r##"rx="5" stroke="#6b7280" stroke-width="1.5" stroke-dasharray="5 3""##.into()
        }
        Tone::Away => r##"rx="5" stroke="#6b7280" stroke-dasharray="1 3""##.into(),
        Tone::Critical => format!(r#"stroke="{DARK}" stroke-width="2""#),
        Tone::Open => r##"stroke="#dfe2e7""##.into(),
        _ => String::new(),
    };
    let sign = match tone {
        Tone::Inner => format!(r##"<circle cx="{x:.0}" cy="{y:.0}" r="2" fill="#0072b2"/>"##),
        Tone::Idle => {
            let (left, bottom) = (x - width / 2.0, y + height / 2.0);
            format!(
                r##"<path d="M{left:.0} {bottom:.0}l{width:.0} -{height:.0}" stroke="#b6bbc4"/>"##
            )
        }
        Tone::Goal => {
            let corner = |step: u8| {
                let (sin, cos) = (f64::from(step) * std::f64::consts::TAU * 0.4).sin_cos();
                format!(
                    "{:.1},{:.1} ",
                    x + sin * height * 0.4,
                    y + 1.0 - cos * height * 0.4
                )
            };
            format!(
                r##"<polygon points="{}" fill="#fff"/>"##,
                (0..5).map(corner).collect::<String>()
            )
        }
        _ => String::new(),
    };
    rect(at, size, &format!(r#"fill="{}" {outline}"#, fill(tone))) + &sign
}

/// White words on a player's colour: round for the first player, square for the second.
pub fn badge(at: Point, player: usize, text: &str) -> String {
    let paint = format!(
        r##"rx="{}" fill="{}" stroke="#fff""##,
        [9, 2][player],
        PLAYERS[player].1
    );
    rect(at, [(width(text, 11.0) + 11.0).max(18.0), 18.0], &paint)
        + &label(at, 11.0, r##"fill="#fff" font-weight="bold""##, text)
}

/// A quadratic Bézier curve.
#[derive(Clone, Copy)]
pub struct Curve(pub [Point; 3]);

fn mix(a: Point, b: Point, t: f64) -> Point {
    [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t]
}

impl Curve {
    /// From `a` to `b`, with its middle `bend` to the left of the straight line.
    pub fn new(a: Point, b: Point, bend: f64) -> Self {
        let ([x, y], scale) = (
            mix(a, b, 0.5),
            2.0 * bend / (b[0] - a[0]).hypot(b[1] - a[1]).max(1.0),
        );
        Self([a, [x + (b[1] - a[1]) * scale, y - (b[0] - a[0]) * scale], b])
    }

    fn blossom(self, s: f64, t: f64) -> Point {
        mix(
            mix(self.0[0], self.0[1], s),
            mix(self.0[1], self.0[2], s),
            t,
        )
    }

    pub fn at(self, t: f64) -> Point {
        self.blossom(t, t)
    }

    pub fn between(self, s: f64, t: f64) -> Self {
        Self([self.at(s), self.blossom(s, t), self.at(t)])
    }

    /// The curve in a colour, with an arrowhead of this length, if any.
    pub fn stroke(self, colour: &str, more: &str, head: f64) -> String {
        let [[ax, ay], [cx, cy], tip @ [x, y]] = self.0;
        let neck @ [nx, ny] = mix(tip, [cx, cy], head / (cx - x).hypot(cy - y).max(1.0));
        let [ex, ey] = mix(neck, tip, 0.1);
        let line = format!(
            r#"<path d="M{ax:.1} {ay:.1}Q{cx:.1} {cy:.1} {ex:.1} {ey:.1}" fill="none" stroke="{colour}" {more}/>"#
        );
        let (dx, dy) = ((y - ny) * 0.45, (nx - x) * 0.45);
        let wings = format!(
            "{:.1} {:.1} {:.1} {:.1}",
            nx + dx,
            ny + dy,
            nx - dx,
            ny - dy
        );
        if head == 0.0 {
            line
        } else {
            format!(r#"{line}<path d="M{x:.1} {y:.1} {wings}z" fill="{colour}"/>"#)
        }
    }

    /// A player's move: solid for the first, dashed for the second.
    pub fn arrow(self, player: usize) -> String {
        self.stroke(
            PLAYERS[player].0,
            [
                r#"stroke-width="3""#,
                r#"stroke-width="3" stroke-dasharray="7 3""#,
            ][player],
            11.0,
        )
    }
}
