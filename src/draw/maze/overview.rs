//! The map of a large maze: its walls, its regions, the spread, the goals and the whole route. It is drawn once.
//!
//! Its size has a bound whatever the maze and the route: colours are dots, fine walls are a bitmap, and the route is
//! snapped to a lattice on which each link is drawn once.

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::HashSet;

use super::floor::{Heat, Seen};
use super::route::Route;
use crate::answer::{Scene, Tone};
use crate::board::Maze;
use crate::draw::grid::{Cell, Extent, MAX_DOTS, Map, Window, each_row_of_blocks};
use crate::draw::ledger::Ledger;
use crate::draw::meter::{self, Work};
use crate::draw::svg::{self, Bitmap, DARK, GREEN, MAP_WALL, PLAYER_STYLES, Strokes, WHITE};
use crate::error::Result;
use crate::limits::Limits;

/// The most pixels along a side of the walls' bitmap. Up to there it has every wall, for whoever zooms in.
const MAX_PIXELS: usize = 1024;
const WALL_RGB: [u8; 3] = [0x3b, 0x42, 0x52];
/// Colours must show through even where half the cells are walls.
const WALL_OPACITIES: [u8; Bitmap::SHADES] = [0, 40, 70, 110];
/// The distance between the points to which the route and many goals are snapped, where cells are closer than that.
const SNAP: f64 = 2.0;
/// Between these, the route is half as wide as a cell.
const MIN_ROUTE_WIDTH: f64 = 1.6;
const MAX_ROUTE_WIDTH: f64 = 3.5;
/// Up to so many goals get a star, and so many origins of a spread a flame.
const MAX_SIGNS: usize = 24;
const STAR_RADIUS: f64 = 10.0;
const FLAME_HEIGHT: f64 = 18.0;
/// About the most links that the lattice has, and what each takes in a set and then in a list.
const MAX_LINKS: usize = 1 << 18;
const BYTES_PER_LINK: usize = 3 * size_of::<Link>();

pub struct Overview<'a> {
    pub maze: &'a Maze,
    pub map: &'a Map,
    pub scene: &'a Scene<'a>,
    pub heat: Heat,
    pub limits: &'a Limits,
}

/// A piece of the route on the map, in whole pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Link {
    player: u8,
    is_level: bool,
    /// Its y if it is level, and otherwise its x.
    line: i32,
    start: i32,
    end: i32,
}

