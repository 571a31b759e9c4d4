//! Draws a grid: cell by cell if it is small, and otherwise as a scaled map beside a window of cells.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::ink::{self, DARK, Point};
use super::{Figure, View};
use crate::answer::{Move, Scene, Tone};
use crate::board::Grid;
use crate::session::Story;

const CELL: f64 = 34.0;
/// The longest side that is drawn whole, and that of a window.
const WHOLE: usize = 30;
const WINDOW: usize = 13;
/// The most dots along a side of a map, and its size.
const DOTS: usize = 300;
const MAP: f64 = 600.0;

pub struct GridView<'a> {
    grid: &'a Grid,
    story: &'a Story<'a>,
    follows: bool,
    /// The rows and the columns that are drawn cell by cell.
    window: [Range<usize>; 2],
    map: Option<Map>,
}

struct Map {
    drawing: Rc<str>,
    size: Point,
    tones: BTreeSet<Tone>,
}

/// `len` places around `middle`, within `0..side`.
pub fn around(middle: usize, len: usize, side: usize) -> Range<usize> {
    let start = middle.saturating_sub(len / 2).min(side.saturating_sub(len));
    start..side.min(start + len)
}

/// A frame that stands out on any colour.
fn ring(at: Point, size: Point) -> String {
    let outline = |colour, width| {
        ink::rect(
            at,
            size,
            &format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
        )
    };
    outline("#fff", 6) + &outline(DARK, 3)
}

impl<'a> GridView<'a> {
    pub fn new(grid: &'a Grid, story: &'a Story<'a>, scene: &Scene, follows: bool) -> Self {
        let map = (grid.rows().max(grid.columns()) > WHOLE).then(|| Map::new(grid, scene));
        let mut view = Self {
            grid,
            story,
            follows,
            window: [0..grid.rows(), 0..grid.columns()],
            map,
        };
        // The first treasure or, if that is far from any, the stone to its left.
        let treasure = scene.focus;
        let (row, column) = grid.place(treasure);
        let gap = (0..=column)
            .take_while(|step| (scene.mark)(treasure - step).note.is_empty())
            .last()
            .unwrap_or(0);
        view.look_at(row, column - gap.saturating_sub(WINDOW / 2 - 2));
        view
    }

    fn look_at(&mut self, row: usize, column: usize) {
        if self.map.is_some() {
            self.window = [
                around(row, WINDOW, self.grid.rows()),
                around(column, WINDOW, self.grid.columns()),
            ];
        }
    }

    /// The middle of a cell in the window. A map lies to the left of it.
    fn point(&self, row: usize, column: usize) -> Option<Point> {
        let [rows, columns] = &self.window;
        let offset =
            |place: usize, range: &Range<usize>| ((place - range.start) as f64 + 0.5) * CELL;
        (rows.contains(&row) && columns.contains(&column))
            .then(|| [offset(column, columns), offset(row, rows)])
    }

