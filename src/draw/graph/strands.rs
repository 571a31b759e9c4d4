//! The edges between two vertices of a weighted graph: a strand for each, with its weight on it.

use super::routes::Traffic;
use crate::answer::brief_weight;
use crate::draw::svg::{self, Curve, DARK, GREY, Rect, Size, WHITE};
use crate::value::Weight;

/// Of more edges, the lightest and the heaviest keep their strands, and all the others share one.
const MAX_STRANDS: usize = 3;
/// Between the middles of two curves that run side by side.
const SPREAD: f64 = 24.0;
/// Where on its curve a weight is written, unless something is in the way; and where then.
const LABEL_PARAMETERS: [f64; 5] = [0.5, 0.62, 0.38, 0.72, 0.28];
/// A curve is looked at in so many steps, and crosses a label to which it comes so near.
const SAMPLE_STEPS: u8 = 24;
const CLEARANCE: f64 = 3.0;
const LABEL_HEIGHT: f64 = 17.0;
const LABEL_FONT_SIZE: f64 = 12.0;
/// On both sides together.
const LABEL_PADDING: f64 = 8.0;

/// What a strand stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    /// An edge with no weight, however often it is repeated.
    Unweighted,
    Weighted(Weight),
    /// So many edges, which are neither the lightest nor the heaviest.
    Others(usize),
}

impl Load {
    /// The strands of some edges between the same ends, in ascending order of weight.
    pub fn of_edges(edges: &[(u32, Weight)]) -> Vec<Self> {
        let weighted = |&(_, weight): &(u32, Weight)| Self::Weighted(weight);
        match edges {
            [] => vec![Self::Unweighted],
            [lightest, others @ .., heaviest] if edges.len() > MAX_STRANDS => {
                let others = Self::Others(others.len());
                vec![weighted(lightest), others, weighted(heaviest)]
            }
            _ => edges.iter().map(weighted).collect(),
        }
    }

    fn label(self) -> Option<String> {
        match self {
            Self::Unweighted => None,
            Self::Weighted(weight) => Some(brief_weight(weight)),
            Self::Others(edges) => Some(format!("{edges} more")),
        }
    }

    /// How wide its label is, if it has one.
    pub fn width(self) -> Option<f64> {
        self.label().map(|label| label_size(&label).width)
    }
}

#[derive(Clone, Copy)]
pub struct Strand {
    pub curve: Curve,
    pub traffic: Traffic,
    pub load: Load,
}

/// The index of the strand that a move with this `weight` takes.
pub fn taken(strands: &[Strand], weight: Option<Weight>) -> usize {
    let own = weight.map_or(Load::Unweighted, Load::Weighted);
    let index = strands.iter().position(|strand| strand.load == own);
    index.unwrap_or(strands.len() / 2)
}

/// One of so many curves that run side by side along `curve`.
pub fn fanned(curve: Curve, traffic: Traffic, index: usize, count: usize) -> Curve {
    let unmoved = match traffic {
        Traffic::OneWay => (count - 1) as f64 / 2.0,
        Traffic::TwoWay => 0.0,
    };
    curve.bowed((index as f64 - unmoved) * SPREAD)
}

/// Writes the weights on the strands, clear of the areas that are `taken`, and adds to those. Where it can, it keeps a
/// weight off any other strand, which it would seem to belong to.
pub fn draw_weights(strands: &[Strand], taken: &mut Vec<Rect>) -> String {
    let mut drawing = String::new();
    for (own, strand) in strands.iter().enumerate() {
        let Some(label) = strand.load.label() else {
            continue;
        };
        let size = label_size(&label);
        let is_crossed = |&parameter: &f64| {
            let area = Rect::new(strand.curve.at(parameter), size);
            let mut others = strands[..own].iter().chain(&strands[own + 1..]);
            others.any(|other| crosses(other.curve, area))
        };
        let mut parameters = LABEL_PARAMETERS;
        parameters.sort_by_cached_key(is_crossed);
        drawing += &draw_label(claim(strand.curve, &parameters, size, taken), &label);
    }
    drawing
}

fn crosses(curve: Curve, area: Rect) -> bool {
    let point = |step| curve.at(f64::from(step) / f64::from(SAMPLE_STEPS));
    (0..=SAMPLE_STEPS).any(|step| area.covers(point(step), CLEARANCE))
}

/// Takes the first area of this size on a curve that is free, or else the first.
pub fn claim(curve: Curve, parameters: &[f64], size: Size, taken: &mut Vec<Rect>) -> Rect {
    let area_at = |&parameter: &f64| Rect::new(curve.at(parameter), size);
    let is_free = |area: &Rect| !taken.iter().any(|other| other.overlaps(*area));
    let free = parameters.iter().map(area_at).find(is_free);
    let area = free.unwrap_or_else(|| area_at(&parameters[0]));
    taken.push(area);
    area
}

fn label_size(label: &str) -> Size {
    let width = svg::text_width(label, LABEL_FONT_SIZE) + LABEL_PADDING;
    Size::new(width, LABEL_HEIGHT)
}

fn draw_label(area: Rect, label: &str) -> String {
    let paint = format!(r#"rx="3" fill="{WHITE}" stroke="{GREY}" stroke-width=".6""#);
    let font = format!(r#"fill="{DARK}""#);
    svg::rect(area, &paint) + &svg::label(area.center, LABEL_FONT_SIZE, &font, label)
}

/// A weight on a curve, for a legend.
pub fn sample(curve: Curve) -> String {
    let label = "5";
    let area = Rect::new(curve.middle(), label_size(label));
    curve.line(GREY, "") + &draw_label(area, label)
}
