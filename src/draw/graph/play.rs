//! What play puts on a graph: arrows for moves, and badges for pieces.

use std::collections::BTreeMap;

use super::part::Edge;
use super::plan::Plan;
use super::routes::{Traffic, route};
use crate::answer::Piece;
use crate::draw::figure::{Moment, PIECES_GROUP, ply_number};
use crate::draw::svg::{self, Curve, Point};
use crate::error::count;
use crate::session::Played;

/// Where on an arrow its badge is: short of the middle, and so clear of the badge of an arrow that comes back.
const BADGE_PARAMETER: f64 = 0.42;
/// Of more plies on one arrow, only the first is named.
const MAX_NUMBERS: usize = 2;
/// From the border of a vertex to the middle of a piece's badge.
const PIECE_OFFSET: f64 = 6.0;

/// A way that one or more plies take.
struct Arrow {
    /// The first to take it.
    player: usize,
    numbers: Vec<String>,
}

impl Arrow {
    fn label(&self) -> String {
        if self.numbers.len() > MAX_NUMBERS {
            format!("{},…", self.numbers[0])
        } else {
            self.numbers.join(",")
        }
    }
}

/// Each step of the marked plies once, with the numbers of the plies that take it.
pub fn arrows(plan: &Plan, moment: &Moment, plies: &[Played]) -> String {
    let arrows = gather_arrows(plan, moment, plies);
    let mut lines = String::new();
    let mut badges = String::new();
    for (&edge, arrow) in &arrows {
        let is_taken_back = !edge.is_loop() && arrows.contains_key(&edge.reversed());
        if let Some(curve) = curve_along(plan, edge, is_taken_back) {
            lines += &curve.arrow(arrow.player);
            badges += &svg::badge(curve.at(BADGE_PARAMETER), arrow.player, &arrow.label());
        }
    }
    lines + &badges
}

fn gather_arrows(plan: &Plan, moment: &Moment, plies: &[Played]) -> BTreeMap<Edge, Arrow> {
    let mut arrows = BTreeMap::new();
    for index in moment.marked.clone() {
        let ply = &plies[index];
        let number = ply_number(index, ply);
        let steps = ply.steps.iter().filter(|&&step| moment.scene.shows(step));
        for edge in steps.filter_map(|&step| plan.part.edge_of(step)) {
            let arrow = arrows.entry(edge).or_insert(Arrow {
                player: ply.player,
                numbers: Vec::new(),
            });
            if arrow.numbers.last() != Some(&number) {
                arrow.numbers.push(number.clone());
            }
        }
    }
    arrows
}

/// An arrow lies on its edge, unless it would share that with one that comes back.
fn curve_along(plan: &Plan, edge: Edge, is_taken_back: bool) -> Option<Curve> {
    if is_taken_back && !plan.is_directed {
        return Some(route(&plan.boxes, edge, Traffic::TwoWay));
    }
    if let Some(&curve) = plan.curves.get(&edge) {
        return Some(curve);
    }
    let backwards = plan.curves.get(&edge.reversed())?;
    Some(backwards.reversed())
}

/// A badge for each pile of like pieces. The first kind on a vertex is named above it, and any other below.
pub fn pieces(plan: &Plan, pieces: &[Piece]) -> String {
    let mut piles: BTreeMap<(usize, Piece), u64> = BTreeMap::new();
    for run in pieces.chunk_by(Piece::eq) {
        if let Some(place) = plan.part.place(run[0].vertex) {
            *piles.entry((place, run[0])).or_default() += run.len() as u64;
        }
    }
    let mut first_kinds = BTreeMap::new();
    let mut badges = String::new();
    for ((place, piece), size) in piles {
        let first_kind = *first_kinds.entry(place).or_insert(piece.name);
        let vertex = plan.boxes[place];
        let y = if piece.name == first_kind {
            vertex.top() - PIECE_OFFSET
        } else {
            vertex.bottom() + PIECE_OFFSET
        };
        let text = match size {
            1 => piece.name.into(),
            _ => count(size, piece.name),
        };
        badges += &svg::badge(Point::new(vertex.center.x, y), piece.player, &text);
    }
    format!("{PIECES_GROUP}{badges}</g>")
}
