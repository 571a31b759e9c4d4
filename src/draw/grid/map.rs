//! A scaled map of a large grid. It lies to the left of the origin, and is drawn once, from the first scene.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::window::Window;
use crate::answer::{Scene, Tone};
use crate::board::Grid;
use crate::draw::svg::{self, Frame, GREY, Point, Rect, Size, WHITE};

/// The most dots along a side.
const MAX_DOTS: usize = 300;
const LONG_SIDE: f64 = 600.0;
/// The short side of a narrow grid is stretched to this.
const MIN_SIDE: f64 = 12.0;
/// From the map's right side to the origin.
const GAP: f64 = 44.0;
/// The room to the left of the map and below it.
const MARGIN: f64 = 8.0;
/// How much larger than a window its ring is.
const RING_PADDING: f64 = 6.0;

pub struct Map {
    pub drawing: Rc<str>,
    pub tones: BTreeSet<Tone>,
    size: Size,
    /// The size of one cell.
    scale: Size,
}

impl Map {
    pub fn new(grid: &Grid, scene: &Scene) -> Self {
        let rows = grid.rows() as f64;
        let columns = grid.columns() as f64;
        let scaled = |side: f64| (side / rows.max(columns) * LONG_SIDE).round().max(MIN_SIDE);
        let size = Size::new(scaled(columns), scaled(rows));
        let dots = Dots::new(grid, scene);
        Self {
            drawing: dots.draw(size).into(),
            tones: dots.paths.into_keys().collect(),
            size,
            scale: Size::new(size.width / columns, size.height / rows),
        }
    }

    /// A ring around the cells of `window`.
    pub fn ring(&self, window: &Window) -> String {
        let middle = |range: &Range<usize>| (range.start + range.end) as f64 / 2.0;
        let x = middle(&window.columns) * self.scale.width - self.size.width - GAP;
        let y = middle(&window.rows) * self.scale.height;
        let width = window.columns.len() as f64 * self.scale.width + RING_PADDING;
        let height = window.rows.len() as f64 * self.scale.height + RING_PADDING;
        svg::ring(Rect::new(Point::new(x, y), Size::new(width, height)))
    }

    /// The frame of a window, made large enough for the map too.
    pub fn widen(&self, frame: Frame) -> Frame {
        let left = -self.size.width - GAP - MARGIN;
        let right = frame.left + frame.width;
        let bottom = self.size.height + MARGIN;
        Frame {
            left,
            top: frame.top,
            width: right - left,
            height: frame.height.max(bottom - frame.top),
        }
    }
}

/// A grid at a low resolution: each dot stands for a block of cells.
struct Dots {
    rows: usize,
    columns: usize,
    /// For each tone, SVG path data with a stroke for each run of its dots in a row.
    paths: BTreeMap<Tone, String>,
}

impl Dots {
    fn new(grid: &Grid, scene: &Scene) -> Self {
        let row_blocks = blocks(grid.rows());
        let column_blocks = blocks(grid.columns());
        let mut paths: BTreeMap<Tone, String> = BTreeMap::new();
        for (y, rows) in row_blocks.iter().enumerate() {
            let dot = |columns: &Range<usize>| {
                let block = Window {
                    rows: rows.clone(),
                    columns: columns.clone(),
                };
                tone_of_block(grid, scene, &block)
            };
            let tones: Vec<Tone> = column_blocks.iter().map(dot).collect();
            let mut x = 0;
            for run in tones.chunk_by(Tone::eq) {
                *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{}", run.len());
                x += run.len();
            }
        }
        Self {
            rows: row_blocks.len(),
            columns: column_blocks.len(),
            paths,
        }
    }

    fn draw(&self, size: Size) -> String {
        let center = Point::new(-size.width / 2.0 - GAP, size.height / 2.0);
        let paint = format!(r#"fill="{WHITE}" stroke="{GREY}""#);
        let background = svg::rect(Rect::new(center, size), &paint);

        let mut paths = String::new();
        for (&tone, path) in &self.paths {
            // Open cells have the colour of the background.
            if tone != Tone::Open {
                paths += &format!(r#"<path d="{path}" stroke="{}"/>"#, svg::fill(tone));
            }
        }
        let dot_width = size.width / self.columns as f64;
        let dot_height = size.height / self.rows as f64;
        let left = -size.width - GAP;
        // A stroke reaches half a dot above its line.
        let top = dot_height / 2.0;
        let transform = format!("matrix({dot_width:.4} 0 0 {dot_height:.4} {left} {top:.2})");
        format!(
            r#"{background}<g transform="{transform}" shape-rendering="crispEdges">{paths}</g>"#
        )
    }
}

/// Cuts a side into at most `MAX_DOTS` ranges, all but the last of one length.
fn blocks(side: usize) -> Vec<Range<usize>> {
    let len = side.div_ceil(MAX_DOTS);
    let starts = (0..side).step_by(len);
    starts.map(|start| start..side.min(start + len)).collect()
}

/// The tone of a block's first cell, unless another has one that must not be missed.
fn tone_of_block(grid: &Grid, scene: &Scene, block: &Window) -> Tone {
    let cells = block.rows.clone().flat_map(|row| block.cells_in(row));
    let mut tones = cells.map(|cell| (scene.mark)(cell.index(grid)).tone);
    let mut shown = tones.next().unwrap_or(Tone::Open);
    for tone in tones {
        if tone.is_salient() {
            shown = shown.max(tone);
        }
    }
    shown
}
