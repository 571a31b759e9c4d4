//! A shown state in SVG: lines of text in a font of fixed width.

use unicode_width::UnicodeWidthStr;

use crate::draw::svg::{self, Point};

const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 60;

const FONT: &str = r#"font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" style="white-space:pre" xml:space="preserve""#;
// These are in font sizes.
const COLUMN_WIDTH: f64 = 0.61;
const LINE_HEIGHT: f64 = 1.25;

pub struct Block {
    lines: Vec<String>,
    font_size: f64,
}

impl Block {
    /// Of a large picture, only a part is kept.
    pub fn new(picture: &str, font_size: f64) -> Self {
        let mut all = picture.lines();
        let shorten = |line| svg::shorten(line, MAX_COLUMNS).into_owned();
        let mut lines = Vec::from_iter(all.by_ref().take(MAX_LINES).map(shorten));
        if all.next().is_some() {
            lines.push("…".into());
        }
        Self { lines, font_size }
    }

    pub fn width(&self) -> f64 {
        let columns = self.lines.iter().map(|line| line.width()).max();
        columns.unwrap_or(0) as f64 * COLUMN_WIDTH * self.font_size
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT * self.font_size
    }

    pub fn draw(&self, left: f64, top: f64, attributes: &str) -> String {
        let attributes = format!("{FONT} {attributes}");
        let line_height = LINE_HEIGHT * self.font_size;
        let mut middle = Point::new(left, top + line_height / 2.0);
        let mut elements = String::new();
        for line in &self.lines {
            elements += &svg::text_from(middle, self.font_size, attributes.trim_end(), line);
            middle.y += line_height;
        }
        elements
    }
}