    fn cell(
        &self,
        scene: &Scene,
        row: usize,
        column: usize,
        tones: &mut BTreeSet<Tone>,
    ) -> Option<String> {
        let (mark, at) = (
            (scene.mark)(row * self.grid.columns() + column),
            self.point(row, column)?,
        );
        let paint = match mark.tone {
            Tone::Idle => r##"fill="#fff""##.into(),
            Tone::Critical => format!(r#"fill="{DARK}" font-weight="bold""#),
            _ => format!(r#"fill="{DARK}""#),
        };
        let note = mark
            .note
            .parse::<f64>()
            .ok()
            .filter(|&points| points >= 1e6)
            .map_or(mark.note, |points| format!("{points:.0e}"));
        let words = (!note.is_empty())
            .then(|| ink::label(at, (50.0 / note.len() as f64).min(14.0), &paint, &note));
        tones.insert(mark.tone);
        Some(
            ink::shape(
                mark.tone,
                at,
                [CELL - if mark.tone == Tone::Critical {
                    4.0
                } else {
                    2.0
                }; 2],
            ) + &words.unwrap_or_default(),
        )
    }

    fn rulers(&self) -> String {
        let number = |at: Point, place: usize| {
            let text = (place + 1).to_string();
            ink::label(
                at,
                (44.0 / text.len() as f64).min(11.0),
                r#"fill="currentColor" opacity=".7""#,
                &text,
            )
        };
        let middles = |range: &Range<usize>| {
            (0..)
                .map(|step| (f64::from(step) + 0.5) * CELL)
                .zip(range.clone())
        };
        let rows = middles(&self.window[0]).map(|(y, row)| number([-15.0, y], row));
        rows.chain(middles(&self.window[1]).map(|(x, column)| number([x, -11.0], column)))
            .collect()
    }
}

impl View for GridView<'_> {
    fn span(&self) -> usize {
        1
    }

    fn draw(&mut self, scene: &Scene, _: usize, marked: Range<usize>) -> Figure {
        let hit = self.story.plies[marked.clone()].first().and_then(|ply| {
            if let Move::Cell { row, column } = ply.choice {
                Some((row, column, ply))
            } else {
                None
            }
        });
        if let Some((row, column, _)) =
            hit.filter(|&(row, column, _)| self.follows && self.point(row, column).is_none())
        {
            self.look_at(row, column);
        }
        let ([rows, columns], mut tones, mut pieces) = (
            self.window.clone(),
            BTreeSet::new(),
            vec![Rc::from(self.rulers())],
        );
        for row in rows.clone() {
            pieces.push(
                columns
                    .clone()
                    .filter_map(|column| self.cell(scene, row, column, &mut tones))
                    .collect::<String>()
                    .into(),
            );
        }
        if let Some((at @ [x, y], ply)) =
            hit.and_then(|(row, column, ply)| Some((self.point(row, column)?, ply)))
        {
            let number = format!("{}{}", marked.start + 1, if ply.mistake { "?" } else { "" });
            let ring = ring(at, [CELL; 2]);
            pieces.push(
                format!(
                    r#"<g class="pieces">{ring}{}</g>"#,
                    ink::badge([x + 16.0, y - 15.0], ply.player, &number)
                )
                .into(),
            );
        }
        let mut frame = [
            -32.0,
            -24.0,
            columns.len() as f64 * CELL + 48.0,
            rows.len() as f64 * CELL + 28.0,
        ];
        let Some(map) = &self.map else {
            return Figure {
                frame,
                pieces,
                tones,
                note: None,
            };
        };
        let ([width, height], all) = (
            map.size,
            [self.grid.columns(), self.grid.rows()].map(|side| side as f64),
        );
        let [(x, across), (y, down)] =
            [(&columns, width / all[0]), (&rows, height / all[1])].map(|(range, scale)| {
                (
                    (range.start + range.end) as f64 / 2.0 * scale,
                    range.len() as f64 * scale + 6.0,
                )
            });
        pieces.extend([
            map.drawing.clone(),
            ring([x - width - Map::GAP, y], [across, down]).into(),
        ]);
        frame = [
            -width - Map::GAP - 8.0,
            frame[1],
            frame[2] + width + Map::GAP - 24.0,
            frame[3].max(height + 32.0),
        ];
        let note = format!(
            "With {} × {} cells, the grid is too large to draw whole: this is a scaled map of it as it \
             starts, and beside it the framed cells.",
            all[1], all[0]
        );
        Figure {
            frame,
            pieces,
            tones: &tones | &map.tones,
            note: Some(note),
        }
    }
}

impl Map {
    const GAP: f64 = 44.0;

    /// A dot stands for a block of cells. It shows the block's first cell, unless the wall or what it guards is there.
    fn new(grid: &Grid, scene: &Scene) -> Self {
        let [tall, wide] = [grid.rows(), grid.columns()].map(|side| side.div_ceil(DOTS));
        let (rows, columns) = (grid.rows().div_ceil(tall), grid.columns().div_ceil(wide));
        let mut paths: BTreeMap<Tone, String> = BTreeMap::new();
        for row in 0..rows {
            let dot = |column: usize| {
                let cells = (row * tall..grid.rows().min((row + 1) * tall)).flat_map(|row| {
                    (column * wide..grid.columns().min((column + 1) * wide))
                        .map(move |column| row * grid.columns() + column)
                });
                let tones = cells.map(|cell| (scene.mark)(cell).tone);
                tones
                    .reduce(|shown, tone| {
                        if tone >= Tone::Inner {
                            shown.max(tone)
                        } else {
                            shown
                        }
                    })
                    .unwrap_or(Tone::Open)
            };
            let (dots, mut column) = ((0..columns).map(dot).collect::<Vec<_>>(), 0);
            for run in dots.chunk_by(Tone::eq) {
                *paths.entry(run[0]).or_default() += &format!("M{column} {row}h{}", run.len());
                column += run.len();
            }
        }
        let longest = grid.rows().max(grid.columns()) as f64;
        let size @ [width, height] = [grid.columns(), grid.rows()]
            .map(|side| (side as f64 / longest * MAP).round().max(12.0));
        let (across, down) = (width / columns as f64, height / rows as f64);
        let runs = paths
            .iter()
            .filter(|path| *path.0 != Tone::Open)
            .map(|(&tone, path)| format!(r#"<path d="{path}" stroke="{}"/>"#, ink::fill(tone)));
        let drawing = format!(
            r#"{}<g transform="matrix({across:.4} 0 0 {down:.4} {} {:.2})" shape-rendering="crispEdges">{}</g>"#,
            ink::rect(
                [-width / 2.0 - Self::GAP, height / 2.0],
                size,
                r##"fill="#fff" stroke="#6b7280""##
            ),
            -width - Self::GAP,
            down / 2.0,
            runs.collect::<String>()
        );
        Self {
            drawing: drawing.into(),
            size,
            tones: paths.into_keys().collect(),
        }
    }
}
