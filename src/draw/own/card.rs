//! One position of a line as a card: a heading, the state, and its moves with their values.

use std::cmp::Reverse;

use super::block::Block;
use super::{tally, tone};
use crate::answer::own::OwnPosition;
use crate::answer::{Play, Tell};
use crate::draw::svg::{self, BOLD, DARK, GREY, Point, RULE, Rect, Size};
use crate::error::{Result, capital};
use crate::limits::Limits;
use crate::value::Value;

const MAX_MOVES: usize = 10;
const MAX_LABEL_COLUMNS: usize = 40;
const MAX_SKETCH_LINES: usize = 8;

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

const STATE_FONT_SIZE: f64 = 15.0;
/// That of a small picture which stands for a move, and the space around it.
const SKETCH_FONT_SIZE: f64 = 9.0;
const SKETCH_GAP: f64 = 9.0;

pub struct Card {
    heading: String,
    state: Block,
    /// The best first, which is the one that is played.
    moves: Vec<(Face, Value)>,
    /// The moves that are left out, the points so far, and the last margin.
    notes: Vec<String>,
}

/// What stands for a move.
enum Face {
    Label(String),
    Sketch(Block),
}

impl Face {
    fn new(label: &str, sketch: Option<String>) -> Self {
        match sketch {
            Some(sketch) if sketch.lines().count() <= MAX_SKETCH_LINES => {
                Self::Sketch(Block::new(&sketch, SKETCH_FONT_SIZE))
            }
            _ => Self::Label(svg::shorten(label, MAX_LABEL_COLUMNS).into_owned()),
        }
    }

    fn size(&self) -> Size {
        match self {
            Self::Label(label) => Size::new(bold_width(label), ROW_HEIGHT),
            Self::Sketch(block) => Size::new(block.width(), block.height() + SKETCH_GAP),
        }
    }

    fn draw(&self, left: f64, top: f64, weight: &str) -> String {
        match self {
            Self::Label(label) => row_text(left, top, weight, label),
            Self::Sketch(block) => block.draw(left, top + SKETCH_GAP / 2.0, weight),
        }
    }
}

impl Card {
    /// The card of the position before the ply with this `number`.
    pub fn new(position: &OwnPosition, number: usize, limits: &Limits) -> Result<Self> {
        let mut moves = Vec::from_iter(position.moves(limits)?.enumerate());
        moves.sort_by_key(|&(_, (_, value))| Reverse(value));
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
        notes.extend(position.last_margin());
        let mut faces = Vec::new();
        for (index, (choice, value)) in moves.into_iter().take(MAX_MOVES) {
            faces.push((Face::new(choice.label(), position.sketch(index)?), value));
        }
        Ok(Self {
            heading,
            state: Block::new(&position.show()?, STATE_FONT_SIZE),
            moves: faces,
            notes,
        })
    }

    /// The values of the moves that it shows.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.moves.iter().map(|&(_, value)| value)
    }

    pub fn width(&self) -> f64 {
        let words = self.notes.iter().chain([&self.heading]);
        let widths = words.map(|words| bold_width(words));
        let faces = widest(self.moves.iter().map(|(face, _)| face.size().width));
        let rows = bold_width(POINTER) + faces + LABEL_GAP + self.chip_width();
        widest(widths.chain([rows, self.state.width()])) + 2.0 * PADDING
    }

    pub fn height(&self) -> f64 {
        let words = (1 + self.notes.len()) as f64 * ROW_HEIGHT;
        let moves: f64 = self.moves.iter().map(|(face, _)| face.size().height).sum();
        words + moves + self.state.height() + 2.0 * PADDING
    }

    /// SVG elements that fill an `area` at least as large as the card.
    pub fn draw(&self, area: Rect) -> String {
        let mut elements = svg::rect(area, &format!(r#"rx="8" fill="none" stroke="{RULE}""#));
        let left = area.left() + PADDING;
        let mut y = area.top() + PADDING / 2.0;
        elements += &row_text(left, y, BOLD, &self.heading);
        y += ROW_HEIGHT;

        elements += &self
            .state
            .draw(area.center.x - self.state.width() / 2.0, y, "");
        y += self.state.height() + PADDING;

        for (index, (face, value)) in self.moves.iter().enumerate() {
            let height = face.size().height;
            let row_top = y + (height - ROW_HEIGHT) / 2.0;
            let is_played = index == 0;
            if is_played {
                elements += &row_text(left, row_top, BOLD, POINTER);
            }
            let weight = if is_played { BOLD } else { "" };
            elements += &face.draw(left + bold_width(POINTER), y, weight);
            elements += &self.chip(area.right() - PADDING, row_top, *value);
            y += height;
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
        let values = self.values().map(|value| value.to_string());
        widest(values.map(|words| svg::text_width(&words, FONT_SIZE))) + CHIP_PADDING
    }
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
