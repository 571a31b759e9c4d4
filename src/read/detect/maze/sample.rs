//! The first rows of what may be a maze, and the verdict on them.

use super::counts::{CROSS, CellCounts, ENDS, fields, is_a_remark, is_a_statement, is_an_edge};
use crate::board::FLOOR;
use crate::read::formats::maze::header::separator_for;
use crate::read::formats::maze::lines::{is_blank, is_closing, numbers};
use crate::read::formats::maze::separator::{Separator, is_spaced};
use crate::read::input::decode;

/// A first row may have so many unusual letters and digits, however little of it is drawn.
const FREE_UNUSUAL_LETTERS: usize = 2;

/// More letters in a row are a word.
const MAX_MARKS_TOGETHER: usize = 2;
/// One for the start, and one for the goal.
const MAX_CORRIDORS: usize = 2;

pub struct Sample {
    rows: Vec<Vec<u8>>,
    /// That of the first row.
    separator: Separator,
    /// The rows that a header claims, if it fits the first.
    claimed_rows: Option<u64>,
    counts: CellCounts,
    /// The rows that read as edges, but may be marks on a floor of spaces.
    corridors: usize,
}

impl Sample {
    /// A sample of one row, under a header of this `size` if there is one. There is none if no maze begins so.
    pub fn begin(first: Vec<u8>, size: Option<[u64; 2]>) -> Option<Self> {
        let is_its_width = |side: u64| separator_for(&first, side, &[]).is_some();
        let claimed_rows = match size {
            Some([rows, columns]) if is_its_width(columns) => Some(rows),
            Some([columns, rows]) if is_its_width(columns) => Some(rows),
            _ => None,
        };
        let mut sample = Self {
            rows: Vec::new(),
            separator: Separator::of(&first, &[]),
            claimed_rows,
            counts: CellCounts::default(),
            corridors: 0,
        };
        let is_a_row = sample.admit(first);
        let is_drawn =
            sample.counts.unusual_letters <= sample.counts.drawn().max(FREE_UNUSUAL_LETTERS);
        (is_a_row && is_drawn).then_some(sample)
    }

    /// Whether it has all rows that the header claims. A pipe may be waiting for its answer then.
    pub fn is_whole(&self) -> bool {
        self.claimed_rows == Some(self.rows.len() as u64)
    }

    /// Whether a line is empty, and the header says that rows are still to come.
    pub fn passes_over(&self, line: &[u8]) -> bool {
        line.is_empty() && self.claimed_rows.is_some()
    }

    /// Whether a line is a gap, the header of the next maze, or the end of the file.
    pub fn ends_before(&self, line: &[u8]) -> bool {
        if is_blank(line) {
            let is_a_row = self.separator.width(line) >= self.separator.width(&self.rows[0]);
            return line.is_empty() || !is_a_row;
        }
        let is_sure = || match self.claimed_rows {
            Some(_) => !self.could_be_a_banner(),
            None => self.is_set_for_play(),
        };
        let is_a_header = |numbers: Vec<u64>| numbers.len() == 1 || is_sure();
        is_closing(line) || numbers(line).is_some_and(is_a_header)
    }

    /// Takes a further row, unless it shows a graph.
    pub fn admit(&mut self, row: Vec<u8>) -> bool {
        let is_ragged = self
            .rows
            .first()
            .is_some_and(|first| first.len() != row.len());
        if is_ragged && is_a_statement(&row) && self.could_be_a_banner() {
            return false;
        }
        if self.separator == Separator::Nothing && is_an_edge(&row) {
            let counts = CellCounts::of(&row);
            self.corridors += usize::from(!counts.is_half_drawn());
            let is_a_row =
                counts.is_half_drawn() || counts.is_usual() && self.corridors <= MAX_CORRIDORS;
            if is_ragged || !is_a_row {
                return false;
            }
        }
        let cells = self.separator.cells(&row);
        self.counts
            .add(&cells.unwrap_or_else(|_| decode::name(&row)));
        self.rows.push(row);
        true
    }

