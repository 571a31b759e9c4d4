//! A summary as a fragment of HTML, with its histogram as a chart. It takes its text's colour from around it.

use super::tone;
use crate::draw::legend::{Entry, SAMPLE};
use crate::draw::svg::{self, FONT, FOREGROUND, Point, Rect, Size, escape};
use crate::engine::{Bar, Digest};
use crate::value::Outcome;

const FONT_SIZE: f64 = 12.0;
const ROW_HEIGHT: f64 = 18.0;
const BAR_HEIGHT: f64 = 13.0;
const MAX_BAR_WIDTH: f64 = 360.0;
/// However few positions a bar has, it can be seen.
const MIN_BAR_WIDTH: f64 = 2.0;
const GAP: f64 = 8.0;
const LEFT_ALIGNED: &str = r#"style="text-align:left;padding-right:1em""#;

pub fn summary(digest: &Digest) -> String {
    let mut html = format!("<div><p><b>{}</b></p>\n", escape(&digest.headline()));
    if !digest.bars.is_empty() {
        html += &chart(digest);
    }
    for list in &digest.lists {
        html += &format!("<p><b>{}</b></p>\n<table>", escape(&list.heading));
        for (value, owners) in &list.rows {
            let owners = escape(owners);
            html += &format!(
                "<tr><td {LEFT_ALIGNED}>{value}</td><td {LEFT_ALIGNED}><code>{owners}</code></td></tr>"
            );
        }
        html += "</table>\n";
    }
    if let Some(footnote) = digest.footnote() {
        html += &format!("<p>{footnote}</p>");
    }
    html + "</div>"
}

/// A row for each bar, with the outcomes end to end, and a legend below.
fn chart(digest: &Digest) -> String {
    let measure = if digest.is_scored { "score" } else { "plies" };
    let labels = digest.bars.iter().map(|bar| bar.label.as_str());
    let label_widths = labels
        .chain([measure])
        .map(|label| svg::text_width(label, FONT_SIZE));
    let bar_left = label_widths.fold(0.0, f64::max) + 2.0 * GAP;
    let most = digest.bars.iter().map(Bar::total).max().unwrap_or(1);

    let mut y = ROW_HEIGHT / 2.0;
    let mut elements = label_before(bar_left, y, measure) + &text(bar_left, y, "positions");
    for bar in &digest.bars {
        y += ROW_HEIGHT;
        elements += &label_before(bar_left, y, &bar.label);
        elements += &row(bar, Point::new(bar_left, y), MAX_BAR_WIDTH / most as f64);
    }
    y += ROW_HEIGHT + GAP;
    elements += &legend(digest, Point::new(bar_left, y));

    let width =
        bar_left + MAX_BAR_WIDTH + 2.0 * GAP + svg::text_width(&most.to_string(), FONT_SIZE);
    let height = y + ROW_HEIGHT;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" role="img" aria-label="Positions by {measure}" fill="{FOREGROUND}" {FONT}>{elements}</svg>"#
    ) + "\n"
}

/// A bar that begins at `start`, and its count.
fn row(bar: &Bar, start: Point, width_per_position: f64) -> String {
    let mut elements = String::new();
    let mut left = start.x;
    for outcome in Outcome::ALL {
        let count = bar.count(outcome);
        if count > 0 {
            let width = (count as f64 * width_per_position).max(MIN_BAR_WIDTH);
            let center = Point::new(left + width / 2.0, start.y);
            let area = Rect::new(center, Size::new(width, BAR_HEIGHT));
            let shape = svg::shape(tone(outcome), area);
            elements += &format!("<g><title>{outcome}: {count}</title>{shape}</g>");
            left += width;
        }
    }
    if bar.total() > 0 {
        elements += &text(left + GAP, start.y, &bar.total().to_string());
    }
    elements
}

fn legend(digest: &Digest, start: Point) -> String {
    let is_drawn = |&outcome: &Outcome| digest.bars.iter().any(|bar| bar.count(outcome) > 0);
    let mut elements = String::new();
    let mut left = start.x;
    for outcome in Outcome::ALL.into_iter().filter(is_drawn) {
        let Entry { sample, meaning } = Entry::of_tone(tone(outcome), outcome.word());
        let top = start.y - SAMPLE.height / 2.0;
        elements += &format!(r#"<g transform="translate({left:.0} {top:.0})">{sample}</g>"#);
        left += SAMPLE.width + GAP / 2.0;
        elements += &text(left, start.y, &meaning);
        left += svg::text_width(&meaning, FONT_SIZE) + 2.0 * GAP;
    }
    elements
}

fn label_before(right: f64, y: f64, label: &str) -> String {
    svg::text_from(
        Point::new(right - GAP, y),
        FONT_SIZE,
        r#"text-anchor="end""#,
        label,
    )
}

fn text(left: f64, y: f64, words: &str) -> String {
    svg::text_from(Point::new(left, y), FONT_SIZE, "", words)
}
