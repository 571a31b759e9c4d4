//! The cells of a maze in a pane: walls, tones, numbers, goals and pairs. Their middles are left to the route.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::signs::{self, Corner};
use crate::answer::{Scene, Spread, Tone};
use crate::board::Maze;
use crate::draw::grid::{Cell, Pane};
use crate::draw::meter::{self, Work};
use crate::draw::svg::{self, DARK, HEAT, Strokes, WALL};

/// The side of the squares of cells that a page defines once, for as long as they look the same.
const PATCH_SIDE: usize = 7;
/// Keeps seams from showing between areas that touch.
const CRISP: &str = r#"shape-rendering="crispEdges""#;

/// Colours the vertices by how soon a spread reaches them.
#[derive(Clone, Copy)]
pub struct Heat {
    /// The last wave.
    waves: u32,
}

impl Heat {
    /// It goes over the whole board.
    pub fn new(spread: Option<Spread>) -> Self {
        let waves = spread.and_then(|spread| spread.waves.iter().max());
        Self {
            waves: waves.copied().unwrap_or(0),
        }
    }

    pub fn color(self, spread: Option<Spread>, vertex: u32) -> Option<&'static str> {
        let earlier = spread?.waves[vertex as usize].checked_sub(1)?;
        let band = u64::from(earlier) * HEAT.len() as u64 / u64::from(self.waves);
        Some(HEAT[band as usize])
    }
}

/// What the cells of some panes have shown.
#[derive(Default)]
pub struct Seen {
    pub tones: BTreeSet<Tone>,
    pub heat: bool,
    pub times: bool,
    pub numbers: bool,
    pub pairs: bool,
}

/// The cells, with fragments for each patch, since a ply leaves most patches as they are.
#[derive(Default)]
pub struct Patches {
    /// What lies below the route, and what above.
    pub tones: Vec<Rc<str>>,
    pub numbers: Vec<Rc<str>>,
}

/// One scene in one pane.
pub struct Floor<'a> {
    pub maze: &'a Maze,
    pub pane: &'a Pane,
    pub scene: &'a Scene<'a>,
    pub heat: Heat,
}

impl Floor<'_> {
    pub fn patches(&self, seen: &mut Seen) -> Patches {
        let mut patches = Patches::default();
        for window in self.pane.window.patches(PATCH_SIDE) {
            let mut patch = Patch::default();
            for cell in window.cells() {
                if let Some(vertex) = cell.vertex(self.maze) {
                    self.add_cell(cell, vertex, &mut patch, seen);
                }
            }
            patches.tones.push(patch.tones(self.pane.pitch).into());
            patches
                .numbers
                .push(Corner::Time.group(&patch.times).into());
            patches
                .numbers
                .push(Corner::Number.group(&patch.numbers).into());
        }
        patches
    }

    /// A tile over the two cells of each pair.
    pub fn pairs(&self, seen: &mut Seen) -> String {
        let Some(pairs) = &self.scene.pairs else {
            return String::new();
        };
        let mut tiles = String::new();
        for (cell, vertex) in open_cells(self.maze, self.pane) {
            let Some(partner) = (pairs.partner)(vertex) else {
                continue;
            };
            let other = Cell::of_vertex(self.maze, partner);
            if vertex < partner || !self.pane.window.contains(other) {
                let far_end = self.pane.area().nearest(self.pane.center(other));
                tiles += &signs::segment(self.pane.center(cell), far_end);
            }
        }
        seen.pairs |= !tiles.is_empty();
        signs::tiles(&tiles, signs::TILE_WIDTH)
    }

    fn add_cell(&self, cell: Cell, vertex: u32, patch: &mut Patch, seen: &mut Seen) {
        meter::count(Work::Mark, 1);
        let square = self.pane.square(cell);
        let spread = self.scene.spread;
        let mark = (self.scene.mark)(vertex as usize);
        let is_spent = spread.is_some_and(|spread| spread.has_reached(vertex));
        let tone = if is_spent { Tone::Spent } else { mark.tone };
        let heat = self.heat.color(spread, vertex);
        let heat = heat.filter(|_| tone == Tone::Plain);
        if heat.is_none() {
            seen.tones.insert(tone);
        }
        seen.heat |= heat.is_some();

        let color = heat.unwrap_or(svg::fill(tone));
        let strokes = patch.colors.entry(color).or_default();
        strokes.across(
            square.left() as i32,
            square.center.y as i32,
            self.pane.pitch as i32,
        );
        let is_front = spread.is_some_and(|spread| spread.waves[vertex as usize] == spread.last);
        // A goal's star would hide a flame in the middle.
        if is_spent && (!is_front || self.scene.goals.contains(vertex)) {
            patch.signs += &signs::ember(square);
        } else {
            patch.signs += &signs::of_tone(tone, square);
        }
        if let Some(time) = spread.and_then(|spread| spread.time(vertex)) {
            patch.times += &Corner::Time.text(square, &time.to_string());
            seen.times = true;
        }
        if !is_spent && !mark.number.is_empty() {
            patch.numbers += &Corner::Number.text(square, &mark.number);
            seen.numbers = true;
        }
    }
}

/// One patch while it is drawn.
#[derive(Default)]
struct Patch {
    colors: BTreeMap<&'static str, Strokes>,
    signs: String,
    times: String,
    numbers: String,
}

impl Patch {
    fn tones(&self, pitch: f64) -> String {
        let mut drawing = String::new();
        for (color, strokes) in &self.colors {
            let paint = format!(r#"stroke="{color}" stroke-width="{pitch}" {CRISP}"#);
            drawing += &strokes.path(&paint);
        }
        drawing + &self.signs
    }
}

/// The open cells of a pane, with their vertices.
pub fn open_cells(maze: &Maze, pane: &Pane) -> impl Iterator<Item = (Cell, u32)> {
    let cells = pane.window.cells();
    cells.filter_map(|cell| Some((cell, cell.vertex(maze)?)))
}

/// The walls, and fine lines between all cells, so that they can be counted.
pub fn walls(maze: &Maze, pane: &Pane) -> String {
    let pitch = pane.pitch as i32;
    let extent = pane.window.extent();
    let mut walls = Strokes::default();
    for (y, row) in (0..).zip(pane.window.rows.clone()) {
        let cells = pane.window.cells_in(row);
        let are_walls: Vec<bool> = cells.map(|cell| cell.vertex(maze).is_none()).collect();
        let mut x = 0;
        for run in are_walls.chunk_by(bool::eq) {
            let len = run.len() as i32 * pitch;
            if run[0] {
                walls.across(x, y * pitch + pitch / 2, len);
            }
            x += len;
        }
    }
    let mut lines = Strokes::default();
    for row in 1..extent.rows as i32 {
        lines.across(0, row * pitch, extent.columns as i32 * pitch);
    }
    for column in 1..extent.columns as i32 {
        lines.down(column * pitch, 0, extent.rows as i32 * pitch);
    }
    let mut drawing = lines.path(&format!(r#"stroke="{DARK}" opacity=".13" {CRISP}"#));
    drawing += &walls.path(&format!(
        r#"stroke="{WALL}" stroke-width="{pitch}" {CRISP}"#
    ));
    drawing + &svg::rect(pane.area(), &format!(r#"fill="none" stroke="{WALL}""#))
}

/// A star on each goal.
pub fn goals(maze: &Maze, pane: &Pane, scene: &Scene) -> String {
    let goals = open_cells(maze, pane).filter(|&(_, vertex)| scene.goals.contains(vertex));
    let star = |(cell, _)| svg::goal(pane.center(cell), signs::GOAL_RADIUS);
    goals.map(star).collect()
}
