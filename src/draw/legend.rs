//! What the shapes and lines of a drawing mean.

use std::collections::BTreeSet;

use super::svg::{self, Curve, Point, Rect, Size};
use crate::answer::{Scene, Tone};
use crate::session::Played;

/// The room for a sample.
pub const SAMPLE: Size = Size::new(36.0, 20.0);
const VERTEX_SAMPLE: Size = Size::new(30.0, 18.0);
const CELL_SAMPLE: Size = Size::square(18.0);
/// The room before and after a sample of a line.
const LINE_INSET: f64 = 1.0;

/// One line of a legend.
pub struct Entry {
    /// SVG elements that fill `SAMPLE`.
    pub sample: String,
    pub meaning: String,
}

impl Entry {
    pub fn of_tone(tone: Tone, meaning: &str) -> Self {
        Self {
            sample: shape_sample(tone),
            meaning: meaning.into(),
        }
    }
}

/// The legend of a drawing that uses `tones` and marks `plies`.
pub fn legend(
    scene: &Scene,
    tones: &BTreeSet<Tone>,
    players: &[&str],
    plies: &[Played],
) -> Vec<Entry> {
    let mut entries = Vec::new();
    for &(tone, meaning) in &scene.legend {
        if tones.contains(&tone) {
            entries.push(Entry::of_tone(tone, meaning));
        }
    }
    for player in players_with_arrows(scene, plies) {
        entries.push(Entry {
            sample: line_sample().arrow(player),
            meaning: format!("move of {}, numbered by ply", players[player]),
        });
    }
    if scene.layers.is_some() {
        entries.push(Entry {
            sample: line_sample().line(svg::FOREGROUND, svg::DOTTED),
            meaning: "edge that gains no layer".into(),
        });
    }
    entries
}

fn shape_sample(tone: Tone) -> String {
    let center = Point::new(SAMPLE.width / 2.0, SAMPLE.height / 2.0);
    let size = if tone.is_of_cell() {
        CELL_SAMPLE
    } else {
        VERTEX_SAMPLE
    };
    svg::shape(tone, Rect::new(center, size))
}

fn line_sample() -> Curve {
    let y = SAMPLE.height / 2.0;
    let start = Point::new(LINE_INSET, y);
    let end = Point::new(SAMPLE.width - LINE_INSET, y);
    Curve::bent(start, end, 0.0)
}

fn players_with_arrows(scene: &Scene, plies: &[Played]) -> BTreeSet<usize> {
    let has_arrow = |ply: &&Played| ply.steps.iter().any(|&step| scene.shows(step));
    plies
        .iter()
        .filter(has_arrow)
        .map(|ply| ply.player)
        .collect()
}
