//! Draws a grid: cell by cell if it is small, and otherwise as a scaled map beside a window of cells.
//!
//! The origin is the top left corner of the window.

mod map;
mod window;

use std::collections::BTreeSet;
use std::rc::Rc;

use self::map::Map;
pub use self::window::{Cell, Window};
use super::figure::{Figure, Moment, PIECES_GROUP, View, ply_number};
use super::legend::{Entry, Usage, shape_sample};
use super::svg::{self, BOLD, DARK, FOREGROUND, Frame, Point, Rect, Size, WHITE};
use crate::answer::{Mark, Scene, Tone};
use crate::board::Grid;
use crate::error::Result;
use crate::session::Played;

/// The longest side of a grid that is drawn whole.
const MAX_WHOLE_SIDE: usize = 30;
/// The side of a window into a larger one.
const WINDOW_SIDE: usize = 13;
/// The first window shows no more cells without a note between its middle and the next note to the left.
const MAX_BLANK_CELLS: usize = WINDOW_SIDE / 2 - 2;

/// The distance between the middles of two cells.
const PITCH: f64 = 34.0;
const CELL: Size = Size::square(32.0);
/// A critical cell leaves room for its thick outline.
const CRITICAL_CELL: Size = Size::square(30.0);
/// From the middle of a cell to that of a ply's badge, on its top right corner.
const BADGE_OFFSET: Point = Point::new(16.0, -15.0);

const NOTE_FONT: ShrinkingFont = ShrinkingFont {
    max_size: 14.0,
    room: 50.0,
};
/// From here on, a number in a cell is written with an exponent.
const LARGE_NUMBER: f64 = 1e6;

const RULER_FONT: ShrinkingFont = ShrinkingFont {
    max_size: 11.0,
    room: 44.0,
};
/// The middles of the numbers of the rows, and of the columns.
const ROW_RULER_X: f64 = -15.0;
const COLUMN_RULER_Y: f64 = -11.0;

// The room around the cells, for the rulers and a badge.
const LEFT_MARGIN: f64 = 32.0;
const TOP_MARGIN: f64 = 24.0;
const RIGHT_MARGIN: f64 = 16.0;
const BOTTOM_MARGIN: f64 = 4.0;

/// A font that gets smaller for a longer text.
struct ShrinkingFont {
    max_size: f64,
    /// The most that its size times the text's length may be.
    room: f64,
}

impl ShrinkingFont {
    fn label(&self, center: Point, attributes: &str, text: &str) -> String {
        let size = (self.room / text.len() as f64).min(self.max_size);
        svg::label(center, size, attributes, text)
    }
}

/// Where the window into a large grid is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Camera {
    /// It stays at the scene's focus.
    Fixed,
    /// It starts there, and jumps to any move that is outside it.
    Following,
}

pub struct GridView<'a> {
    grid: &'a Grid,
    plies: &'a [Played],
    camera: Camera,
    window: Window,
    map: Option<Map>,
}

impl<'a> GridView<'a> {
    /// A view of `plies` that start with `scene`.
    pub fn new(grid: &'a Grid, plies: &'a [Played], scene: &Scene, camera: Camera) -> Self {
        let mut view = Self {
            grid,
            plies,
            camera,
            window: Window::whole(grid),
            map: None,
        };
        if grid.rows().max(grid.columns()) > MAX_WHOLE_SIDE {
            view.map = Some(Map::new(grid, scene));
            view.look_at(first_middle(grid, scene));
        }
        view
    }

    fn look_at(&mut self, middle: Cell) {
        self.window = Window::around(self.grid, middle, WINDOW_SIDE, WINDOW_SIDE);
    }

    /// The middle of a cell in the window.
    fn center(&self, cell: Cell) -> Point {
        let x = middle_of(cell.column - self.window.columns.start);
        let y = middle_of(cell.row - self.window.rows.start);
        Point::new(x, y)
    }

    fn frame(&self) -> Frame {
        Frame {
            left: -LEFT_MARGIN,
            top: -TOP_MARGIN,
            width: LEFT_MARGIN + self.window.columns.len() as f64 * PITCH + RIGHT_MARGIN,
            height: TOP_MARGIN + self.window.rows.len() as f64 * PITCH + BOTTOM_MARGIN,
        }
    }

