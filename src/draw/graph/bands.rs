//! The layers of a graph, as upright bands behind its vertices.

use super::plan::Plan;
use crate::answer::Scene;
use crate::draw::ledger::Ledger;
use crate::draw::svg::{self, BOLD, FOREGROUND, Point, Rect, Size, VERMILION};
use crate::error::Result;

/// The room between two bands.
const GAP: f64 = 6.0;
const TITLE_FONT_SIZE: f64 = 12.0;
/// From the top of a band to the middle of its title.
const TITLE_INSET: f64 = 15.0;
const FOOTER_FONT_SIZE: f64 = 11.0;
/// From the middle of a band's footer to its bottom.
const FOOTER_INSET: f64 = 13.0;

/// How many vertices each layer has, in 4 bytes a layer.
pub struct LayerSizes(Vec<u32>);

impl LayerSizes {
    /// Counts the vertices, of which `layers` has each one's layer.
    pub fn count(layers: &[u32], ledger: &Ledger) -> Result<Self> {
        let len = layers.iter().max().map_or(0, |&last| last as usize + 1);
        ledger.hold(len.saturating_mul(size_of::<u32>()))?;
        let mut sizes = vec![0; len];
        for &layer in layers {
            sizes[layer as usize] += 1;
        }
        Ok(Self(sizes))
    }

    /// The sizes of the layers that are not empty.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .map(|&size| size as usize)
            .filter(|&size| size > 0)
    }

    fn of(&self, layer: u32) -> usize {
        self.0[layer as usize] as usize
    }
}

/// A band for each column of the plan.
pub fn bands(plan: &Plan, scene: &Scene, sizes: &LayerSizes) -> String {
    let Some(layers) = scene.layers else {
        return String::new();
    };
    let middle = plan.frame.top + plan.frame.height / 2.0;
    let size = Size::new(plan.pitch - GAP, plan.frame.height);
    let mut bands = String::new();
    for (column, &layer) in plan.layers.iter().enumerate() {
        let is_in_layer = |&&vertex: &&u32| layers.of[vertex as usize] == layer;
        let shown = plan.part.vertices.iter().filter(is_in_layer).count();
        let center = Point::new(column as f64 * plan.pitch, middle);
        let hidden = sizes.of(layer) - shown;
        let spread = scene.spread.filter(|spread| spread.has_come(layer));
        let spent_label = spread.map(|spread| spread.label);
        let title = (layers.title)(layer);
        bands += &band(Rect::new(center, size), &title, spent_label, hidden);
    }
    bands
}

/// The band of a layer, of which `hidden` vertices are not drawn.
fn band(area: Rect, title: &str, spent_label: Option<&str>, hidden: usize) -> String {
    let paint = match spent_label {
        Some(_) => format!(r#"rx="6" fill="{VERMILION}" opacity=".2""#),
        None => format!(r#"rx="6" fill="{FOREGROUND}" opacity=".05""#),
    };
    let plain = format!(r#"fill="{FOREGROUND}""#);
    let bold = format!("{plain} {BOLD}");
    let head = Point::new(area.center.x, area.top() + TITLE_INSET);
    let foot = Point::new(area.center.x, area.bottom() - FOOTER_INSET);

    let mut band = svg::rect(area, &paint);
    band += &svg::label(head, TITLE_FONT_SIZE, &bold, title);
    band += &svg::label(foot, FOOTER_FONT_SIZE, &plain, &footer(spent_label, hidden));
    band
}

fn footer(spent_label: Option<&str>, hidden: usize) -> String {
    let mut remarks = Vec::new();
    if let Some(label) = spent_label {
        remarks.push(label.to_string());
    }
    if hidden > 0 {
        remarks.push(format!("+{hidden} more"));
    }
    remarks.join(", ")
}
