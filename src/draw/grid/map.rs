//! A scaled map of a large grid or maze. It lies to the left of the origin.

use std::collections::BTreeMap;
use std::ops::Range;

use super::window::{Cell, Extent, Window};
use crate::draw::svg::{self, Frame, GREY, Point, Rect, Size, Strokes, WHITE};
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Monitor;

/// The most dots along a side.
pub const MAX_DOTS: usize = 300;
/// The short side of a narrow board is stretched to this.
const MIN_SIDE: f64 = 12.0;
/// From the map's right side to the origin.
const GAP: f64 = 44.0;
/// The room to the left of the map and below it.
const MARGIN: f64 = 16.0;
/// How much larger than a window its ring is.
const RING_PADDING: f64 = 6.0;
/// A ring leaves room for a piece within it.
const MIN_RING: f64 = 28.0;

pub struct Map {
    board: Extent,
    pub area: Rect,
    /// The size of one cell.
    scale: Size,
}

impl Map {
    pub fn new(board: Extent, long_side: f64) -> Self {
        let share = |side: usize| side as f64 / board.long_side() as f64;
        let scaled = |side| (share(side) * long_side).round().max(MIN_SIDE);
        let width = scaled(board.columns);
        let height = scaled(board.rows);
        let center = Point::new(-width / 2.0 - GAP, height / 2.0);
        Self {
            board,
            area: Rect::new(center, Size::new(width, height)),
            scale: Size::new(width / board.columns as f64, height / board.rows as f64),
        }
    }

    /// The shorter side of a cell.
    pub fn cell_side(&self) -> f64 {
        self.scale.width.min(self.scale.height)
    }

    /// The middle of a cell.
    pub fn center(&self, cell: Cell) -> Point {
        self.point(cell.column as f64 + 0.5, cell.row as f64 + 0.5)
    }

    /// A ring around the cells of `window`.
    pub fn ring(&self, window: &Window) -> String {
        let middle = |range: &Range<usize>| (range.start + range.end) as f64 / 2.0;
        let center = self.point(middle(&window.columns), middle(&window.rows));
        let width = window.columns.len() as f64 * self.scale.width + RING_PADDING;
        let height = window.rows.len() as f64 * self.scale.height + RING_PADDING;
        svg::ring(Rect::new(
            center,
            Size::new(width.max(MIN_RING), height.max(MIN_RING)),
        ))
    }

    /// The frame of a window, made large enough for the map too.
    pub fn widen(&self, frame: Frame) -> Frame {
        let left = self.area.left() - MARGIN;
        let right = frame.left + frame.width;
        let bottom = self.area.bottom() + MARGIN;
        Frame {
            left,
            top: frame.top,
            width: right - left,
            height: frame.height.max(bottom - frame.top),
        }
    }

    pub fn background(&self) -> String {
        svg::rect(self.area, &format!(r#"fill="{WHITE}" stroke="{GREY}""#))
    }

    /// The board at a low resolution: a dot for each block of cells that has a colour.
    pub fn dots(
        &self,
        limits: &Limits,
        mut color_of: impl FnMut(&Window) -> Option<&'static str>,
    ) -> Result<String> {
        let mut by_color: BTreeMap<&str, Strokes> = BTreeMap::new();
        let mut y = 0;
        let dots = each_row_of_blocks(self.board, MAX_DOTS, limits, |blocks| {
            let colors: Vec<_> = blocks.iter().map(&mut color_of).collect();
            let mut x = 0;
            for run in colors.chunk_by(Option::eq) {
                let len = run.len() as i32;
                if let Some(color) = run[0] {
                    by_color.entry(color).or_default().across(x, y, len);
                }
                x += len;
            }
            y += 1;
        })?;

        let mut paths = String::new();
        for (color, strokes) in by_color {
            paths += &strokes.path(&format!(r#"stroke="{color}""#));
        }
        let dot_width = self.area.size.width / dots.columns as f64;
        let dot_height = self.area.size.height / dots.rows as f64;
        let left = self.area.left();
        // A stroke reaches half a dot above its line.
        let top = dot_height / 2.0;
        let transform = format!("matrix({dot_width:.4} 0 0 {dot_height:.4} {left} {top:.2})");
        Ok(format!(
            r#"<g transform="{transform}" shape-rendering="crispEdges">{paths}</g>"#
        ))
    }

    /// The point that is so many cells from the top left corner.
    fn point(&self, columns: f64, rows: f64) -> Point {
        let x = self.area.left() + columns * self.scale.width;
        Point::new(x, rows * self.scale.height)
    }
}

/// Cuts a board into at most `max` × `max` blocks, and shows `visit` each row of them. It gives their number.
pub fn each_row_of_blocks(
    board: Extent,
    max: usize,
    limits: &Limits,
    mut visit: impl FnMut(&[Window]),
) -> Result<Extent> {
    let all_rows = cut(board.rows, max);
    let all_columns = cut(board.columns, max);
    let mut monitor = Monitor::new(limits);
    for rows in &all_rows {
        monitor.check("drawing a map", rows.start, board.rows, 0)?;
        let block = |columns: &Range<usize>| Window {
            rows: rows.clone(),
            columns: columns.clone(),
        };
        visit(&all_columns.iter().map(block).collect::<Vec<_>>());
    }
    Ok(Extent::new(all_rows.len(), all_columns.len()))
}

/// Cuts a side into at most `max` ranges, whose lengths differ by 1 at most.
fn cut(side: usize, max: usize) -> Vec<Range<usize>> {
    let ranges = side.min(max) as u64;
    let start = |index: u64| (index * side as u64 / ranges) as usize;
    let range = |index| start(index)..start(index + 1);
    (0..ranges).map(range).collect()
}