    /// The numbers of the rows and the columns, from 1.
    fn rulers(&self) -> String {
        let paint = format!(r#"fill="{FOREGROUND}" opacity=".7""#);
        let mut rulers = String::new();
        for (offset, row) in self.window.rows.clone().enumerate() {
            let center = Point::new(ROW_RULER_X, middle_of(offset));
            rulers += &RULER_FONT.label(center, &paint, &(row + 1).to_string());
        }
        for (offset, column) in self.window.columns.clone().enumerate() {
            let center = Point::new(middle_of(offset), COLUMN_RULER_Y);
            rulers += &RULER_FONT.label(center, &paint, &(column + 1).to_string());
        }
        rulers
    }

    /// The rulers and the cells. Each row is a fragment, since a ply leaves most rows as they are.
    fn draw_window(&self, scene: &Scene) -> Figure {
        let mut fragments = vec![self.rulers().into()];
        let mut tones = BTreeSet::new();
        for row in self.window.rows.clone() {
            let mut cells = String::new();
            for cell in self.window.cells_in(row) {
                let mark = (scene.mark)(cell.index(self.grid));
                tones.insert(mark.tone);
                cells += &draw_cell(self.center(cell), mark);
            }
            fragments.push(cells.into());
        }
        Figure {
            frame: self.frame(),
            fragments,
            tones,
            note: None,
        }
    }

    /// A ring and a badge on the `cell` of the ply at `index`.
    fn draw_ply(&self, index: usize, cell: Cell) -> Rc<str> {
        let ply = &self.plies[index];
        let center = self.center(cell);
        let corner = center.shifted(BADGE_OFFSET.x, BADGE_OFFSET.y);
        let ring = svg::ring(Rect::new(center, Size::square(PITCH)));
        let badge = svg::badge(corner, ply.player, &ply_number(index, ply));
        format!("{PIECES_GROUP}{ring}{badge}</g>").into()
    }

    fn add_map(&self, map: &Map, figure: &mut Figure) {
        let rows = self.grid.rows();
        let columns = self.grid.columns();
        figure.frame = map.widen(figure.frame);
        figure.fragments.push(map.drawing.clone());
        figure.fragments.push(map.ring(&self.window).into());
        figure.tones.extend(&map.tones);
        figure.note = Some(format!(
            "With {rows} × {columns} cells, the grid is too large to draw whole: this is a scaled \
             map of it as it starts, and beside it the framed cells."
        ));
    }
}

impl View for GridView<'_> {
    fn span(&self) -> usize {
        1
    }

    fn draw(&mut self, moment: &Moment) -> Result<Figure> {
        let ply = self.plies[moment.marked.clone()].first();
        let played = ply.and_then(|ply| Cell::of_move(&ply.choice));
        if let Some(cell) = played
            && self.camera == Camera::Following
            && !self.window.contains(cell)
        {
            self.look_at(cell);
        }
        let mut figure = self.draw_window(&moment.scene);
        if let Some(cell) = played
            && self.window.contains(cell)
        {
            figure
                .fragments
                .push(self.draw_ply(moment.marked.start, cell));
        }
        if let Some(map) = &self.map {
            self.add_map(map, &mut figure);
        }
        Ok(figure)
    }

    fn legend(&self, usage: &Usage) -> Vec<Entry> {
        usage.tone_entries(shape_sample)
    }
}

/// The middle of the first window: the scene's focus or, if all is blank around that, a cell further left.
fn first_middle(grid: &Grid, scene: &Scene) -> Cell {
    let (row, column) = grid.place(scene.focus);
    let is_blank = |&distance: &usize| (scene.mark)(scene.focus - distance).note.is_empty();
    let blank_cells = (0..=column).take_while(is_blank).last().unwrap_or(0);
    let column = column - blank_cells.saturating_sub(MAX_BLANK_CELLS);
    Cell { row, column }
}

/// The middle of the row or column that is `offset` from the window's first.
fn middle_of(offset: usize) -> f64 {
    (offset as f64 + 0.5) * PITCH
}

fn draw_cell(center: Point, Mark { tone, note }: Mark) -> String {
    let size = match tone {
        Tone::Critical => CRITICAL_CELL,
        _ => CELL,
    };
    let shape = svg::shape(tone, Rect::new(center, size));
    if note.is_empty() {
        return shape;
    }
    let paint = match tone {
        Tone::Idle => format!(r#"fill="{WHITE}""#),
        Tone::Critical => format!(r#"fill="{DARK}" {BOLD}"#),
        _ => format!(r#"fill="{DARK}""#),
    };
    shape + &NOTE_FONT.label(center, &paint, &abbreviated(note))
}

fn abbreviated(note: String) -> String {
    if let Ok(number) = note.parse::<f64>()
        && number >= LARGE_NUMBER
    {
        return format!("{number:.0e}");
    }
    note
}