impl Overview<'_> {
    pub fn draw(&self, route: &Route, seen: &mut Seen, ledger: &Ledger) -> Result<String> {
        let links = route.lanes.len() + self.scene.goals.vertices.len();
        ledger.afford(links.min(MAX_LINKS) * BYTES_PER_LINK)?;
        let mut drawing = self.map.background();
        drawing += &self
            .map
            .dots(self.limits, |block| self.color(block, seen))?;
        drawing += &self.walls()?;
        drawing += &self.route(route);
        drawing += &self.origins(seen);
        drawing += &self.goals();
        Ok(drawing)
    }

    /// The colour of a block's first open cell.
    fn color(&self, block: &Window, seen: &mut Seen) -> Option<&'static str> {
        let mut rows = block.rows.clone();
        let vertex = rows.find_map(|row| self.vertices(row, block).next())?;
        let spread = self.scene.spread;
        let tone = if spread.is_some_and(|spread| spread.has_reached(vertex)) {
            Tone::Spent
        } else if self.scene.regions.is_empty() {
            Tone::Plain
        } else {
            meter::count(Work::Mark, 1);
            (self.scene.mark)(vertex as usize).tone
        };
        if tone == Tone::Spent || self.scene.regions.contains(&tone) {
            seen.tones.insert(tone);
            return Some(svg::fill(tone));
        }
        let heat = self.heat.color(spread, vertex);
        seen.heat |= heat.is_some();
        heat
    }

    /// The vertices in one row of a block.
    fn vertices(&self, row: usize, block: &Window) -> Range<u32> {
        let first = self.maze.cell_at([row + 1, block.columns.start + 1]);
        let first = first.expect("a block lies in its maze");
        let end = first + block.columns.len() as u32;
        self.maze.vertex_of(first)..self.maze.vertex_of(end)
    }

    fn walls(&self) -> Result<String> {
        let extent = Extent::of_maze(self.maze);
        if extent.long_side() <= MAX_DOTS {
            let color = |block: &Window| (self.shade(block) > 0).then_some(MAP_WALL);
            return self.map.dots(self.limits, color);
        }
        let mut bitmap = Bitmap::default();
        each_row_of_blocks(extent, MAX_PIXELS, self.limits, |blocks| {
            let shades: Vec<u8> = blocks.iter().map(|block| self.shade(block)).collect();
            bitmap.add_row(&shades);
        })?;
        Ok(bitmap.image(self.map.area, WALL_RGB, WALL_OPACITIES))
    }

    /// How much of a block is wall. It is rounded up, so that a thin wall is not lost.
    fn shade(&self, block: &Window) -> u8 {
        let rows = block.rows.clone();
        let open: usize = rows.map(|row| self.vertices(row, block).len()).sum();
        let cells = block.rows.len() * block.columns.len();
        ((cells - open) * usize::from(Bitmap::FULL)).div_ceil(cells) as u8
    }

    fn route(&self, route: &Route) -> String {
        // Where the players take turns with one piece, their steps are too short to tell apart.
        let has_two_colors = self.scene.setup > 0;
        let mut links = HashSet::default();
        for lane in &route.lanes {
            let [[left, top], [right, bottom]] = lane.ends.map(|vertex| self.snapped(vertex));
            let player = if has_two_colors { lane.player } else { 0 };
            let link = |is_level, line, start, end| Link {
                player,
                is_level,
                line,
                start,
                end,
            };
            if left < right {
                links.insert(link(true, top, left, right));
            } else if top < bottom {
                links.insert(link(false, left, top, bottom));
            }
        }
        let mut links = Vec::from_iter(links);
        links.sort_unstable();

        let width = (self.map.cell_side() / 2.0).clamp(MIN_ROUTE_WIDTH, MAX_ROUTE_WIDTH);
        let mut drawing = String::new();
        for own in links.chunk_by(|a, b| a.player == b.player) {
            let strokes = joined(own);
            let color = PLAYER_STYLES[usize::from(own[0].player)].arrow_color;
            drawing += &strokes.path(&format!(
                r#"stroke="{color}" stroke-width="{width:.1}" stroke-linecap="square""#
            ));
        }
        format!(r#"<g color="{DARK}">{drawing}</g>"#)
    }

    /// A flame on each vertex of the spread's first wave, if they are few.
    fn origins(&self, seen: &mut Seen) -> String {
        let waves = self.scene.spread.map_or(&[][..], |spread| spread.waves);
        let origins = (0..).zip(waves).filter(|&(_, &wave)| wave == 1);
        let origins: Vec<u32> = origins
            .map(|(vertex, _)| vertex)
            .take(MAX_SIGNS + 1)
            .collect();
        if origins.is_empty() || origins.len() > MAX_SIGNS {
            return String::new();
        }
        seen.tones.insert(Tone::Spent);
        let flame = |vertex| svg::flame(self.center(vertex), FLAME_HEIGHT);
        let flames: String = origins.into_iter().map(flame).collect();
        format!(r#"<g stroke="{WHITE}">{flames}</g>"#)
    }

    fn goals(&self) -> String {
        let goals = self.scene.goals.vertices;
        if goals.len() <= MAX_SIGNS {
            let star = |&vertex: &u32| svg::goal(self.center(vertex), STAR_RADIUS);
            return goals.iter().map(star).collect();
        }
        let mut points = BTreeSet::new();
        for &vertex in goals {
            points.insert(self.snapped(vertex));
        }
        let mut dots = Strokes::default();
        for [x, y] in points {
            dots.down(x, y, 0);
        }
        dots.path(&format!(
            r#"stroke="{GREEN}" stroke-width="5" stroke-linecap="round""#
        ))
    }

    fn center(&self, vertex: u32) -> svg::Point {
        self.map.center(Cell::of_vertex(self.maze, vertex))
    }

    /// The x and y of a vertex on the lattice.
    fn snapped(&self, vertex: u32) -> [i32; 2] {
        let is_fine = Extent::of_maze(self.maze).long_side() > MAX_DOTS;
        let unit = if is_fine { SNAP } else { 1.0 };
        let center = self.center(vertex);
        [center.x, center.y].map(|length| ((length / unit).round() * unit) as i32)
    }
}

/// One stroke for each run of sorted links that continue each other.
fn joined(links: &[Link]) -> Strokes {
    let continues =
        |a: &Link, b: &Link| a.is_level == b.is_level && a.line == b.line && a.end == b.start;
    let mut strokes = Strokes::default();
    for run in links.chunk_by(continues) {
        let Link { line, start, .. } = run[0];
        let len = run[run.len() - 1].end - start;
        if run[0].is_level {
            strokes.across(start, line, len);
        } else {
            strokes.down(line, start, len);
        }
    }
    strokes
}
