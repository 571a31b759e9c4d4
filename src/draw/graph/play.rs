//! What play puts on a graph: arrows for moves, badges for pieces and goals, and bars for pairs.

use std::collections::BTreeMap;

use super::part::Edge;
use super::plan::Plan;
use super::routes::{Traffic, route};
use super::strands::{self, claim, fanned};
use crate::answer::{Move, Piece, Scene};
use crate::draw::figure::{Moment, PIECES_GROUP, ply_number};
use crate::draw::svg::{self, Curve, GREEN, PAIR_EDGE, Point};
use crate::error::count;
use crate::session::Played;

/// Where on an arrow its badge is: short of the middle, and so clear of the badge of an arrow that comes back. The
/// others are for where that is covered.
const BADGE_PARAMETERS: [f64; 6] = [0.42, 0.3, 0.2, 0.6, 0.72, 0.12];
/// Of more plies on one arrow, only the first is named.
const MAX_NUMBERS: usize = 2;
/// From the border of a vertex to the middle of a piece's badge.
const PIECE_OFFSET: f64 = 6.0;

/// One strand of an edge of the plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Track {
    edge: Edge,
    strand: usize,
}

/// One player's way along a track. Each has an arrow of its own, and those of a track run side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    goes_forwards: bool,
    player: usize,
}

/// The numbers of the plies that take each lane.
type Lanes = BTreeMap<Lane, Vec<String>>;

/// Arrows, in two parts between which the weights are drawn.
#[derive(Default)]
pub struct Arrows {
    pub lines: String,
    pub badges: String,
}

/// Each player's steps among the marked plies once, with the numbers of the plies that take them.
pub fn arrows(plan: &Plan, moment: &Moment, plies: &[Played]) -> Arrows {
    let mut arrows = Arrows::default();
    let mut covered = plan.covered.clone();
    for (track, lanes) in gather_lanes(plan, moment, plies) {
        let (along, traffic) = match plan.strands.get(&track.edge) {
            Some(strands) => (strands[track.strand].curve, strands[track.strand].traffic),
            None => (
                route(&plan.boxes, track.edge, Traffic::TwoWay),
                Traffic::TwoWay,
            ),
        };
        for (index, (lane, numbers)) in lanes.iter().enumerate() {
            let mut curve = fanned(along, traffic, index, lanes.len());
            if !lane.goes_forwards {
                curve = curve.reversed();
            }
            let label = label(numbers);
            let size = svg::badge_size(&label);
            let area = claim(curve, &BADGE_PARAMETERS, size, &mut covered);
            arrows.lines += &curve.arrow(lane.player);
            arrows.badges += &svg::badge(area.center, lane.player, &label);
        }
    }
    arrows
}

fn gather_lanes(plan: &Plan, moment: &Moment, plies: &[Played]) -> BTreeMap<Track, Lanes> {
    let mut tracks: BTreeMap<Track, Lanes> = BTreeMap::new();
    for index in moment.marked.clone() {
        let ply = &plies[index];
        let number = ply_number(index, ply);
        let steps = ply.steps.iter().filter(|&&step| moment.scene.shows(step));
        for way in steps.filter_map(|&step| plan.part.edge_of(step)) {
            let Some(track) = track_of(plan, way, &ply.choice) else {
                continue;
            };
            let lane = Lane {
                goes_forwards: track.edge == way,
                player: ply.player,
            };
            let numbers = tracks.entry(track).or_default().entry(lane).or_default();
            if numbers.last() != Some(&number) {
                numbers.push(number.clone());
            }
        }
    }
    tracks
}

/// The track of a move that goes this `way`. A stay has one even where no loop is drawn.
fn track_of(plan: &Plan, way: Edge, choice: &Move) -> Option<Track> {
    let weight = choice.weight();
    for edge in [way, way.reversed()] {
        if let Some(strands) = plan.strands.get(&edge) {
            let strand = strands::taken(strands, weight);
            return Some(Track { edge, strand });
        }
    }
    way.is_loop().then_some(Track {
        edge: way,
        strand: 0,
    })
}

fn label(numbers: &[String]) -> String {
    if numbers.len() > MAX_NUMBERS {
        format!("{},…", numbers[0])
    } else {
        numbers.join(",")
    }
}

/// A badge for each pile of like pieces. The first kind on a vertex is named above it, and any other below.
pub fn pieces(plan: &Plan, pieces: &[Piece]) -> String {
    let piles = Piece::piles(pieces, |vertex| plan.part.place(vertex).is_some());
    let mut first_kinds = BTreeMap::new();
    let mut badges = String::new();
    for (piece, size) in piles {
        let place = plan.part.place(piece.vertex).expect("it is shown");
        let first_kind = *first_kinds.entry(place).or_insert(piece.name);
        let vertex = plan.boxes[place];
        let y = if piece.name == first_kind {
            vertex.top() - PIECE_OFFSET
        } else {
            vertex.bottom() + PIECE_OFFSET
        };
        let text = match size {
            1 => piece.name.into(),
            _ => count(size as u64, piece.name),
        };
        badges += &svg::badge(Point::new(vertex.center.x, y), piece.player, &text);
    }
    format!("{PIECES_GROUP}{badges}</g>")
}

/// A badge below each goal.
pub fn goals(plan: &Plan, scene: &Scene) -> String {
    let mut badges = String::new();
    for (&vertex, area) in plan.part.vertices.iter().zip(&plan.boxes) {
        if scene.goals.contains(vertex) {
            let center = Point::new(area.center.x, area.bottom() + PIECE_OFFSET);
            badges += &svg::tag(center, GREEN, scene.goals.name);
        }
    }
    badges
}

/// A broad bar below the edge of each pair.
pub fn pairs(plan: &Plan, scene: &Scene) -> String {
    let Some(pairs) = &scene.pairs else {
        return String::new();
    };
    let vertices = &plan.part.vertices;
    let mut bars = String::new();
    for (edge, strands) in &plan.strands {
        if (pairs.partner)(vertices[edge.from]) == Some(vertices[edge.to]) {
            bars += &pair(strands[0].curve);
        }
    }
    bars
}

/// It is translucent, so that an arrow shows on it on a dark page too.
pub fn pair(curve: Curve) -> String {
    curve.line(
        PAIR_EDGE,
        r#"stroke-width="17" stroke-linecap="square" opacity=".45""#,
    )
}
