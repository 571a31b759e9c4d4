//! One position of a line as a card: a heading, the state, and its moves with their values.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::{tally, tone};
use crate::answer::own::OwnPosition;
use crate::answer::{Move, Play, Tell};
use crate::draw::svg::{self, BOLD, DARK, GREY, Point, RULE, Rect, Size};
use crate::error::{Result, capital};
use crate::limits::Limits;
use crate::value::Value;

const MAX_MOVES: usize = 10;
const MAX_LABEL_COLUMNS: usize = 40;
const MAX_LINES: usize = 24;
const MAX_LINE_COLUMNS: usize = 60;

const PADDING: f64 = 10.0;
const FONT_SIZE: f64 = 12.0;
const ROW_HEIGHT: f64 = 23.0;
const CHIP_HEIGHT: f64 = 18.0;
/// On both sides of a value together.
const CHIP_PADDING: f64 = 14.0;
/// Between a label and its value.
const LABEL_GAP: f64 = 14.0;
/// What a bold label is taken to be wider by.
const BOLD_WIDENING: f64 = 1.08;
const POINTER: &str = "▸ ";

const STATE_FONT: &str = r#"font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" style="white-space:pre" xml:space="preserve""#;
const STATE_FONT_SIZE: f64 = 15.0;
const STATE_COLUMN_WIDTH: f64 = 0.61 * STATE_FONT_SIZE;
const STATE_LINE_HEIGHT: f64 = 1.25 * STATE_FONT_SIZE;

pub struct Card {
    heading: String,
    lines: Vec<String>,
    /// The best first, which is the one that is played.
    pub moves: Vec<(String, Value)>,
    /// The points so far, and the moves that are left out.
    notes: Vec<String>,
}

impl Card {
    /// The card of the position before the ply with this `number`.
    pub fn new(position: &OwnPosition, number: usize, limits: &Limits) -> Result<Self> {
        let mut moves = Vec::from_iter(position.moves(limits)?);
        moves.sort_by_key(|&(_, value)| Reverse(value));
        let heading = match &moves[..] {
            [] => position.sentence(),
            _ if position.is_puzzle() => format!("Move {number}"),
            _ => format!("{number}. {}", capital(position.players()[position.turn()])),
        };

        let mut notes = Vec::new();
        if moves.len() > MAX_MOVES {
            notes.push(format!("and {} more", moves.len() - MAX_MOVES));
        }
        if let Some(points) = position.points() {
            notes.push(format!("points so far: {}", tally(points)));
        }
        let shown = moves.into_iter().take(MAX_MOVES);
        Ok(Self {
            heading,
            lines: lines_of(&position.show()?),
            moves: shown
                .map(|(choice, value)| (label_of(&choice), value))
                .collect(),
            notes,
        })
    }

    pub fn width(&self) -> f64 {
        let words = self.notes.iter().chain([&self.heading]);
        let widths = words.map(|words| bold_width(words));
        let label_widths = self
            .moves
            .iter()
            .map(|(label, _)| bold_width(POINTER) + bold_width(label));
        let rows = widest(label_widths) + LABEL_GAP + self.chip_width();
        widest(widths.chain([rows, self.state_width()])) + 2.0 * PADDING
    }

    pub fn height(&self) -> f64 {
        let rows = 1 + self.moves.len() + self.notes.len();
        rows as f64 * ROW_HEIGHT + self.lines.len() as f64 * STATE_LINE_HEIGHT + 2.0 * PADDING
    }

    /// SVG elements that fill an `area` at least as large as the card.
    pub fn draw(&self, area: Rect) -> String {
        let mut elements = svg::rect(area, &format!(r#"rx="8" fill="none" stroke="{RULE}""#));
        let left = area.left() + PADDING;
        let mut y = area.top() + PADDING / 2.0;
        elements += &row_text(left, y, BOLD, &self.heading);
        y += ROW_HEIGHT;

        let state_left = area.center.x - self.state_width() / 2.0;
        for line in &self.lines {
            let middle = Point::new(state_left, y + STATE_LINE_HEIGHT / 2.0);
            elements += &svg::text_from(middle, STATE_FONT_SIZE, STATE_FONT, line);
            y += STATE_LINE_HEIGHT;
        }
        y += PADDING;

        for (index, (label, value)) in self.moves.iter().enumerate() {
            let label_left = left + bold_width(POINTER);
            if index == 0 {
                elements += &row_text(left, y, BOLD, POINTER);
            }
            elements += &row_text(label_left, y, if index == 0 { BOLD } else { "" }, label);
            elements += &self.chip(area.right() - PADDING, y, *value);
            y += ROW_HEIGHT;
        }
        for note in &self.notes {
            elements += &row_text(left, y, &format!(r#"fill="{GREY}""#), note);
            y += ROW_HEIGHT;
        }
        elements
    }

    /// A value in its shape, at the `right` of the row that begins at `top`.
    fn chip(&self, right: f64, top: f64, value: Value) -> String {
        let size = Size::new(self.chip_width(), CHIP_HEIGHT);
        let center = Point::new(right - size.width / 2.0, top + ROW_HEIGHT / 2.0);
        let shape = svg::shape(tone(value.outcome()), Rect::new(center, size));
        let paint = format!(r#"fill="{DARK}""#);
        shape + &svg::label(center, FONT_SIZE, &paint, &value.to_string())
    }

    fn chip_width(&self) -> f64 {
        let values = self.moves.iter().map(|(_, value)| value.to_string());
        widest(values.map(|words| svg::text_width(&words, FONT_SIZE))) + CHIP_PADDING
    }

    fn state_width(&self) -> f64 {
        widest(self.lines.iter().map(|line| line.width() as f64)) * STATE_COLUMN_WIDTH
    }
}

fn label_of(choice: &Move) -> String {
    svg::shorten(choice.label(), MAX_LABEL_COLUMNS).into_owned()
}

fn lines_of(picture: &str) -> Vec<String> {
    let mut lines = picture.lines();
    let shorten = |line| svg::shorten(line, MAX_LINE_COLUMNS).into_owned();
    let mut kept = Vec::from_iter(lines.by_ref().take(MAX_LINES).map(shorten));
    if lines.next().is_some() {
        kept.push("…".into());
    }
    kept
}

fn row_text(left: f64, top: f64, attributes: &str, text: &str) -> String {
    let middle = Point::new(left, top + ROW_HEIGHT / 2.0);
    svg::text_from(middle, FONT_SIZE, attributes, text)
}

fn bold_width(text: &str) -> f64 {
    svg::text_width(text, FONT_SIZE) * BOLD_WIDENING
}

pub fn widest(widths: impl Iterator<Item = f64>) -> f64 {
    widths.fold(0.0, f64::max)
}
