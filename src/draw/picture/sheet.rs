//! The sheet of a picture, which is filled from the top with paragraphs, figures and a legend.

use crate::draw::figure::Figure;
use crate::draw::legend::Entry;
use crate::draw::svg::{self, BOLD, DARK, FONT, Frame, Point, RULE, Rect, Size, WHITE};

/// The room around the sheet's content, and between two columns.
const MARGIN: f64 = 20.0;
const MIN_WIDTH: f64 = 620.0;
/// Figures that are narrower than this stand side by side, in so many columns.
const NARROW_FIGURE: f64 = 860.0;
const MAX_COLUMNS: usize = 2;
/// The room below a figure that is the only one.
const FIGURE_GAP: f64 = 14.0;

// Each of several figures is a panel, with a heading and a border.
const HEADING_FONT_SIZE: f64 = 14.0;
/// From the top of a panel to the middle of its heading, and to its figure.
const HEADING_DROP: f64 = 12.0;
const HEADING_HEIGHT: f64 = 26.0;
/// How much larger than its figure a border is, and how much higher its middle.
const BORDER_PADDING: Size = Size::new(12.0, 32.0);
const BORDER_RISE: f64 = 14.0;
/// How much further than its figure's height a panel is from the next.
const PANEL_GAP: f64 = 40.0;

/// A longer line of text is hard to follow.
const MAX_LINE_WIDTH: f64 = 1100.0;
const MAX_WORD_COLUMNS: usize = 36;
const MAX_WORDS: usize = 400;
/// In font sizes.
const LINE_HEIGHT: f64 = 1.4;
const PARAGRAPH_GAP: f64 = 0.7;

/// From the left of a legend's sample to its meaning.
const MEANING_INDENT: f64 = 42.0;
/// How much wider than its meaning an entry is, with its sample and the gap to the next.
const ENTRY_PADDING: f64 = 58.0;
/// How far a sample's top is above its meaning's.
const SAMPLE_RISE: f64 = 2.0;
const LEGEND_LINE_HEIGHT: f64 = 26.0;
const LAST_LEGEND_LINE_HEIGHT: f64 = 32.0;

pub struct TextStyle {
    font_size: f64,
    attributes: &'static str,
    /// The size of the plain font that it is taken to be as wide as. That allows for a system whose only font is wide.
    measured_size: f64,
}

pub const TITLE: TextStyle = TextStyle {
    font_size: 17.0,
    attributes: BOLD,
    measured_size: 17.0 * 1.18,
};

pub const CAPTION: TextStyle = TextStyle {
    font_size: 13.0,
    attributes: "",
    measured_size: 13.0 * 1.03,
};

const MEANING: TextStyle = TextStyle {
    font_size: 12.0,
    attributes: "",
    measured_size: 13.0,
};

/// A figure, and what it is called among others.
pub struct HeadedFigure {
    pub heading: String,
    pub figure: Figure,
}

pub struct Sheet {
    body: String,
    /// Without the margins.
    width: f64,
    columns: usize,
    /// How far down it is filled.
    y: f64,
}

impl Sheet {
    /// An empty sheet that is wide enough for `figures`.
    pub fn new(figures: &[HeadedFigure]) -> Self {
        let widest = largest(figures, |frame| frame.width);
        let columns = if widest < NARROW_FIGURE {
            figures.len().min(MAX_COLUMNS)
        } else {
            1
        };
        let width = columns as f64 * (widest + MARGIN) - MARGIN;
        Self {
            body: String::new(),
            width: width.max(MIN_WIDTH),
            columns,
            y: MARGIN,
        }
    }

    pub fn add_paragraph(&mut self, text: &str, style: &TextStyle) {
        let lines = wrap(text, style, self.width.min(MAX_LINE_WIDTH));
        for line in &lines {
            self.write(0.0, style, line);
            self.y += style.font_size * LINE_HEIGHT;
        }
        if !lines.is_empty() {
            self.y += style.font_size * PARAGRAPH_GAP;
        }
    }

