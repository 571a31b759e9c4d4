//! What play puts on the cells of a maze: the route, mistakes, and the pieces.

use super::floor::open_cells;
use super::route::{Lane, Route};
use super::signs;
use crate::answer::{Piece, Scene};
use crate::board::Maze;
use crate::draw::figure::{PIECES_GROUP, ply_number};
use crate::draw::grid::{Cell, Pane};
use crate::draw::svg::{self, Curve, DARK, PLAYER_STYLES, Point, VERMILION};
use crate::session::Played;

/// Between two lanes along one edge.
const LANE_GAP: f64 = 9.0;
/// Where on a step its arrowhead begins and ends.
const NECK: f64 = 0.4;
const TIP: f64 = 0.66;
/// The radius of the ring that stands for a stay.
const STAY_RADIUS: f64 = 13.0;
/// From a mistake to the middle of its number, which is above it or to its right.
const BADGE_OFFSET: f64 = 20.0;
/// Between the middles of two piles on one cell.
const PILE_GAP: f64 = 17.0;

/// A route in one pane.
pub struct Trail<'a> {
    pub maze: &'a Maze,
    pub pane: &'a Pane,
    pub route: &'a Route<'a>,
    pub scene: &'a Scene<'a>,
}

impl Trail<'_> {
    /// All of the route that the pane shows.
    pub fn whole(&self) -> String {
        let mut lanes = Vec::new();
        for (_, vertex) in open_cells(self.maze, self.pane) {
            lanes.extend(self.route.between(vertex, vertex));
            for &next in self.maze.beside(vertex).as_slice() {
                if vertex < next || !self.shows(next) {
                    lanes.extend(self.route.between(vertex, next));
                }
            }
        }
        self.draw(&lanes)
    }

    /// The steps of some plies.
    pub fn steps(&self, plies: &[Played]) -> String {
        let lanes: Vec<Lane> = plies.iter().flat_map(lanes_of).collect();
        self.draw(&lanes)
    }

    /// A glow below each mistake.
    pub fn mistakes(&self, plies: &[Played]) -> String {
        let mistakes = plies.iter().filter(|ply| ply.mistake);
        let ways = mistakes
            .flat_map(lanes_of)
            .filter_map(|lane| self.way(lane));
        ways.map(glow).collect()
    }

    /// The number of each mistake among some plies, of which the first has the index `first`.
    pub fn mistake_numbers(&self, first: usize, plies: &[Played]) -> String {
        let mut badges = String::new();
        for (index, ply) in (first..).zip(plies).filter(|(_, ply)| ply.mistake) {
            for way in lanes_of(ply).filter_map(|lane| self.way(lane)) {
                let Point { x, y } = if way.start.y == way.end.y {
                    Point::new(0.0, -BADGE_OFFSET)
                } else {
                    Point::new(BADGE_OFFSET, 0.0)
                };
                let center = way.middle().shifted(x, y);
                badges += &svg::badge(center, ply.player, &ply_number(index, ply));
            }
        }
        badges
    }

    /// Each pile of like pieces, by its initial. The piles of one cell stand side by side.
    pub fn pieces(&self, pieces: &[Piece]) -> String {
        let piles = Piece::piles(pieces, |vertex| self.shows(vertex));
        let mut drawing = String::new();
        for on_one_cell in piles.chunk_by(|(a, _), (b, _)| a.vertex == b.vertex) {
            let middle = (on_one_cell.len() - 1) as f64 / 2.0;
            for (index, &(piece, size)) in on_one_cell.iter().enumerate() {
                let offset = (index as f64 - middle) * PILE_GAP;
                let center = self.center(piece.vertex).shifted(offset, 0.0);
                drawing += &signs::piece(center, piece.player, &piece.initials(size));
            }
        }
        format!("{PIECES_GROUP}{drawing}</g>")
    }

    fn draw(&self, lanes: &[Lane]) -> String {
        let mut drawing = String::new();
        for player in 0..PLAYER_STYLES.len() {
            let own = lanes
                .iter()
                .filter(|lane| usize::from(lane.player) == player);
            drawing += &arrows(own.filter_map(|&lane| self.way(lane)), player);
        }
        drawing
    }

    /// Where a lane runs, if it is shown. One that leaves the pane ends at its border.
    fn way(&self, lane: Lane) -> Option<Curve> {
        let step = lane.step();
        if !self.scene.shows(step) || !(self.shows(step.from) || self.shows(step.to)) {
            return None;
        }
        let [low, high] = lane.ends;
        let beside = self.route.between(low, high);
        let index = beside.partition_point(|&other| other < lane);
        let offset = (index as f64 - (beside.len() - 1) as f64 / 2.0) * LANE_GAP;
        let is_level = self.center(low).y == self.center(high).y;
        let end = |vertex: u32| {
            let point = self.pane.area().nearest(self.center(vertex));
            if is_level {
                point.shifted(0.0, offset)
            } else {
                point.shifted(offset, 0.0)
            }
        };
        Some(Curve::bent(end(step.from), end(step.to), 0.0))
    }

    fn shows(&self, vertex: u32) -> bool {
        self.pane
            .window
            .contains(Cell::of_vertex(self.maze, vertex))
    }

    fn center(&self, vertex: u32) -> Point {
        self.pane.center(Cell::of_vertex(self.maze, vertex))
    }
}

fn lanes_of(ply: &Played) -> impl Iterator<Item = Lane> {
    ply.steps.iter().map(|&step| Lane::new(step, ply.player))
}

/// One player's steps: a line with a head halfway for each, so that they join into a path, and a ring for a stay.
pub fn arrows(ways: impl Iterator<Item = Curve>, player: usize) -> String {
    let style = &PLAYER_STYLES[player];
    let color = style.arrow_color;
    let mut shafts = String::new();
    let mut rest = String::new();
    for way @ Curve { start, end, .. } in ways {
        if start == end {
            rest += &stay(start, STAY_RADIUS, color);
        } else {
            shafts += &signs::segment(start, end);
            rest += &svg::arrowhead(way.at(NECK), way.at(TIP), color);
        }
    }
    if rest.is_empty() {
        return rest;
    }
    let stroke = style.route_stroke;
    // The floor is light on any page.
    format!(r#"<g color="{DARK}"><path d="{shafts}" stroke="{color}" {stroke}/>{rest}</g>"#)
}

pub fn stay(Point { x, y }: Point, radius: f64, color: &str) -> String {
    format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{color}" stroke-width="2"/>"#
    )
}

pub fn glow(way: Curve) -> String {
    let data = signs::segment(way.start, way.end);
    format!(
        r#"<path d="{data}" stroke="{VERMILION}" stroke-width="15" stroke-linecap="round" opacity=".6"/>"#
    )
}
