//! Rectangles, the shapes of vertices and cells, and what is put on them.

use std::f64::consts::TAU;

use super::palette::{
    BLUE, BROWN, DARK, EMBER, FAINT, GREEN, GREY, PLAYER_STYLES, SILVER, WHITE, fill,
};
use super::{BOLD, Point, Rect, Size, label, text_width};
use crate::answer::Tone;

/// The radius of the corners of a won vertex, as a share of its height.
const PILL_ROUNDING: f64 = 0.42;

const STAR_TIPS: u8 = 5;
/// A star is drawn in one line, from each tip to the next but one: so much of a turn.
const STAR_STRIDE: f64 = 0.4;
/// As a share of its cell's height.
const STAR_RADIUS: f64 = 0.4;
/// A star looks centred when it sits a little low.
const STAR_DROP: f64 = 1.0;

/// Path data around the origin, and their height.
const FLAME: &str = "M1-10C1-5 7-3 7 3A7 7 0 0 1-7 3Q-7-1-4-4Q-4-1-2 0Q-3-6 1-10z";
const FLAME_HEIGHT: f64 = 20.0;

const BADGE_HEIGHT: f64 = 18.0;
const TAG_RADIUS: u8 = 5;
const BADGE_FONT_SIZE: f64 = 11.0;
/// On both sides together.
const BADGE_PADDING: f64 = 11.0;

pub fn rect(rect: Rect, attributes: &str) -> String {
    let x = rect.left();
    let y = rect.top();
    let Size { width, height } = rect.size;
    format!(r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" {attributes}/>"#)
}

/// A vertex or a cell, without its words.
pub fn shape(tone: Tone, area: Rect) -> String {
    let paint = format!(r#"fill="{}" {}"#, fill(tone), outline(tone, area));
    rect(area, &paint) + &sign(tone, area)
}

/// The attributes of a shape's corners and border.
fn outline(tone: Tone, area: Rect) -> String {
    match tone {
        Tone::Won => {
            let radius = area.size.height * PILL_ROUNDING;
            format!(r#"rx="{radius:.0}" stroke="{BLUE}" stroke-width="1.5""#)
        }
        Tone::Lost => format!(r#"stroke="{BROWN}" stroke-width="2.5""#),
        Tone::Plain => format!(r#"rx="5" stroke="{GREY}""#),
        Tone::Drawn => {
            format!(r#"rx="5" stroke="{GREY}" stroke-width="1.5" stroke-dasharray="5 3""#)
        }
        Tone::Away => format!(r#"rx="5" stroke="{GREY}" stroke-dasharray="1 3""#),
        Tone::Spent => format!(r#"rx="5" stroke="{EMBER}" stroke-width="1.5""#),
        Tone::Critical => format!(r#"stroke="{DARK}" stroke-width="2""#),
        Tone::Open => format!(r#"stroke="{FAINT}""#),
        Tone::Filled | Tone::Idle | Tone::Inner | Tone::Goal => String::new(),
    }
}

/// What tells a tone apart where its outline does not.
fn sign(tone: Tone, area: Rect) -> String {
    match tone {
        Tone::Spent => flame(Point::new(area.right(), area.top()), area.size.height / 2.0),
        Tone::Inner => dot(area.center),
        Tone::Idle => slash(area),
        Tone::Goal => star(
            area.center,
            area.size.height * STAR_RADIUS,
            &format!(r#"fill="{WHITE}""#),
        ),
        _ => String::new(),
    }
}

fn dot(Point { x, y }: Point) -> String {
    format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="2" fill="{BLUE}"/>"#)
}

fn slash(area: Rect) -> String {
    let left = area.left();
    let bottom = area.bottom();
    let Size { width, height } = area.size;
    format!(r#"<path d="M{left:.0} {bottom:.0}l{width:.0} -{height:.0}" stroke="{SILVER}"/>"#)
}

fn star(center: Point, radius: f64, paint: &str) -> String {
    let mut points = String::new();
    for tip in 0..STAR_TIPS {
        let (sin, cos) = (f64::from(tip) * TAU * STAR_STRIDE).sin_cos();
        let x = center.x + sin * radius;
        let y = center.y + STAR_DROP - cos * radius;
        points += &format!("{x:.1},{y:.1} ");
    }
    format!(r#"<polygon points="{points}" {paint}/>"#)
}

/// A star that stands out on any colour.
pub fn goal(center: Point, radius: f64) -> String {
    let halo = format!(r#"stroke="{WHITE}" stroke-width="3" stroke-linejoin="round""#);
    star(
        center,
        radius,
        &format!(r#"fill="{GREEN}" {halo} paint-order="stroke""#),
    )
}

/// The sign of what a spread has reached.
pub fn flame(center: Point, height: f64) -> String {
    let Point { x, y } = center;
    let scale = height / FLAME_HEIGHT;
    format!(
        r##"<path transform="translate({x:.0} {y:.0})scale({scale:.2})" d="{FLAME}" fill="#c8350a"/>"##
    )
}

/// A border that stands out on any colour.
pub fn ring(area: Rect) -> String {
    let halo = format!(r#"fill="none" stroke="{WHITE}" stroke-width="6""#);
    let line = format!(r#"fill="none" stroke="{DARK}" stroke-width="3""#);
    rect(area, &halo) + &rect(area, &line)
}

/// White words on a player's colour.
pub fn badge(center: Point, player: usize, text: &str) -> String {
    let radius = PLAYER_STYLES[player].badge_radius;
    words_on(center, PLAYER_STYLES[player].badge_color, radius, text)
}

/// White words on a colour that is nobody's.
pub fn tag(center: Point, color: &str, text: &str) -> String {
    words_on(center, color, TAG_RADIUS, text)
}

fn words_on(center: Point, color: &str, radius: u8, text: &str) -> String {
    let area = Rect::new(center, badge_size(text));
    let paint = format!(r#"rx="{radius}" fill="{color}" stroke="{WHITE}""#);
    let font = format!(r#"fill="{WHITE}" {BOLD}"#);
    rect(area, &paint) + &label(center, BADGE_FONT_SIZE, &font, text)
}

pub fn badge_size(text: &str) -> Size {
    let width = text_width(text, BADGE_FONT_SIZE) + BADGE_PADDING;
    Size::new(width.max(BADGE_HEIGHT), BADGE_HEIGHT)
}