    pub fn add_figures(&mut self, figures: &[HeadedFigure]) {
        if let [only] = figures {
            self.place(&only.figure, self.middle_of(0), self.y);
            self.y += only.figure.frame.height + FIGURE_GAP;
            return;
        }
        for row in figures.chunks(self.columns) {
            for (column, figure) in row.iter().enumerate() {
                self.place_panel(figure, self.middle_of(column));
            }
            self.y += largest(row, |frame| frame.height) + PANEL_GAP;
        }
    }

    pub fn add_legend(&mut self, entries: &[Entry]) {
        let mut x = 0.0;
        for Entry { sample, meaning } in entries {
            let width = svg::text_width(meaning, MEANING.measured_size) + ENTRY_PADDING;
            if x > 0.0 && x + width > self.width {
                x = 0.0;
                self.y += LEGEND_LINE_HEIGHT;
            }
            self.body += &translated(MARGIN + x, self.y - SAMPLE_RISE, sample);
            self.write(x + MEANING_INDENT, &MEANING, meaning);
            x += width;
        }
        self.y += LAST_LEGEND_LINE_HEIGHT;
    }

    /// The SVG document, with a `title` that is escaped.
    pub fn finish(self, title: &str) -> String {
        let width = self.width + 2.0 * MARGIN;
        let height = (self.y + MARGIN / 2.0).round();
        let body = self.body;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" color="{DARK}" fill="{DARK}" {FONT}>
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{WHITE}"/>
{body}</svg>
"#
        )
    }

    /// The x of a column's middle.
    fn middle_of(&self, column: usize) -> f64 {
        MARGIN + self.width * (column as f64 + 0.5) / self.columns as f64
    }

    /// Writes one line of text, `indent` from the left margin.
    fn write(&mut self, indent: f64, style: &TextStyle, text: &str) {
        let size = style.font_size;
        let attributes = style.attributes;
        let x = MARGIN + indent;
        let y = self.y + size;
        let text = svg::escape(text);
        self.body += &format!(
            r#"<text x="{x:.0}" y="{y:.0}" font-size="{size}" {attributes}>{text}</text>"#
        );
        self.body.push('\n');
    }

    fn place_panel(&mut self, HeadedFigure { heading, figure }: &HeadedFigure, middle: f64) {
        let heading_center = Point::new(middle, self.y + HEADING_DROP);
        self.body += &svg::label(heading_center, HEADING_FONT_SIZE, BOLD, heading);

        let top = self.y + HEADING_HEIGHT;
        let Frame { width, height, .. } = figure.frame;
        let center = Point::new(middle, top + height / 2.0 - BORDER_RISE);
        let size = Size::new(width + BORDER_PADDING.width, height + BORDER_PADDING.height);
        let paint = format!(r#"rx="8" fill="none" stroke="{RULE}""#);
        self.body += &svg::rect(Rect::new(center, size), &paint);
        self.place(figure, middle, top);
    }

    fn place(&mut self, figure: &Figure, middle: f64, top: f64) {
        let x = middle - figure.frame.width / 2.0 - figure.frame.left;
        let y = top - figure.frame.top;
        let elements = format!("\n{}\n", figure.fragments.join("\n"));
        self.body += &translated(x, y, &elements);
        self.body.push('\n');
    }
}

fn translated(x: f64, y: f64, elements: &str) -> String {
    format!(r#"<g transform="translate({x:.0} {y:.0})">{elements}</g>"#)
}

fn largest(figures: &[HeadedFigure], side: impl Fn(Frame) -> f64) -> f64 {
    let sides = figures.iter().map(|headed| side(headed.figure.frame));
    sides.max_by(f64::total_cmp).unwrap_or(0.0)
}

/// Breaks `text` into lines, each as long as fits in `width`.
fn wrap(text: &str, style: &TextStyle, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().take(MAX_WORDS) {
        let word = svg::shorten(word, MAX_WORD_COLUMNS);
        if let Some(line) = lines.last_mut() {
            let longer = format!("{line} {word}");
            if svg::text_width(&longer, style.measured_size) <= width {
                *line = longer;
                continue;
            }
        }
        lines.push(word.into());
    }
    lines
}