    /// Whether the rows could be meant as comments above a graph.
    pub fn could_be_a_banner(&self) -> bool {
        let has_a_floor = |row: &Vec<u8>| row.iter().any(|&byte| byte != row[0]);
        let bears_out_a_header = self.claimed_rows.is_some() && self.rows.iter().any(has_a_floor);
        !bears_out_a_header && !self.is_whole() && self.all(is_a_remark) && !self.is_set_for_play()
    }

    /// Whether it is a rectangle with marks in it, and no writing.
    fn is_set_for_play(&self) -> bool {
        let has_a_word = |row: &[u8]| {
            let mut runs = row.split(|byte| !byte.is_ascii_alphabetic());
            runs.any(|run| run.len() > MAX_MARKS_TOGETHER)
        };
        let is_a_row = |row: &[u8]| row.len() == self.rows[0].len() && !has_a_word(row);
        let has_a_floor = self.rows.iter().any(|row| row.contains(&(FLOOR as u8)));
        let is_marked = self.counts.marks > 1 || self.counts.marks == 1 && has_a_floor;
        is_marked && self.counts.is_usual() && self.rows.len() > 1 && self.all(is_a_row)
    }

    pub fn is_a_maze(&self) -> bool {
        let counts = &self.counts;
        if counts.unusual_letters > counts.drawn() {
            return false;
        }
        if self.claimed_rows.is_some() {
            return true;
        }
        if self.is_edges_under_a_banner() {
            return false;
        }
        match self.separator {
            Separator::Nothing if self.all(is_spaced) => self.is_a_drawn_table(Separator::Space),
            Separator::Nothing if self.all(|row| fields(row).count() == ENDS) => {
                let has_a_wall = |row: &Vec<u8>| {
                    fields(row).any(|field| CellCounts::of(field).walls_and_floor > 1)
                };
                let is_no_list = counts.marks > 0 && self.all(is_a_remark);
                is_no_list || counts.unusual_letters <= 1 && self.rows.iter().any(has_a_wall)
            }
            Separator::Nothing => counts.drawn() > 0,
            delimiter => self.is_a_drawn_table(delimiter),
        }
    }

    /// Whether remarks come first, and then only edges without a wall.
    fn is_edges_under_a_banner(&self) -> bool {
        let mut rest = self.rows.iter().skip_while(|row| is_a_remark(row));
        self.corridors > 0
            && rest.all(|row| is_an_edge(row) && CellCounts::of(row).walls_and_floor == 0)
    }

    /// Whether single characters between separators are more like a maze than like edges or an adjacency matrix.
    fn is_a_drawn_table(&self, separator: Separator) -> bool {
        let cells = |row: &Vec<u8>| separator.cells(row).unwrap_or_default().chars().collect();
        let rows: Vec<Vec<char>> = self.rows.iter().map(cells).collect();
        let has_crosses = |row: &Vec<char>| row.iter().filter(|&&cell| cell == CROSS).count() > 1;
        let crosses_are_walls = rows.iter().any(has_crosses);
        let is_a_name =
            |&cell: &char| cell.is_alphanumeric() && !(cell == CROSS && crosses_are_walls);
        let starts_with_names = |row: &Vec<char>| row.iter().take(ENDS).all(is_a_name);
        let is_plainly_drawn = self.counts.walls_and_floor > 0 && self.counts.is_usual();
        if rows[0].len() <= ENDS || rows.iter().all(starts_with_names) && !is_plainly_drawn {
            return false;
        }
        if self.counts.walls_and_floor > 0 {
            return true;
        }
        let first_column_name = rows[0].get(1).filter(|cell| is_a_name(cell));
        let first_row_name = rows.get(1).and_then(|second| second.first());
        let is_a_matrix = first_column_name.is_some() && first_column_name == first_row_name;
        let has_empty_cells = separator != Separator::Space && self.counts.spaces > 0;
        (has_empty_cells || crosses_are_walls) && self.counts.unusual_letters == 0 && !is_a_matrix
    }

    fn all(&self, holds: impl Fn(&[u8]) -> bool) -> bool {
        self.rows.iter().all(|row| holds(row))
    }
}
